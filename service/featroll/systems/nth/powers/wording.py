"""How a row of the table of powers is played in this game, and the sentence that says so."""

from featroll.core.text import listed
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.model import CLOSE_COLUMNS, Aim, Inflicted, Mode, PowerKind, PowerRow, Reach, Save
from featroll.systems.nth.sheet import Aiming, Track

SAVED_WITH = {
    Save.AGILITY: "agility",
    Save.ENDURANCE: "endurance",
    Save.REASON: "reason",
    Save.INTUITION: "observe",
    Save.PSYCHE: "will",
}
AIMED = frozenset(
    {PowerKind.ATTACK, PowerKind.AFFLICTION, PowerKind.SNARE, PowerKind.DRAIN, PowerKind.CONTROL, PowerKind.TELEKINESIS}
)


def aiming_of(row: PowerRow) -> Aiming:
    """Which of the book's four ways of aiming a row comes to."""
    if row.area:
        return Aiming.CUNNING
    if row.reach is Reach.TOUCH or (row.reach is None and row.column in CLOSE_COLUMNS):
        return Aiming.FIGHTING
    is_shot = row.kind in (PowerKind.ATTACK, PowerKind.SNARE, PowerKind.TELEKINESIS)
    return Aiming.OBSERVE if row.aim is Aim.SIGHT or not (row.aim or is_shot) else Aiming.SHOOT


def track_of(row: PowerRow) -> Track:
    on_the_mind = row.damage_type is DamageType.MENTAL or row.stops == [DamageType.MENTAL]
    return Track.SANITY if on_the_mind and row.kind in (PowerKind.ATTACK, PowerKind.ARMOR) else Track.HEALTH


_AIMED_WITH = {
    Aiming.FIGHTING: "Up close, with Fighting",
    Aiming.SHOOT: "At range, with Shoot",
    Aiming.OBSERVE: "By sight, with Observe",
    Aiming.CUNNING: "Over a Zone, with Cunning",
}
_INFLICTS = {
    Inflicted.UNCONSCIOUS: "is knocked out",
    Inflicted.BLIND: "is blinded",
    Inflicted.POWERLESS: "loses their powers",
    Inflicted.TRANSFORMED: "is transformed, and out of the fight",
    Inflicted.CONTROLLED: "fights for its owner",
    Inflicted.AFRAID: "can only run",
    Inflicted.CALMED: "stops fighting until they are hurt",
}
_REGENERATES = "Gives back its rank number in Health every 10 Pages, even in a fight."
_RUNS = "Moves at the speed of its rank."
_MODES = {
    Mode.REGENERATION: _REGENERATES,
    Mode.SOLAR: f"{_REGENERATES} The sun is taken to be out.",
    Mode.RECOVERY: "Allows a FEAT to recover lost ranks each day, and its rank may replace Endurance against a Kill.",
    Mode.OTHERS: "By touch and on a FEAT, gives someone else its rank number in Health and makes them stable.",
    Mode.IMMORTALITY: "Its owner is left stable at Pathetic Endurance instead of dying.",
    Mode.FLIGHT: "Flies at the speed of its rank.",
    Mode.GLIDING: "Flies at the speed of its rank, and climbs at a quarter of that.",
    Mode.LEVITATION: "Floats up or along at one Area a Page.",
    Mode.RUNNING: "Runs at the speed of its rank, with no need to accelerate.",
    Mode.LEAPING: "Bounds at the speed of its rank, and reaches a flier up to its rank number in yards.",
    Mode.SWINGING: "Swings at the speed of its rank, and reaches a flier up to its rank number in yards.",
    Mode.CLIMBING: "Climbs to reach a flier up to its rank number in feet.",
    Mode.SWIMMING: "Swims at the speed of its rank. A scene has no water.",
    Mode.DIGGING: _RUNS,
    Mode.TELEPORTING: "Jumps as many Areas as its rank moves, from a standing start, and reaches a flier that far off.",
    Mode.INVISIBLE: "Attacks on its owner are at -4CS and theirs are at +2CS, unless the other can sense them.",
    Mode.PHASED: "Takes a Panel to turn on. Only mental and magic attacks then touch its owner, until they strike.",
    Mode.BLENDING: "Attacks on its owner from a distance are at -2CS.",
    Mode.GROWTH: "Its rank may replace Might, and resist a Stun or Slam. Its owner is 1 to 3 columns easier to hit.",
    Mode.SHRINKING: "Its owner is 1 to 3 columns harder to hit, and hits others more easily by as many.",
    Mode.ELONGATION: "Close attacks reach its rank number in yards.",
    Mode.EXTRA_ATTACKS: "After an attack, a FEAT on its rank gives one more, or two on Red, at -1CS.",
    Mode.COMBAT_SENSE: "Its rank may be used for Initiative and to Dodge, Block, Escape or leave a Zone.",
    Mode.INITIATIVE: "Its rank may replace Initiative.",
    Mode.SEES_UNSEEN: "Its owner is not hindered by blindness, nor by a foe who cannot be seen.",
    Mode.FINDS_WEAKNESS: "Its owner's attacks are at +1CS.",
    Mode.LUCK: "Its owner's attacks are at +1CS, and attacks on them at -1CS.",
    Mode.STRENGTH: "Its rank may replace Might.",
}


def row_in_words(row: PowerRow, aiming: Aiming | None = None, track: Track | None = None) -> str:
    """`aiming` and `track` are what a sheet states. The rows' own descriptions are the Advanced Set's."""
    if row.kind in AIMED:
        return f"{_AIMED_WITH[aiming or aiming_of(row)]}: {_hit_in_words(row, track or track_of(row))}."
    stops = f"{listed(row.stops, 'and')} damage" if row.stops else "damage of its `damageType`"
    match row.kind:
        case PowerKind.ARMOR | PowerKind.FIELD if (track or track_of(row)) is Track.SANITY:
            return "Its rank number comes off damage to Sanity."
        case PowerKind.ARMOR:
            return f"Its rank number comes off {stops if row.stops else 'all damage to Health'}."
        case PowerKind.FIELD:
            covers = " It can cover one other." if row.reach else ""
            return f"Stops its rank number of damage each Page. More breaches it, until a Panel restores it.{covers}"
        case PowerKind.RESISTANCE:
            return f"Its rank number comes off {stops}, and its rank may be used to resist a power of that type."
        case PowerKind.ABSORPTION:
            return f"Up to its rank number of {stops} {'is sent back' if row.mode else 'heals instead of harming'}."
    return _MODES[row.mode] if row.mode else row.description


def _hit_in_words(row: PowerRow, track: Track) -> str:
    if row.kind is PowerKind.SNARE:
        return "it holds the target until they Escape against its rank"
    if row.kind is PowerKind.TELEKINESIS:
        return "it batters, holds or throws, with its rank as Might"
    if row.mode is Mode.HEALTH:
        return "it moves its rank number in Health from the target to its owner"
    if row.kind is not PowerKind.ATTACK:
        fate = _INFLICTS[row.state] if row.state else "loses their powers, and its owner can attack with them"
        return f"the target resists with {SAVED_WITH[row.save or Save.PSYCHE].title()}, or {fate}"
    harm = "damage to Sanity" if track is Track.SANITY else f"{row.damage_type or ''} damage".strip()
    weaker = f", shifted {row.shift:+}," if row.shift else ""
    return f"it does its rank number{weaker} in {harm}" + (", and burns for two more Pages" if row.mode else "")
