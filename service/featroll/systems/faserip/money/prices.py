"""What things cost, and the gear that a purchase puts on a sheet."""

from enum import auto
from itertools import count
from typing import NamedTuple

from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Choice, Model, Name, Positive
from featroll.core.operation import Input, Result, query
from featroll.core.tables import Status, Table
from featroll.core.text import counted, fold, nearest, quoted
from featroll.mechanics.names import NamedRow, Names
from featroll.systems.faserip import GAME
from featroll.systems.faserip.ranks import Rank, RankText
from featroll.systems.faserip.sheet import Power, Sheet, Weapon
from featroll.systems.faserip.weapons import WEAPONS, WeaponRow


class ItemCategory(Choice):
    """The price list that an item is on."""

    WEAPON = auto()
    GOODS = auto()
    VEHICLE = auto()
    BUILDING = auto()


class PriceRow(NamedRow):
    category: ItemCategory
    price: RankText
    rent: RankText | None = None
    count: Positive | None = None
    armor: RankText | None = None


PRICES = Table(GAME, "prices", PriceRow, open=True)


class Item(NamedTuple):
    name: str
    price: Rank
    row: PriceRow | WeaponRow

    def cite(self, judge: Judge) -> None:
        judge.cite(WEAPONS if isinstance(self.row, WeaponRow) else PRICES, self.row)

    @property
    def names(self) -> list[str]:
        return [self.name, *(name for name in self.row.other_names if "{" not in name)]


def _items(judge: Judge) -> list[Item]:
    rows: list[tuple[str, PriceRow | WeaponRow]] = [*judge.rows(WEAPONS).items(), *judge.rows(PRICES).items()]
    return [Item(name, row.price, row) for name, row in rows if row.price]


def _whole(items: list[Item], name: str) -> Item | None:
    keys = [(item.name, item) for item in items]
    return Names([*keys, *((other, item) for item in items for other in item.names)]).find(name)


def _search(items: list[Item], text: str) -> list[Item]:
    """The item that `text` is, then those whose names hold it; failing both, those it may be a slip for."""
    whole, part, by_name = _whole(items, text), fold(text), {item.name: item for item in items}
    holding = [item for item in items if item is not whole and part and any(part in fold(n) for n in item.names)]
    return [*filter(None, [whole]), *holding] or [by_name[name] for name in nearest(text, by_name)]


def item_called(judge: Judge, name: str) -> Item:
    items = _items(judge)
    if (item := _whole(items, name)) is None:
        detail = f"{quoted(name)} is on no price list. Give its `cost` and `label` instead."
        raise InvalidInput(detail, "item", [each.name for each in _search(items, name)[:5]])
    item.cite(judge)
    judge.note("The price of {} is {}.", item.name, item.price.name)
    return item


def with_gear(judge: Judge, sheet: Sheet, item: Item) -> tuple[Sheet, str | None]:
    """The sheet with a bought weapon or armor on it, and the name that it has there. A second one is numbered."""
    armor = item.row.armor if isinstance(item.row, PriceRow) else None
    if isinstance(item.row, PriceRow) and not armor:
        return sheet, None
    if len(sheet.powers if armor else sheet.weapons) >= 100:
        raise RuleViolation("The sheet has no room for it: it lists 100 already.", "item")
    taken = {fold(each.name) for each in sheet.powers} | {fold(each.name) for each in sheet.weapons}
    name = next(name for n in count(1) if fold(name := f"{item.name} {n}" if n > 1 else item.name) not in taken)
    judge.note("{} goes on the sheet, among its {}.", name, "powers" if armor else "weapons")
    if armor:
        return sheet.but(powers=[*sheet.powers, Power(name=name, rank=armor, acts_as="Worn Armor")]), name
    return sheet.but(weapons=[*sheet.weapons, Weapon(name=name)]), name


class PricesInput(Input):
    """Which items to list."""

    query: Name | None = None
    """An item's name, or part of one. Without it, every item is listed."""
    category: ItemCategory | None = None
    """The only price list to search."""
    limit: Positive | None = None
    """The most items to return."""


class PricedItem(Model):
    """Something that can be bought."""

    name: str
    """What `purchase` takes as its `item`."""
    category: ItemCategory
    """The list that it is on."""
    price: Rank
    """The rank of the Resource FEAT that buys it."""
    rent: Rank | None
    """For a building, the same for a month's rent."""
    description: str
    """Its figures in a few words. Empty where the book gives only a price."""
    status: Status
    """How far its figures can be trusted."""


class PricesResult(Result):
    """Items with their prices."""

    items: list[PricedItem]
    """The items that fit, an exact match first."""


def _weapon_in_words(row: WeaponRow) -> list[object]:
    return [
        row.column and f"{row.damage} {row.column.label} damage",
        row.stun and f"a stun of {row.stun.name} intensity",
        f"range {counted(row.range, 'area')}" if row.range else row.thrown and "can be thrown",
        row.shots and counted(row.shots, "shot"),
        row.burst and "fires bursts",
        row.area and "covers an area",
        row.attacks > 1 and f"fires {row.attacks} a round",
        row.slow and "fires every other round",
    ]


def _priced(item: Item) -> PricedItem:
    row = item.row
    if isinstance(row, WeaponRow):
        category, rent, facts = ItemCategory.WEAPON, None, _weapon_in_words(row)
    else:
        category, rent = row.category, row.rent
        facts = [
            row.armor and f"{row.armor.name} armor",
            row.count and f"a box of {row.count}",
            rent and f"{rent.name} to rent for a month",
        ]
    words = ", ".join(str(fact) for fact in facts if fact)
    return PricedItem(
        name=item.name, category=category, price=item.price, rent=rent, description=words, status=row.status
    )


@query(example={"query": "handgun"})
def prices(given: PricesInput, judge: Judge) -> PricesResult:
    """List or search the prices of weapons, goods, vehicles and buildings."""
    items = [item for item in _items(judge) if given.category in (None, _priced(item).category)]
    found = (_search(items, given.query) if given.query else items)[: given.limit]
    for item in found:
        item.cite(judge)
    judge.note("{} of the {} items fit.", len(found), len(items))
    named = ", ".join(f"{item.name} ({item.price.name})" for item in found[:5])
    summary = f"{counted(len(found), 'item')}{': ' + named if 0 < len(found) <= 5 else ''}."
    return PricesResult(items=[_priced(item) for item in found], **judge.report(summary))
