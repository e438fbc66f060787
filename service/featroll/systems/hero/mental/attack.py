"""Mental attacks: EGO Attack, and the powers that have levels of effect."""

from enum import auto

from featroll.core.errors import need
from featroll.core.judge import Judge
from featroll.core.model import Choice
from featroll.core.operation import Result, RolledResult, RollingInput, mutation, query
from featroll.core.text import figure
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import Points
from featroll.systems.hero.checks import THREE_DICE
from featroll.systems.hero.combat.defenses import Barrier, own_mental_defense
from featroll.systems.hero.combat.harm import Victim
from featroll.systems.hero.combat.victims import HarmOdds, HarmResult, VictimInput, harm_fields, read_victim
from featroll.systems.hero.inputs import FROM_TARGET
from featroll.systems.hero.mental.contact import Contact, ContactInput, make_contact
from featroll.systems.hero.mental.minds import (
    EGO_ATTACK,
    EffectLevel,
    MentalBlow,
    breakout_check,
    effect_needed,
    ego_attack,
)
from featroll.systems.hero.odds import Distribution, distribution
from featroll.systems.hero.powers.catalog import Edition
from featroll.systems.hero.powers.pricing import price
from featroll.systems.hero.results import AttackRoll, Chance, attack_roll


class Awareness(Choice):
    """When the target knows who attacked them."""

    AT_ONCE = auto()
    WHEN_IT_ENDS = auto()
    NEVER = auto()


class MentalAttackOddsInput(VictimInput, ContactInput):
    """A mental attack to work out the odds of."""

    level: EffectLevel | None = None
    """The effect that is wanted, declared before the roll. Every power but EGO Attack needs one."""
    mental_defense: Points | None = None
    """The target's whole Mental Defense."""
    keeps_mental_defense: bool = False
    """A willing target keeps their Mental Defense up. Otherwise they lower it to 0."""


class MentalAttackInput(MentalAttackOddsInput, RollingInput):
    """A mental attack to make. Its dice are the attack roll's three, and on a hit those of the effect."""

    invisible_effects: bool = False
    """The power is invisible to mental senses, so the target never knows who used it."""


class MentalAttackResult(HarmResult, RolledResult):
    """How a mental attack turned out. `target` and the fields about STUN are null unless it is an EGO Attack."""

    attack: AttackRoll
    """The ECV attack roll."""
    effect_roll: int | None
    """The total of the dice, which anyone who frees the victim must beat. Null on a miss."""
    effect: int | None
    """That total after Mental Defense: for an EGO Attack, the STUN taken. Null on a miss."""
    needed: int | None
    """The effect that the declared level takes. Null for an EGO Attack."""
    success: bool
    """Whether it hit, and reached its level or did any STUN."""
    margin: int | None
    """The effect less what was needed, to give to `breakout`. Null on a miss or an EGO Attack."""
    breakout_target: int | None
    """The EGO roll that ends it. Null unless it took hold."""
    awareness: Awareness | None
    """When the target knows who did it. Null on a miss."""
    end_cost: int | None
    """The END that it costs, once, whether or not it works. `usePower` spends it. Null for dice that are not sold."""


class MentalAttackOddsResult(Chance, HarmOdds, Result):
    """A mental attack's exact odds. `target` and `odds` are those of the attack roll."""

    effect: Distribution
    """The effect of a hit, after Mental Defense: for an EGO Attack, the STUN taken."""
    needed: int | None
    """The effect that the declared level takes. Null for an EGO Attack."""
    effect_chance: float
    """The chance that a hit reaches its level or does any STUN."""
    success_chance: float
    """The chance of both the hit and that."""


def _mental_defense(given: MentalAttackOddsInput, judge: Judge, contact: Contact) -> int:
    if contact.target:
        unwanted(FROM_TARGET, mentalDefense=given.mental_defense)
    if not given.willing:
        unwanted("unless the target is `willing`", keepsMentalDefense=given.keeps_mental_defense)
    elif not given.keeps_mental_defense:
        judge.note("They lower their Mental Defense to 0.")
        return 0
    return own_mental_defense(judge, contact.target) if contact.target else given.mental_defense or 0


