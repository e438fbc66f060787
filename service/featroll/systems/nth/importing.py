"""Importing Nth Edition characters."""

from featroll.core.judge import Judge
from featroll.core.operation import query
from featroll.core.text import quoted
from featroll.importing.reading import ImportInput, ImportResult, import_sheets
from featroll.importing.shared.attacks import kind_of, usual_figures
from featroll.importing.shared.sheet_values import ReadPower, SheetValues
from featroll.importing.shared.vocabulary import ARMOR, IDENTITY, Vocabulary
from featroll.mechanics.powers.model import CLOSE_COLUMNS, PowerKind
from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.systems.nth.ranks import RANKS
from featroll.systems.nth.sheet import Aiming, Attributes, Base, Power, PowerUse, Sheet, Talent, Track, Weapon, size

WORDS = Vocabulary(
    ladder=RANKS,
    group="attributes",
    abilities={
        "fighting": "f|fig|fgt|fight",
        "agility": "a|agi|agl",
        "might": "m|mig|mgt",
        "endurance": "e|end",
        "shoot": "s|sho|sht|shooting",
        "will": "w|wil|willpower",
        "observe": "o|obs|observation",
        "reason": "r|rea|rsn|reasoning",
        "cunning": "c|cun",
    },
    scores={
        "health": "h|hp|current health",
        "sanity": "s|san|current sanity",
        "resources": "r|res|resource|wealth",
        "initiative": "init",
        "drama_points": "dp|drama",
        "full_health": "max health|health max|max hp",
        "full_sanity": "max sanity|sanity max",
    },
    lists={
        "powers": "power|known powers|super powers",
        "talents": "talent|skills|specialties",
        "distinctions": "distinction",
    },
    sample="Might: Good (25)",
    uses={"use": PowerUse, "aimedwith": Aiming, "track": Track},
    is_weapon=lambda name: "weapon" in usual_figures(name),
)


def _power(cells: SheetValues, read: ReadPower) -> Power:
    use, aimed_with = PowerUse.ARMOR if read.armor else read.use(PowerUse), read.use(Aiming)
    if aimed_with and use not in (None, PowerUse.ATTACK):
        cells.warn("powers", f"{quoted(read.name)} is no attack, so it is not aimed with {aimed_with.label}.")
        aimed_with = None
    stated = read.stated
    if not use and not aimed_with:
        use = PowerUse.OTHER if stated.no_attack and kind_of(read.name) is PowerKind.ATTACK else None
        # This game has no columns, but one tells a blow from a shot. A power that fills a Zone is aimed as it was.
        if stated.column and not usual_figures(read.name).get("area"):
            aimed_with = Aiming.FIGHTING if stated.column in CLOSE_COLUMNS else Aiming.SHOOT
    return Power(
        name=read.name,
        rank=read.rank,
        use=use,
        aimed_with=aimed_with,
        track=read.use(Track),
        acts_as=stated.acts_as,
        damage_type=stated.damage_type,
    )


def _sheet(cells: SheetValues) -> Sheet:
    name, attributes = cells.name(), Attributes(**cells.abilities())
    scores, base, agony = {}, {}, {}
    if identity := cells.text(IDENTITY):  # the sheet has no field for it
        cells.keep(IDENTITY, f"Real name: {identity}")
    for key in ("health", "sanity"):
        agony[key] = RANKS.of(min(past, HIGHEST_NUMBER)) if (past := cells.below_zero(key)) else None
        now, full = cells.rank(key), cells.rank(f"full_{key}")
        scores[key] = now if cells.given(key) else full
        if now and full and size(now) > size(full):
            cells.keep(f"full_{key}", f"Full {key.title()}: {full}")
        base[key] = full if now and full and size(now) < size(full) else None
    return Sheet(
        name=name,
        attributes=attributes,
        health=scores["health"],
        sanity=scores["sanity"],
        health_agony=agony["health"],
        sanity_agony=agony["sanity"],
        armor=cells.rank(ARMOR),
        resources=cells.rank("resources"),
        initiative=cells.rank("initiative"),
        drama_points=cells.number("drama_points", 0, 1_000_000),
        powers=[_power(cells, power) for power in cells.powers(need_rank=True)],
        weapons=[Weapon(**weapon.fields()) for weapon in cells.weapons()],
        talents=[Talent(name=talent, shift=shift) for talent, shift in cells.talents()],
        distinctions=cells.names("distinctions"),
        base=Base(health=base["health"], sanity=base["sanity"]),
        client_ids=cells.client_ids(),
        notes=cells.notes(),
    )


@query(example={"text": "Kestrel\nF A M E S W O R C\nGt Rm Gd Ex Ty Gd Ex Ty Gd\nHealth: 80\n"}, upload="text")
def import_(given: ImportInput, judge: Judge) -> ImportResult[Sheet]:
    """Read Nth Edition characters from stat blocks, a CSV or TSV roster, Foundry actors, JSON or YAML.

    Text that has no field goes to the sheet's `notes`. A value that cannot be read is reported, and the rest of its
    character is kept.
    """
    return import_sheets(given.text, judge, WORDS, _sheet, ImportResult[Sheet])
