"""The attack operations."""

from featroll.core.characters import Character
from featroll.core.errors import need
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Result, RolledResult, RollingInput, mutation, query
from featroll.core.text import figure
from featroll.mechanics.powers.model import Inflicted
from featroll.systems.faserip.combat.blows import (
    Blow,
    Strike,
    check_called_for,
    drained,
    endings,
    hit_in_words,
    later_burns,
    line_up_save,
    rebound,
    rolls_by_effect,
    snares,
    strike,
    wound_from,
)
from featroll.systems.faserip.combat.declaring import AttackOddsInput, Declared, declare
from featroll.systems.faserip.feats.aftermath import Aftermath, Consequence, Consequences
from featroll.systems.faserip.feats.karma import KarmaCosts, costs_of, pay_karma
from featroll.systems.faserip.feats.reports import (
    Chances,
    Feat,
    chances_fields,
    feat_report,
    roll_in_words,
)
from featroll.systems.faserip.feats.results import Action, Effect
from featroll.systems.faserip.feats.universal import HIGHEST_ROLL
from featroll.systems.faserip.follow_up import When, Who, follow_up
from featroll.systems.faserip.injury.body import body_of, with_body
from featroll.systems.faserip.injury.checks import after_check
from featroll.systems.faserip.injury.dying import senseless
from featroll.systems.faserip.injury.follow_ups import note_check, note_wound
from featroll.systems.faserip.injury.reports import (
    Check,
    Wound,
    check_fields,
    check_in_words,
    wound_fields,
    wound_in_words,
)
from featroll.systems.faserip.injury.wounds import after_wound
from featroll.systems.faserip.sheet import Condition, Sheet


class AttackInput(AttackOddsInput, RollingInput):
    """An attack to make."""


class AttackResult(Consequences, RolledResult):
    """How an attack turned out."""

    hit: bool
    """Whether it hit."""
    feat: Feat
    """The roll to hit, with its effect."""
    wound: Wound | None
    """What the hit did. Null on a miss."""
    check: Check | None
    """The target's Stun, Slam or Kill check, if one was made."""
    save: Feat | None
    """The target's FEAT against a stun, a drain or control, if one was made. `effects` says what a failure leaves."""
    extras: list[Action]
    """The check that is still to be made with `resist`, when the target's Endurance was not given."""
    rebound: Wound | None
    """What came back on the attacker from a charge with `areasMoved`. Null when the target's armor stopped nothing."""
    karma_costs: KarmaCosts | None
    """What each color costs from the roll to hit. Null when the attack was evaded."""
    target_karma_costs: KarmaCosts | None
    """What each color costs from the target's check. Null when none was made, or they were blindsided."""
    attacker: Character[Sheet] | None
    """The attacker afterward, when one was given."""
    target: Character[Sheet] | None
    """The target afterward, when one was given."""


_EXAMPLE = {
    "attacker": {"sheet": Sheet.example},
    "target": {"sheet": {"name": "Marsh Light", "abilities": {"endurance": "Remarkable"}, "health": 66}},
    "armor": "Good",
}


@mutation(example=_EXAMPLE | {"rolls": [72, 20]})
def attack(given: AttackInput, judge: Judge) -> AttackResult:
    """Make an attack: roll to hit, deal damage through armor, and roll any Stun, Slam or Kill check."""
    declared = declare(given, judge)
    made = strike(judge, declared.attempt, declared.blow, declared.target)
    feat, wound, called_for, check, save, affliction = made
    if called_for:
        _need_endurance(declared)
    attacker, target = declared.attacker_sheet, declared.target_sheet
    attacker = attacker and pay_karma(attacker, feat.karma_spent)
    back = rebound(judge, wound, declared.charger, declared.target.armor) if wound and declared.charger else None
    summary = f"{declared.words}: {hit_in_words(feat, declared.blow)}"
    if wound and (wound.dealt or not declared.blow.only_lands):
        target = target and after_wound(judge, target, wound)
        summary += f"; {wound_in_words(wound)}"
    if attacker and wound and (gain := drained(declared.blow, wound)):
        attacker = with_body(attacker, body_of(attacker).healed_by(gain))
    if save:
        target = target and pay_karma(target, save.karma_spent)
        summary += f"; save: {roll_in_words(save)}, {affliction or 'no effect'}"
    if target and affliction and affliction.state is Inflicted.UNCONSCIOUS:
        target = with_body(target, senseless(body_of(target), affliction.rounds or 0))
    if check:
        target = target and after_check(target, check)
        summary += f"; {check.action.label} check: {check_in_words(check)}"
    after = _aftermath(judge, declared.blow, made, target)
    if wound and (lasting := _note_lasting(judge, after, declared, made)):
        summary += f"; {lasting}"
    if back:
        attacker = attacker and after_wound(judge, attacker, back)
        summary += f"; the rebound does {wound_in_words(back)}"
        note_wound(judge, after, Who.ATTACKER, back, Action.CHARGING, attacker)
    resisted = check.feat if check else save
    return AttackResult(
        **after.fields(),
        hit=wound is not None,
        feat=feat_report(feat),
        wound=Wound(**wound_fields(wound)) if wound else None,
        check=Check(**check_fields(check)) if check else None,
        save=feat_report(save) if save else None,
        extras=[called_for] if called_for and not check else [],
        rebound=Wound(**wound_fields(back)) if back else None,
        karma_costs=costs_of(judge, feat),
        target_karma_costs=costs_of(judge, resisted) if resisted and not declared.blindsided else None,
        attacker=judge.keep(attacker) if attacker else None,
        target=judge.keep(target) if target else None,
        **judge.report_roll(summary + "."),
    )


