"""What time and help do for someone who is hurt: dying, aid, waking, Regeneration and Recovery."""

from collections.abc import Iterator

from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.model import Mode
from featroll.scenes.prompts import Move, PromptKind
from featroll.scenes.words import Secret, Words
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.reports import roll_in_words
from featroll.systems.faserip.figures import POWER_RULES
from featroll.systems.faserip.injury.body import body_of, with_body
from featroll.systems.faserip.injury.dying import (
    LastEffort,
    after_dying,
    can_wake,
    cost_of,
    give_aid,
    round_of_dying,
)
from featroll.systems.faserip.injury.healing import recovered, rested, why_no_recovery
from featroll.systems.faserip.scene.combatants import (
    Battle,
    Combatant,
    is_awake,
    is_dying,
    is_out_cold,
    is_standing,
)
from featroll.systems.faserip.scene.injuries import get_up, lie_unconscious, start_regenerating
from featroll.systems.faserip.scene.kit import kit_of
from featroll.systems.faserip.scene.rolling import karma_in_hand, roll_feat
from featroll.systems.faserip.scene.states import (
    HoldingOn,
    OutCold,
    Senseless,
)
from featroll.systems.faserip.scene.wording import at_rank, loss_words
from featroll.systems.faserip.sheet import Condition


def regenerate(fight: Battle, fighter: Combatant) -> None:
    before, judge = body_of(fighter.sheet), fight.judge
    power = kit_of(fight, fighter).power(Mode.REGENERATION)
    if not power or not before.is_hurt or is_dying(fighter) or fight.is_dead(fighter) or fight.over:
        return
    after = rested(judge, before, look_up(judge, POWER_RULES, "regeneration-rounds"), powers=[power])
    fighter.sheet = with_body(fighter.sheet, after)
    figures = Secret(" {} Health, to {}", (after.health or 0) - (before.health or 0), after.health)
    fight.tell("recover", fighter, "{} regenerates{}.", fighter, figures, power=power.name)
    if is_awake(fighter):
        fighter.lose(OutCold, Senseless)
    if after.is_hurt:
        start_regenerating(fight, fighter)


def come_round(fight: Battle, fighter: Combatant) -> None:
    """The end of what a power did, which takes no FEAT."""
    if is_out_cold(fighter) and fighter.sheet.health != 0:
        get_up(fighter)
        fight.tell("wake", fighter, "{} comes round.", fighter, success=True)


def aid(fight: Battle, helper: Combatant, patient: Combatant) -> None:
    body, hours = give_aid(fight.rolling(patient), body_of(patient.sheet))
    patient.sheet = with_body(patient.sheet, body)
    patient.lose(HoldingOn, OutCold, Senseless)
    fight.tell(
        "aid",
        helper,
        "{}'s aid stops {} from dying; unconscious for {}.",
        helper,
        patient,
        counted(hours, "hour"),
        target=patient,
        success=True,
    )


def go_on_dying(fight: Battle, victim: Combatant) -> None:
    judge = fight.rolling(victim)
    question = f"{victim} is about to lose a rank of Endurance. Spend Karma?"
    effort = fight.ask(victim, PromptKind.CHOICE, question, _last_efforts(fight, victim)).move.value
    if not is_dying(victim):
        return
    powers = kit_of(fight, victim).form.powers if victim.sheet.powers else ()
    played = round_of_dying(judge, body_of(victim.sheet), victim.sheet.score("endurance"), effort, powers)
    (body, spent, feat, _), victim.sheet = played, after_dying(victim.sheet, played)
    fate = next((each for each in (Condition.DEAD, Condition.DYING) if each in body.conditions), None)
    endurance = victim.sheet.score("endurance")
    outcome = loss_words(endurance, None if effort is LastEffort.HOLD_ON else fate)
    if fate is Condition.DYING and effort is not LastEffort.HOLD_ON:
        outcome = Words("Endurance falls{}", Secret(" to {}", endurance.name))
    tried = (f" and spends {spent} Karma" if spent else "") + (f": {roll_in_words(feat)}" if feat else "")
    fight.tell(
        "dying",
        victim,
        "{} is dying{}; {}.",
        victim,
        tried,
        outcome if fate else "no longer dying",
        success=feat and feat.success,
        color=feat and feat.color,
    )
    if fate is None:
        lie_unconscious(fight, victim)


def _last_efforts(fight: Battle, victim: Combatant) -> Iterator[Move[LastEffort | None]]:
    yield Move("pass", "Lose the rank", "pass", None)
    if not is_dying(victim):
        return
    held, judge = karma_in_hand(victim) or 0, fight.silent_judge
    if held >= (cost := cost_of(judge, LastEffort.HOLD_ON)):
        label = f"Spend {cost} Karma to hold on this round"
        yield Move("karma:hold-on", label, "karma", LastEffort.HOLD_ON, spends=True)
    if held >= (cost := cost_of(judge, LastEffort.FEAT)):
        chance = line_up(judge, victim.sheet.score("endurance")).odds.success
        label = f"Spend {cost} Karma on a FEAT to stop dying"
        yield Move("karma:feat", label, "karma", LastEffort.FEAT, chance=chance, spends=True, open_odds=True)


def try_to_wake(fight: Battle, victim: Combatant) -> None:
    if not is_out_cold(victim) or not can_wake(body_of(victim.sheet)):
        return
    endurance = victim.sheet.score("endurance")
    feat = roll_feat(fight, victim, line_up(fight.judge, endurance), "Endurance FEAT")
    if feat.success and is_out_cold(victim):
        get_up(victim)
    outcome = Words("awake{}", Secret(" with {} Health", victim.sheet.health)) if is_awake(victim) else "still out"
    fight.tell(
        "wake",
        victim,
        "{}'s FEAT to wake{}: {}, {}.",
        victim,
        at_rank(endurance),
        roll_in_words(feat),
        outcome,
        success=feat.success,
        color=feat.color,
    )
    if not feat.success:
        lie_unconscious(fight, victim)


def recover(fight: Battle, fighter: Combatant) -> None:
    before = body_of(fighter.sheet)
    if is_standing(fighter) and not why_no_recovery(before):
        fighter.sheet = with_body(fighter.sheet, after := recovered(fight.judge, before))
        healed = (after.health or 0) - (before.health or 0)
        figures = Secret("{} ", healed), Secret(", to {}", after.health)
        fight.tell("recover", fighter, "{} regains {}Health by a Recovery{}.", fighter, *figures)
