"""The catalog of intensities, and the strength of materials."""

from collections.abc import Mapping
from enum import auto

from featroll.core.errors import InvalidInput, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Model, Name, Positive, Shift
from featroll.core.operation import Input, Result, query
from featroll.core.tables import Row, Table
from featroll.core.text import counted, fold, listed, nearest, quoted
from featroll.mechanics.quantities import Length, LengthText, WeightText
from featroll.systems.nth import GAME
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.ranks import RANKS, Rank, RankText
from featroll.systems.nth.world.names import Names, called, fitting, near_misses, words_of
from featroll.systems.nth.world.weights import lifting_intensity, weigh


class Category(Choice):
    """A section of the catalog of intensities."""

    FIRE = auto()
    TEMPERATURE = auto()
    DISEASE = auto()
    CORROSIVE = auto()
    POISON = auto()
    RADIATION = auto()
    SLICKNESS = auto()
    DARKNESS = auto()
    WEATHER = auto()
    ELECTRICITY = auto()
    MATERIAL = auto()
    AGILITY = auto()
    REASON = auto()
    WILL = auto()
    OBSERVE = auto()


class IntensityRow(Row):
    labels = frozenset({"label", "category", "also", "printed"})

    label: Name
    category: Category
    also: list[Name] = []
    printed: list[Name] = []
    rank: RankText | None = None
    or_more: bool = False
    min_shift: Shift | None = None
    max_shift: Shift | None = None


def _check(rows: Mapping[str, IntensityRow]) -> None:
    for key, row in rows.items():
        if (row.rank is None) == (row.min_shift is None):
            raise InvalidInput("An intensity has either a `rank` or a `minShift`.", key)
        if row.max_shift is not None and (row.min_shift is None or row.max_shift < row.min_shift):
            raise InvalidInput("`maxShift` needs a `minShift` that is no higher.", key)


INTENSITIES = Table(GAME, "intensities", IntensityRow, _check, open=True)


class Entry(Model):
    """An entry in the catalog. Most have a rank; slickness and grounding shift another intensity instead."""

    id: str
    """Its stable name, which any intensity name input takes."""
    label: str
    """What it is."""
    category: Category
    """Its section."""
    rank: Rank | None
    """Its intensity."""
    or_more: bool
    """Whether the Judge may set it higher."""
    min_shift: int | None
    """The fewest ranks it adds to another intensity."""
    max_shift: int | None
    """The most ranks it adds. Null when there is no top."""


def _entry(judge: Judge, key: str) -> Entry:
    row = judge.read(INTENSITIES, key)
    return Entry(
        id=key,
        label=row.label,
        category=row.category,
        rank=row.rank,
        or_more=row.or_more,
        min_shift=row.min_shift,
        max_shift=row.max_shift,
    )


def _section(judge: Judge, category: Category | None) -> Mapping[str, IntensityRow]:
    rows = judge.rows(INTENSITIES)
    return {key: row for key, row in rows.items() if row.category is category} if category else rows


def _labels(rows: Mapping[str, IntensityRow]) -> list[str]:
    return list(dict.fromkeys(row.label for row in rows.values()))


def _names(rows: Mapping[str, IntensityRow]) -> dict[str, Names]:
    return {key: Names((key, row.label, *row.also), row.printed) for key, row in rows.items()}


def look_up(judge: Judge, name: str, field: str, category: Category | None = None) -> Entry:
    """The one entry that `name` fits: by id, by whole label or the book's wording, or else by some of its words."""
    rows, typed = _section(judge, category), words_of(name)
    found = [name] if name in rows else called(typed, _names(rows))
    if len(found) > 1:
        raise InvalidInput(f"{quoted(name)} fits {len(found)} intensities: {listed(found, 'and')}.", field, found)
    if not found:
        near = fitting(typed, _names(rows), partly=True) or near_misses(typed, _names(rows))
        close = list(dict.fromkeys(rows[key].label for key in near))[:5] or nearest(name, _labels(rows))
        raise InvalidInput(f"There is no {(category or 'intensity').lower()} called {quoted(name)}.", field, close)
    entry = _entry(judge, found[0])
    judge.note("{}.", _in_words(entry))
    return entry


def named_intensity(judge: Judge, name: str, field: str, category: Category | None = None) -> Rank:
    """The rank of a catalog entry, or of a weight to lift, for a FEAT against it."""
    if category is None and (lifted := lifting_intensity(judge, name, field)):
        return lifted
    entry = look_up(judge, name, field, category)
    if entry.rank is None:
        raise InvalidInput(f"{_in_words(entry)}, and has no rank of its own: apply it as a shift.", field)
    return entry.rank


