"""One character against another: who rolls what, and against which of the other's ranks."""

from typing import NamedTuple

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import Input, RolledResult
from featroll.core.text import fold
from featroll.mechanics.participants import Participant
from featroll.systems.nth.characters import sheet_of
from featroll.systems.nth.combat.edges import edges
from featroll.systems.nth.combat.weapons import Weapon
from featroll.systems.nth.feats.abilities import read_ability, usual_ability
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.aftermath import Consequences
from featroll.systems.nth.feats.attempt import Feat
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.feats.inputs import ActionInput, Against, able_actor, opposition
from featroll.systems.nth.feats.talents import MANEUVERS
from featroll.systems.nth.powers.known import powers_of
from featroll.systems.nth.ranks import USELESS, Rank, RankText
from featroll.systems.nth.sheet import Condition, Sheet
from featroll.systems.nth.status import check_able, check_free, note_ignored, why_out, why_unable

_OF_THE_MIND = ("will", "observe", "reason", "cunning")
_CLOSE_IN = ("close-attack", "ram")  # no power does these without moving


class DefenseInput(Against, ActionInput):
    """Who defends, and against what."""

    attacker: CharacterInput[Sheet] | None = None
    """The opponent, in place of `intensity`."""
    attacker_ability: Name | None = None
    """Which of the attacker's ranks is the intensity. Without it, the usual one for this maneuver."""


def defense_of(judge: Judge, given: DefenseInput, action: str) -> tuple[Actor, Rank]:
    """The defender, and the intensity that they face."""
    at_most_one(intensity=given.intensity, intensityName=given.intensity_name, attacker=given.attacker)
    defender, attacker = able_actor(judge, given, action), sheet_of(judge, given.attacker)
    if action == "escape" and attacker and why_out(attacker):
        judge.note("{} is out of the fight, and holds on at Useless.", attacker.name)
        return defender, USELESS
    if attacker and (why := why_unable(attacker)):
        judge.note("{} is {}, but their rank is used as it stands.", attacker.name, why[1])
    return defender, opposition(judge, given, action, attacker, "attacker", given.attacker_ability)


class OffenseInput(Against, Effort, Input):
    rank: RankText | None = None
    """The rank to roll, in place of an attacker."""
    attacker: CharacterInput[Sheet] | None = None
    """Who attacks, in place of a rank."""
    ability: Name | None = None
    """Which of the attacker's ranks to roll. Without it, the usual one for this action."""
    target: CharacterInput[Sheet] | None = None
    """Who is attacked. Their defense is the intensity, unless one is stated."""
    target_ability: Name | None = None
    """Which of the target's ranks is the intensity. Without it, the usual one for this action."""


class Contest(NamedTuple):
    attacker: Actor
    intensity: Rank
    target: Sheet | None


def contest_of(judge: Judge, given: OffenseInput, action: str, weapon: Weapon | None = None) -> Contest:
    """`action` picks the abilities that the call does not name. An attack also has its `weapon`."""
    exactly_one(rank=given.rank, attacker=given.attacker)
    at_most_one(rank=given.rank, ability=given.ability)
    attacker, target = sheet_of(judge, given.attacker), sheet_of(judge, given.target)
    check_able(attacker, "attacker")
    power, use = (weapon.power, weapon.use) if weapon else (None, MANEUVERS[action])
    if weapon and power:
        check_free(judge, attacker, "attacker", None if weapon.needs_limbs else power.name)
    else:
        check_free(judge, attacker, "attacker", None if action in _CLOSE_IN else given.ability)
    if attacker:
        rank = read_ability(judge, attacker, given.ability or usual_ability(judge, action), "attacker")
    else:
        rank = need(given.rank, "rank")
    if weapon and weapon.is_unopposed and not (given.intensity or given.intensity_name or given.target_ability):
        judge.note("It has only to see its target, so the intensity is Useless.")
        intensity = USELESS
    else:
        intensity = _defense(judge, given, action, target, weapon.against if weapon else f"{action}-against")
    actor = with_effort(judge, given, rank, attacker, "attacker", use=use, power=power)
    mine, theirs = powers_of(judge, attacker, "attacker"), powers_of(judge, target, "target")
    shifts = edges(judge, mine, theirs, close=weapon.is_close if weapon else action != "ranged-trip")
    return Contest(actor._replace(shifts=(*actor.shifts, *shifts)), intensity, target)


def defends_at_useless(target: Sheet, ability: str | None, *, held: bool) -> bool:
    """A hold leaves the mind free, so it is no handicap where the defense is a mental `ability`."""
    return why_out(target) is not None or (held and ability not in _OF_THE_MIND)


def _defense(judge: Judge, given: OffenseInput, action: str, target: Sheet | None, usual: str) -> Rank:
    stated, ability = given.intensity or given.intensity_name, given.target_ability
    if target and not (ability or stated or why_out(target)):
        ability = usual_ability(judge, usual)
    if target:
        note_ignored(judge, target, *[Condition.PARTLY_HELD] * (action == "grapple"))
        named = fold(ability) if ability else None
        if defends_at_useless(target, named, held=Condition.HELD in target.conditions):
            if not stated:
                judge.note("{} is helpless, and defends at Useless.", target.name)
                return USELESS
            judge.note("{} is helpless and would defend at Useless, but the stated intensity is used.", target.name)
    return opposition(judge, given, action, target, "target", ability)


class OffenseResult(Consequences, RolledResult):
    feat: Feat
    """The attacker's FEAT."""
    attacker: Character[Sheet] | None
    """The attacker afterward, when one was given."""
    target: Character[Sheet] | None
    """The target afterward, when one was given."""


def attacker_might(judge: Judge, bare: Rank | None, attacker: Sheet | None) -> Rank:
    who = Participant(attacker, "attacker")
    who.refuse_beside_sheet(might=bare)
    return who.bare_or_own("might", bare, lambda sheet: read_ability(judge, sheet, "might", "attacker"))
