"""Ready-made characters, from `stock.toml`."""

from featroll.mechanics.stock import stock_operation
from featroll.systems.hero import GAME

stock = stock_operation(GAME)
