"""Ready-made characters, from `stock.toml`."""

from featroll.mechanics.stock import stock_operation
from featroll.systems.aberrant import GAME

stock = stock_operation(GAME)