def plainest_material(judge: Judge, name: str, field: str = "material") -> Rank:
    """A material's strength. Of several that a name fits, as `steel` does, the weakest is meant."""
    rows = _section(judge, Category.MATERIAL)
    fits = [] if name in rows else called(words_of(name), _names(rows))
    return min(
        (named_intensity(judge, each, field, Category.MATERIAL) for each in fits or [name]), key=lambda rank: rank.index
    )


def _in_words(entry: Entry) -> str:
    more = " or more" if entry.or_more else ""
    if entry.rank:
        return f"{entry.label} is {entry.rank}{more}"
    top = "" if entry.max_shift in (None, entry.min_shift) else f" to {entry.max_shift:+}"
    return f"{entry.label} shifts an intensity by {entry.min_shift:+}{top}{more}"


def at_thickness(judge: Judge, strength: Rank, thickness: Length) -> Rank:
    """A material's strength: a rank up for each full doubling of three inches, and down for each full halving."""
    if not thickness.inches:
        raise InvalidInput("A thickness must be more than zero.", "thickness")
    inches = figure_of(judge, "listed-inches")
    ratio = thickness.inches / inches
    steps = int(ratio).bit_length() - 1 if ratio >= 1 else 1 - int(1 / ratio).bit_length()
    change = counted(abs(steps), "full doubling" if ratio >= 1 else "full halving")
    judge.note("{} is {} of the listed {} inches.", thickness, change, inches)
    return RANKS.shift_noted(judge, strength, steps)


class IntensityInput(Input):
    """What to find the intensity of: a name, a weight or a material."""

    name: Name | None = None
    """An entry's id, its label or the book's wording for it, or enough words to tell it from the rest."""
    weight: WeightText | None = None
    """A weight to lift, with its unit: `4 tons`, `80kg`."""
    material: Name | None = None
    """A material to break, such as `granite`."""
    thickness: LengthText | None = None
    """The material's thickness, with its unit. Without it, the listed strength is given, which is for 3 inches."""


class IntensityResult(Result):
    """An intensity."""

    rank: Rank | None
    """The intensity. Null for an entry that only shifts another."""
    entry: Entry | None
    """The catalog's entry. Null for a weight."""


@query(example={"material": "granite", "thickness": "1 ft"})
def intensity(given: IntensityInput, judge: Judge) -> IntensityResult:
    """Find the intensity of a hazard or task by name, of a weight, or of a material at some thickness."""
    if given.thickness:
        need(given.material, "material", "with a thickness")
    exactly_one(name=given.name, weight=given.weight, material=given.material)
    if given.weight:
        rank = weigh(judge, given.weight)
        return IntensityResult(rank=rank, entry=None, **judge.report(f"{given.weight} is {rank}."))
    if given.name and (lifted := lifting_intensity(judge, given.name, "name")):
        return IntensityResult(rank=lifted, entry=None, **judge.report(f"{given.name.rstrip('. ')} is {lifted}."))
    if given.material:
        entry = look_up(judge, given.material, "material", Category.MATERIAL)
    else:
        entry = look_up(judge, need(given.name, "name"), "name")
    if given.thickness and entry.rank:
        rank = at_thickness(judge, entry.rank, given.thickness)
        return IntensityResult(
            rank=rank, entry=entry, **judge.report(f"{entry.label}, {given.thickness} thick, is {rank}.")
        )
    return IntensityResult(rank=entry.rank, entry=entry, **judge.report(f"{_in_words(entry)}."))


class IntensitiesInput(Input):
    """Which intensities to list."""

    search: Name | None = None
    """Words, or their beginnings, from an entry's label or category."""
    category: Category | None = None
    """One section of the catalog."""
    limit: Positive | None = None
    """The most entries to return."""


class IntensitiesResult(Result):
    """Entries from the catalog."""

    entries: list[Entry]
    """The entries that fit, in the catalog's order."""
    total: int
    """How many fit, before `limit`."""


@query(example={"search": "gas", "category": "POISON"})
def intensities(given: IntensitiesInput, judge: Judge) -> IntensitiesResult:
    """List or search the catalog of intensities."""
    rows = _section(judge, given.category)
    found = list(rows)
    if given.search:
        # A lone `a` or `s` is no word, but it is how one begins.
        typed = words_of(given.search) or tuple(fold(given.search).split())
        found = fitting(typed, _names(rows), partly=True)
        if not found:
            close = nearest(given.search, _labels(rows))
            found = near_misses(typed, _names(rows)) or [key for key, row in rows.items() if row.label in close]
            judge.note("No entry has those words, so near spellings were tried.")
    judge.note("{} of {} entries fit.", len(found), len(rows))
    entries = [_entry(judge, key) for key in found[: given.limit]]
    summary = f"{counted(len(entries), 'intensity', 'intensities')}."
    return IntensitiesResult(entries=entries, total=len(found), **judge.report(summary))