def _aftermath(judge: Judge, blow: Blow, made: Strike, target: Sheet | None) -> Aftermath:
    after, check = Aftermath(), made.check
    if check:
        note_check(after, Who.TARGET, check)
    elif made.called_for:
        step = follow_up(
            "faserip.resist",
            Who.TARGET,
            When.NOW,
            f"The {made.called_for.label} check",
            action=made.called_for,
            cause=blow.action if made.called_for is Action.KILL else None,
            strength=blow.strength if made.called_for is Action.SLAM else None,
        )
        after.then(step)
    if made.wound:
        note_wound(judge, after, Who.TARGET, made.wound, blow.action, target, dying=bool(check and check.fate))
    if check and check.fate is Condition.DEAD:
        after.offer(
            follow_up("faserip.awardKarma", Who.ATTACKER, When.NOW, "A hero who kills loses all Karma", killed=True)
        )
    return after


def _note_lasting(judge: Judge, after: Aftermath, declared: Declared, made: Strike) -> str | None:
    """What a hit leaves besides its damage, and any words for that."""
    blow = declared.blow
    for burn, when in zip(later_burns(judge, blow), (When.NEXT_PAGE, When.LATER), strict=False):
        reason = "The acid burns on, unless it is washed off"
        after.then(
            follow_up("faserip.damage", Who.TARGET, when, reason, damage=burn, cause=blow.action, damage_type=blow.harm)
        )
    if material := snares(judge, blow, declared.target.armor):
        after.effects.append(Consequence(who=Who.TARGET, condition=Condition.HELD))
        reason = "A Strength FEAT to break the snare"
        after.offer(
            follow_up("faserip.feat", Who.TARGET, When.NEXT_PAGE, reason, ability="strength", intensity=material)
        )
        return "snared"
    if made.affliction:
        state, rounds = made.affliction
        out = Condition.UNCONSCIOUS if state is Inflicted.UNCONSCIOUS else None
        after.effects.append(Consequence(who=Who.TARGET, condition=out, inflicted=state, rounds=rounds))
        if out:
            after.then(follow_up("faserip.heal", Who.TARGET, When.LATER, "The time until they wake", rounds=rounds))
    elif blow.means and (ability := blow.means.effect.save) and not made.save:
        intensity, reason = blow.intensity or blow.means.rank, f"The {ability.label} FEAT to resist it"
        after.then(
            follow_up("faserip.feat", Who.TARGET, When.NOW, reason, ability=ability.lower(), intensity=intensity)
        )
    return None


def _need_endurance(declared: Declared) -> None:
    """A target who is given as a character must be able to make a check. Only a bare one leaves it for `resist`."""
    if declared.target_sheet:
        need(declared.target.endurance, "target.sheet.abilities.endurance", "and the sheet lacks it")


class Outcome(Model):
    """One way that an attack can end."""

    effect: Effect
    """The result of the roll to hit."""
    check_effect: Effect | None
    """The result of the target's check. Null when none is made."""
    odds: float
    """Its chance, from 0 to 1."""


class AttackOddsResult(Chances, Result):
    """An attack's exact odds."""

    wound: Wound
    """What a hit would do."""
    expected_damage: float
    """The mean damage, with misses counted as none."""
    outcomes: list[Outcome]
    """Every way that it can end. Their odds sum to 1."""
    save: Chances | None
    """The odds of the target's save after a hit, for a power that is saved against."""


@query(example=_EXAMPLE)
def attack_odds(given: AttackOddsInput, judge: Judge) -> AttackOddsResult:
    """Work out the exact odds of each way that an attack can end, without rolling."""
    declared = declare(given, judge)
    attempt, blow, target = declared.attempt, declared.blow, declared.target
    wound, rolls = wound_from(judge, blow, target), rolls_by_effect(judge, attempt)
    if any(check_called_for(judge.copy(judge.cup, takes_notes=False), blow, effect, wound) for effect in rolls):
        _need_endurance(declared)
    chances = endings(judge, attempt, blow, target, wound)
    hits = HIGHEST_ROLL - rolls[Effect.MISS]
    expected = wound.taken * hits / HIGHEST_ROLL
    saving = line_up_save(judge, blow, target)
    outcome = f" for {wound.taken}, a mean of {figure(expected)}" if wound.dealt or not blow.only_lands else ""
    outcome += f", and {1 - saving.odds.success:.0%} that the save then fails" if saving else ""
    return AttackOddsResult(
        **chances_fields(attempt),
        wound=Wound(**wound_fields(wound)),
        expected_damage=expected,
        outcomes=[Outcome(effect=effect, check_effect=ending, odds=odds) for (effect, ending), odds in chances.items()],
        save=Chances(**chances_fields(saving)) if saving else None,
        **judge.report(f"{declared.words}: {hits}% to hit{outcome}."),
    )
