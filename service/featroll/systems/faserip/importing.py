"""Importing Advanced Set characters."""

from functools import lru_cache

from featroll.core.judge import NO_HOUSE_RULES, Judge
from featroll.core.operation import query
from featroll.importing.reading import ImportInput, ImportResult, import_sheets
from featroll.importing.shared.sheet_values import ReadPower, SheetValues
from featroll.importing.shared.vocabulary import Vocabulary
from featroll.mechanics.names import row_named
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.sheet import MOST_POINTS, Abilities, Base, Power, PowerAttack, Sheet, Talent, Weapon
from featroll.systems.faserip.totals import mismatch
from featroll.systems.faserip.weapons import WEAPONS

_MOST_POPULARITY = 1_000_000

# `pys` and `resrouces` are keys of a public Foundry system.
WORDS = Vocabulary(
    ladder=RANKS,
    group="abilities",
    abilities={
        "fighting": "f|fig|fgt|ftg|figh|fight",
        "agility": "a|ag|agi|agl|agil",
        "strength": "s|str|stre",
        "endurance": "e|end|endu",
        "reason": "r|rea|rsn|reas|reasoning",
        "intuition": "i|int|intu|itn",
        "psyche": "p|psy|psyc|psych|pys",
    },
    scores={
        "health": "h|hp|hlth|hea|hit points|health points|current health",
        "karma": "k|kar|karma points|current karma",
        "resources": "r|res|resource|resrouces|wealth",
        "popularity": "p|pop|hero popularity|fame",
        "full_health": "max health|health max|maximum health|max hp",
        "full_karma": "max karma|karma max|starting karma|base karma",
    },
    lists={
        "powers": "power|known powers|super powers|superhuman powers|powers and abilities|special abilities",
        "talents": "talent|known talents|skills|skill|specialties",
        "contacts": "contact|known contacts",
    },
    texts={"origin": "power origin|origin of power|origin of powers|physical form"},
    uses={"attack": PowerAttack},
    is_weapon=lambda name: row_named(NO_HOUSE_RULES, WEAPONS, name) is not None,
    sample="Fighting: Good (10)",
)

# A roster repeats these endlessly, and they are frozen, so its sheets can share them.
_talent = lru_cache(maxsize=2048)(Talent)
_base = lru_cache(maxsize=256)(Base)


@lru_cache(maxsize=2048)
def _power(read: ReadPower) -> Power:
    stated = read.stated
    attack = PowerAttack.NONE if stated.no_attack else PowerAttack(stated.column) if stated.column else None
    return Power(
        name=read.name,
        rank=read.rank,
        attack=read.use(PowerAttack) or attack,
        body_armor=read.armor,
        acts_as=stated.acts_as,
        damage_type=stated.damage_type,
    )


def _points(cells: SheetValues, abilities: Abilities, name: str) -> tuple[int | None, int | None]:
    """`health` or `karma`, current and full. The formula fills in only where the file cannot have given it."""
    now, full = (cells.number(key, 0, MOST_POINTS) for key in (name, f"full_{name}"))
    if name == "health" and now == 0 and full is None:  # nobody's full Health is 0
        full = abilities.total(name)
    if warning := mismatch(abilities, name, now if full is None else full):
        cells.warn(name if full is None else f"full_{name}", warning)
    if now is not None and full is not None and (now > full or (now < full and name == "karma")):
        cells.keep(f"full_{name}", f"Full {name.title()}: {full}")
    if cells.given(name) or cells.given(f"full_{name}"):
        return now if cells.given(name) else full, full
    total = abilities.total(name)
    if total is not None and cells.may_be_stated(name):
        cells.warn(name, f"The notes may give {name.title()}, so it is not filled in. Its formula gives {total:,}.")
        return None, None
    if total is not None:
        cells.step(f"Where {name.title()} is not given, its formula fills it in.")
    return total, None


def _sheet(cells: SheetValues) -> Sheet:
    name, abilities = cells.name(), Abilities(**cells.abilities())
    cells.below_zero("health")
    health, full_health = _points(cells, abilities, "health")
    cells.add_armor_as_power()
    hurt = health is not None and full_health is not None and health < full_health
    return Sheet(
        name=name,
        identity=cells.text("identity"),
        origin=cells.text("origin"),
        abilities=abilities,
        health=health,
        karma=_points(cells, abilities, "karma")[0],
        resources=cells.rank("resources"),
        popularity=cells.number("popularity", -_MOST_POPULARITY, _MOST_POPULARITY),
        powers=list(map(_power, cells.powers(need_rank=False))),
        weapons=[Weapon(**weapon.fields()) for weapon in cells.weapons()],
        talents=[_talent(name=talent, shift=shift) for talent, shift in cells.talents()],
        contacts=cells.names("contacts"),
        base=_base(health=full_health if hurt else None),
        client_ids=cells.client_ids(),
        notes=cells.notes(),
    )


@query(example={"text": "Marsh Light\nF A S E R I P\nGd Ex Ty Rm Rm Ty Gd\nHealth: 66\nKarma: 46\n"}, upload="text")
def import_(given: ImportInput, judge: Judge) -> ImportResult[Sheet]:
    """Read characters from stat blocks, a CSV or TSV roster, Foundry actors, JSON or YAML.

    Text that has no field goes to the sheet's `notes`. A value that cannot be read is reported, and the rest of its
    character is kept.
    """
    return import_sheets(given.text, judge, WORDS, _sheet, ImportResult[Sheet])