def _blow_and_victim(given: MentalAttackOddsInput, judge: Judge, contact: Contact) -> tuple[MentalBlow, Victim]:
    defense, target, power = _mental_defense(given, judge, contact), contact.target, contact.power.power
    if power.name == EGO_ATTACK:
        unwanted("for an EGO Attack", level=given.level)
        if given.target_ecv is not None:
            unwanted("beside `targetEcv` in an EGO Attack", targetEgo=given.target_ego)
        return ego_attack(judge, contact.power.rolled, defense, target), read_victim(given, judge, target)
    unwanted(f"for {power}, which does no STUN", constitution=given.constitution, currentStun=given.current_stun)
    level = need(given.level, "level", f"for {power}: the effect is declared before the roll")
    needed = effect_needed(judge, need(contact.target_ego, "targetEgo", f"for {power}"), level)
    return MentalBlow(contact.power.rolled, Barrier(defense), needed), Victim()


def _end_cost(given: MentalAttackInput, judge: Judge, contact: Contact) -> int | None:
    if attacker := contact.attacker:
        return attacker.cost(attacker.owned(given.power), contact.power).end_cost
    return price(judge, contact.power, Edition.FIFTH).end_cost if contact.power.rolled.buyable else None


def _awareness(contact: Contact) -> Awareness:
    if contact.power.invisible_effects:
        return Awareness.NEVER
    return Awareness.AT_ONCE if contact.power.power.row.noticed_at_once else Awareness.WHEN_IT_ENDS


_EXAMPLE = {"power": "Mind Control", "damage": "8d6", "ego": 20, "targetEgo": 11, "level": "EGO_PLUS_10"}


@mutation(example=_EXAMPLE | {"rolls": [3, 4, 4, 6, 5, 4, 4, 3, 3, 2, 1]})
def mental_attack(given: MentalAttackInput, judge: Judge) -> MentalAttackResult:
    """Attack a mind: roll ECV against ECV, and then for STUN or a level of effect."""
    contact = make_contact(given, judge, invisible=given.invisible_effects)
    blow, victim = _blow_and_victim(given, judge, contact)
    end, needed = _end_cost(given, judge, contact), blow.needed
    attack = contact.check.roll(judge, "attack roll")
    rolled, effect = blow.roll(judge) if attack.success else (None, None)
    harm = victim.suffer(judge, effect or 0)
    margin = breakout = None
    if effect is None:
        outcome = "It misses"
    elif needed is None:
        outcome = f"It does {effect:,} STUN{harm.in_words}"
    elif (margin := effect - needed) < 0:
        outcome = f"It hits, but {effect:,} is short of {needed:,}"
    else:
        breakout = breakout_check(judge, contact.target_ego or 0, margin).target
        outcome = f"It takes hold with {effect:,} against {needed:,}; breaking out needs {breakout} or less"
    return MentalAttackResult(
        attack=attack_roll(contact.check, attack),
        effect_roll=rolled,
        effect=effect,
        needed=needed,
        success=effect is not None and blow.works(effect),
        margin=margin,
        breakout_target=breakout,
        awareness=_awareness(contact) if attack.success else None,
        end_cost=end,
        **harm_fields(judge, harm),
        **judge.report_roll(f"{contact.title}: {attack}. {outcome}."),
    )


@query(example=_EXAMPLE)
def mental_attack_odds(given: MentalAttackOddsInput, judge: Judge) -> MentalAttackOddsResult:
    """Work out the exact odds of a mental attack, without rolling."""
    contact = make_contact(given, judge)
    blow, victim = _blow_and_victim(given, judge, contact)
    power, check, effects = contact.power, contact.check, blow.odds()
    spread, success = distribution(effects), THREE_DICE.both(check.passes, effects, blow.works)
    judge.note("Past {}, {} averages {}.", blow.barrier, power.rolled, figure(spread.mean))
    return MentalAttackOddsResult(
        stun_chance=victim.stun_chance(effects),
        knockout_chance=victim.knockout_chance(effects),
        target=check.target,
        odds=check.odds,
        effect=spread,
        needed=blow.needed,
        effect_chance=effects.chance(blow.works),
        success_chance=success,
        **judge.report(f"{contact.title}: {check.odds:.1%} to hit, and {success:.1%} to hit and take effect."),
    )
