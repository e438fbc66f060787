"""The states of a fight, and what each does to a fighter's ranks and FEATs."""

from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter, StateKind
from featroll.systems.nth.combat.contest import defends_at_useless
from featroll.systems.nth.combat.holds import HELD_STATES, Hold
from featroll.systems.nth.feats.attempt import Feat, Shifts, name_of
from featroll.systems.nth.feats.results import ShiftTarget
from featroll.systems.nth.ranks import RANKS, TYPICAL, USELESS, Rank
from featroll.systems.nth.sheet import Sheet, Track
from featroll.systems.nth.status import prone_shift, why_out

NthFight = Fight[Sheet]
NthFighter = Fighter[Sheet]

PUSHABLE = ("fighting", "might", "shoot", "observe")
KNOCKED_OUT = {Track.HEALTH: "KNOCKED_OUT", Track.SANITY: "MIND_KNOCKED_OUT"}

_NEXT_PANEL = "until their next Panel"
_CLEARED = "until the Judge clears it"

SCENE_STATES = {
    "UNCONSCIOUS": StateKind("Unconscious", "until they come round or get First Aid", lasting=True),
    "DYING": StateKind("Dying", "until a Kill FEAT or First Aid makes them stable", lasting=True),
    "DEAD": StateKind("Dead", "for good", lasting=True),
    "BREAKING": StateKind("Breaking down", "until a Kill FEAT makes them stable", lasting=True),
    "BROKEN": StateKind("Broken", "for good", lasting=True),
    "TAKEN_OUT": StateKind("Taken Out", "until they heal", lasting=True),
    "KNOCKED_OUT": StateKind("Rolling Endurance against {amount} each Page", "until they come round"),
    "MIND_KNOCKED_OUT": StateKind("Rolling Will against {amount} each Page", "until they come round"),
    "STUNNED": StateKind("Stunned, with Panels still to lose: {amount}", "until those have passed"),
    "DAZED": StateKind("Dazed, with Panels still to lose: {amount}", "until those have passed"),
    "STAGGERED": StateKind("Staggered out of reach", _NEXT_PANEL),
    "SLAMMED": StateKind("Slammed away", _NEXT_PANEL),
    "SHOVED": StateKind("Shoved away", _NEXT_PANEL),
    "PRONE": StateKind("Prone", "until they spend a Panel to stand"),
    "PARTLY_HELD": StateKind("Partly held by {other}", "until they Escape or are let go"),
    "HELD": StateKind("Held by {other}", "until they Escape or are let go"),
    "GRIPPED": StateKind("Gripped, at {amount:+}CS", "until their next Escape"),
    "DISARMED": StateKind("Disarmed", "until they pick up their weapons, or Grab them back"),
    "UNREADY": StateKind("Holding {other}'s weapons unready", "until they spend a Panel to ready them"),
    "ARMED": StateKind("Armed with {other}'s weapons", "until they lose them to a Grab, or fall"),
    "BLINDED": StateKind("Blinded", _CLEARED),
    "DODGING": StateKind("Dodging, with attacks on them at {amount:+}CS", "until they next act"),
    "BLOCKING": StateKind("Blocking, at {amount:+}CS", "until they next act or take damage"),
    "EXPOSED": StateKind("Exposed, with attacks on them at {amount:+}CS", _NEXT_PANEL),
    "EXPOSED_TO": StateKind("Exposed to {other}, whose attacks on them are at {amount:+}CS", _NEXT_PANEL),
    "NEXT_FEAT": StateKind("At {amount:+}CS", "until their next FEAT"),
    "SET": StateKind("Set on {other}, with Panels spent: {amount}", "until they do anything but attack that target"),
    "PANEL_SPENT": StateKind("Their next Panel is spent on defense", "until it has passed"),
    "ACTED": StateKind("Has acted, which hinders a Kill FEAT", "until the Page ends"),
    "DEFENDED": StateKind("Defenses out of turn, which hinder a Kill FEAT: {amount}", "until the Page ends"),
    **{
        f"PUSHED_{name.upper()}": StateKind(f"{name.title()} shifted {{amount:+}} by a Push", _CLEARED)
        for name in PUSHABLE
    },
}
LASTING = frozenset(name for name, kind in SCENE_STATES.items() if kind.lasting)


