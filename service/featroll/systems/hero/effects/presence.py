"""Presence Attacks."""

from enum import auto

from featroll.core.characters import CharacterInput
from featroll.core.errors import exactly_one
from featroll.core.judge import Judge
from featroll.core.model import Choice, Shift
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.mechanics.figures import look_up
from featroll.systems.hero.bounds import Score
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.dice import MOST_DICE, DiceCode
from featroll.systems.hero.figures import PRESENCE
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import hero_in, named, require_able
from featroll.systems.hero.sheet import Sheet


class Impression(Choice):
    """What a Presence Attack does.

    IMPRESSED: the attacker may act first. HESITATING: the target also has only a half Phase. AWED: they lose a whole
    Phase, at half DCV. COWED: they lose it at DCV 0, and may surrender or flee.
    """

    NONE = auto()
    IMPRESSED = auto()
    HESITATING = auto()
    AWED = auto()
    COWED = auto()


def presence_dice(judge: Judge, presence: int, extra: int, *, in_combat: bool) -> DiceCode:
    count = presence // look_up(judge, PRESENCE, "presencePerDie") + extra
    count -= look_up(judge, PRESENCE, "diceLostInCombat") if in_combat else 0
    return DiceCode(min(max(count, 0), MOST_DICE))


def own_nerve(hero: Hero) -> int:
    return max(hero.value(Characteristic.PRE), hero.value(Characteristic.EGO))


def needed_for(judge: Judge, effect: Impression, nerve: int) -> int:
    return nerve + look_up(judge, PRESENCE, effect)


def impression(judge: Judge, total: int, nerve: int) -> Impression:
    reached = [each for each in list(Impression)[1:] if total >= needed_for(judge, each, nerve)]
    return reached[-1] if reached else Impression.NONE


class PresenceAttackInput(RollingInput):
    """A Presence Attack. It takes no time, and needs no attack roll."""

    presence: Score | None = None
    """The attacker's PRE."""
    attacker: CharacterInput[Sheet] | None = None
    """The attacker, in place of `presence`."""
    target_presence: Score | None = None
    """The target's PRE, or their EGO if that is higher."""
    target: CharacterInput[Sheet] | None = None
    """The target, in place of `targetPresence`."""
    in_combat: bool = False
    """A fight has begun, which costs a die."""
    extra_dice: Shift = 0
    """Dice for the occasion: 1 for surprise or for showing a power, 1 to 3 for violence, 2 or 4 on a foe in retreat."""


class PresenceAttackResult(RolledResult):
    """How a Presence Attack turned out."""

    total: int
    """The total of the dice."""
    effect: Impression
    """What it does to the target."""


@mutation(example={"presence": 25, "targetPresence": 10, "extraDice": 1, "rolls": [6, 3, 4, 4, 5, 2]})
def presence_attack(given: PresenceAttackInput, judge: Judge) -> PresenceAttackResult:
    """Roll a die for each 5 PRE, to make someone hesitate or freeze."""
    exactly_one(presence=given.presence, attacker=given.attacker)
    exactly_one(targetPresence=given.target_presence, target=given.target)
    attacker, target = hero_in(judge, given.attacker, "attacker"), hero_in(judge, given.target, "target")
    require_able(given, attacker)
    presence = attacker.stated(Characteristic.PRE) if attacker else given.presence or 0
    nerve = own_nerve(target) if target else given.target_presence or 0
    dice = presence_dice(judge, presence, given.extra_dice, in_combat=given.in_combat)
    total = dice.roll(judge, "Presence Attack").total
    effect = impression(judge, total, nerve)
    judge.note("{} rolls {:,}, against {:,}.", dice, total, nerve)
    if target and target.condition:
        judge.note("{} is {}, and takes no notice.", target.name, target.condition.in_words)
        effect = Impression.NONE
    title = named(attacker, after="'s ") + f"{dice} Presence Attack" + named(target, " on ")
    outcome = "No effect" if effect is Impression.NONE else effect.label
    return PresenceAttackResult(
        total=total, effect=effect, **judge.report_roll(f"{title}: rolled {total:,}. {outcome}.")
    )