def attribute(fighter: NthFighter, name: str) -> Rank | None:
    """One of their attributes, as a Push has raised it or left it lowered."""
    rank: Rank | None = getattr(fighter.sheet.attributes, name)
    if rank and fighter.states and (pushed := fighter.amount(f"PUSHED_{name.upper()}")):
        return RANKS.shift(rank, pushed)
    return rank


def defense(target: NthFighter, name: str) -> Rank:
    """The intensity that a target puts up. One that the sheet does not state is Typical, as any intensity is."""
    if defends_at_useless(target.sheet, name, held=target.state("HELD") is not None):
        return USELESS
    return attribute(target, name) or TYPICAL


def can_act(fighter: NthFighter) -> bool:
    return not (why_out(fighter.sheet) or (fighter.states and (fighter.state("STUNNED") or fighter.state("DAZED"))))


def can_move(fighter: NthFighter) -> bool:
    """Whether they are free to Dodge, to Block or to leave a Zone."""
    return can_act(fighter) and not fighter.state("HELD")


def own_shifts(fight: NthFight, fighter: NthFighter) -> Shifts:
    """The shifts on whatever FEAT they make next."""
    shifts = []
    for state in fighter.states:
        if state.name == "PRONE":
            shifts.append(prone_shift(fight.judge))
        elif state.name == "NEXT_FEAT":
            shifts.append((state.amount, "A shift to their next FEAT"))
    return shifts


def shifts_against(target: NthFighter, attacker: NthFighter) -> Shifts:
    shifts = []
    for state in target.states:
        if state.name == "EXPOSED" or (state.name == "EXPOSED_TO" and state.other == attacker.id):
            shifts.append((state.amount, "The target is Exposed"))
        elif state.name == "DODGING" and can_move(target):
            shifts.append((state.amount, "The target is Dodging"))
    return shifts


def hold_of(fight: NthFight, fighter: NthFighter) -> tuple[Hold, NthFighter | None]:
    """The hold that they are in, and who has it, if that is someone in the fight."""
    for hold in (Hold.FULL, Hold.PARTIAL) if fighter.states else ():
        if state := fighter.state(HELD_STATES[hold]):
            return hold, fight.fighter(state.other) if state.other else None
    return Hold.NONE, None


def put_in_hold(fighter: NthFighter, hold: Hold, holder: NthFighter | None) -> None:
    fighter.lose("HELD", "PARTLY_HELD")
    if hold is Hold.NONE:
        fighter.lose("GRIPPED")
    else:
        fighter.gain(HELD_STATES[hold].value, other=holder)


def held_by(fight: NthFight, holder: NthFighter) -> list[NthFighter]:
    return [
        each
        for each in fight.fighters
        if each.states and (each.state("HELD", holder) or each.state("PARTLY_HELD", holder))
    ]


def let_go(fight: NthFight, holder: NthFighter, keeping: NthFighter | None = None) -> None:
    """End every hold that someone has, but for the one on `keeping`."""
    for each in held_by(fight, holder):
        if each is not keeping:
            put_in_hold(each, Hold.NONE, None)
            fight.tell("release", holder, f"{name_of(holder.sheet)} lets go of {name_of(each.sheet)}.", target=each)


def take_up_shift(fighter: NthFighter, feat: Feat, target: NthFighter | None = None) -> None:
    """Turn the shift in a FEAT's cell of the Results Table into a state of whoever rolled it."""
    if feat.meaning and feat.meaning.shift and (name := _STATE_FOR.get(feat.meaning.applies_to)):
        fighter.gain(name, feat.meaning.shift, other=target if name == "EXPOSED_TO" else None)


_STATE_FOR: dict[ShiftTarget | None, str] = {
    ShiftTarget.ATTACKS_ON_ACTOR: "EXPOSED",
    ShiftTarget.TARGETS_ATTACKS_ON_ACTOR: "EXPOSED_TO",
    ShiftTarget.NEXT_FEAT: "NEXT_FEAT",
    ShiftTarget.NEXT_ESCAPE: "GRIPPED",
}
