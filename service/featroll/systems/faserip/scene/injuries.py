"""What a hit leads to in a scene: the checks, the knockout, dying, aid, waking and Recovery."""

from collections.abc import Iterator

from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.model import Mode
from featroll.mechanics.ranks import HIGHEST_NUMBER
from featroll.scenes.prompts import Move, PromptKind
from featroll.scenes.states import State
from featroll.scenes.words import Secret, Words
from featroll.systems.faserip.combat.blows import Blow, Target, weaker_burn, wound_from
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.reports import roll_in_words
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.figures import HEALING, POWER_RULES
from featroll.systems.faserip.injury.body import body_of, full_health, with_body
from featroll.systems.faserip.injury.checks import CheckRoll, after_loss, settle_check
from featroll.systems.faserip.injury.dying import (
    LastEffort,
    after_dying,
    awake,
    can_wake,
    cost_of,
    give_aid,
    round_of_dying,
    rounds_unconscious,
)
from featroll.systems.faserip.injury.healing import recovered, rested, why_no_recovery
from featroll.systems.faserip.injury.reports import damage_in_words
from featroll.systems.faserip.injury.wounds import Harm, after_wound
from featroll.systems.faserip.scene.combatants import (
    Battle,
    Combatant,
    has_turn_to_come,
    is_awake,
    is_dying,
    is_out_cold,
    is_standing,
    let_go,
)
from featroll.systems.faserip.scene.kit import kit_of
from featroll.systems.faserip.scene.rolling import karma_in_hand, roll_feat
from featroll.systems.faserip.scene.states import (
    DEFENSES,
    HOLDS,
    STATES,
    SWITCHES,
    Blended,
    Charged,
    Controlled,
    Corroding,
    FieldDown,
    HoldingOn,
    Opening,
    OutCold,
    Overflowing,
    Recovering,
    Regenerating,
    Senseless,
    Strained,
    Stunned,
    Stunting,
    Unconscious,
)
from featroll.systems.faserip.scene.wording import at_rank, check_words, loss_words, wound_words
from featroll.systems.faserip.sheet import Condition
from featroll.systems.faserip.world.movement import METERS_PER_AREA


def target_of(fight: Battle, victim: Combatant) -> Target:
    sheet, strain = victim.sheet, max(victim.get(Strained).damage, 0)
    return Target(sheet.points("health"), kit_of(fight, victim).armor, full_health=full_health(sheet), strain=strain)


def suffer(fight: Battle, victim: Combatant, wound: Harm) -> list[type[State]]:
    """Gives the states that anyone could see it leave."""
    judge, now = fight.judge, fight.round
    if wound.taken or wound.healed:
        victim.sheet = fight.once(("wound", id(victim.sheet), wound), after_wound, judge, victim.sheet, wound)
    if wound.taken and not victim.sheet.rest.knocked_out and not victim.sheet.rest.until_recovery:
        victim.gain(Recovering(last_round=now + look_up(judge, HEALING, "recovery-rounds")))
    if wound.taken and victim.sheet.powers:
        start_regenerating(fight, victim)
    if wound.healed and victim.sheet.rest.until_fading:
        victim.gain(Overflowing(last_round=now + victim.sheet.rest.until_fading))
    if wound.returnable:
        victim.gain(Charged(min(wound.returnable, HIGHEST_NUMBER), last_round=now + 1))
    if wound.breached:
        victim.lose(Strained)
        victim.gain(FieldDown())
    elif wound.on_field:
        victim.gain(Strained(min(victim.get(Strained).damage + wound.on_field, HIGHEST_NUMBER), last_round=now))
    return [FieldDown] if wound.breached else []


def hurt(
    fight: Battle,
    victim: Combatant,
    wound: Harm | None,
    blow: Blow,
    how: Words,
    *,
    action: str = "damage",
    distance: float | None = None,
) -> None:
    """Damage that no attack deals. Without a `wound`, it is the blow's, through their armor."""
    wound = wound or wound_from(fight.judge, blow, target_of(fight, victim))
    was_out = victim.sheet.health == 0
    states = suffer(fight, victim, wound)
    words = damage_in_words(wound) if was_out else wound_words(wound)
    meters = distance and round(distance, 2)
    fight.tell(action, victim, "{}: {}.", how, words, damage=wound.taken, states=states, distance=meters)
    knock_out_if_spent(fight, victim, wound, blow)


def burn_on(fight: Battle, victim: Combatant, acid: Corroding) -> None:
    blow = Blow(Action.ENERGY, min(max(acid.damage, 0), HIGHEST_NUMBER), harm=DamageType.CORROSIVE)
    victim.gain(Corroding(weaker_burn(fight.judge, blow.damage), last_round=acid.last_round))
    hurt(fight, victim, None, blow, Words("The acid keeps burning {}", victim))


def start_regenerating(fight: Battle, fighter: Combatant) -> None:
    """New damage, or acting, starts the count again."""
    if kit_of(fight, fighter).power(Mode.REGENERATION):
        fighter.gain(Regenerating(last_round=fight.round + look_up(fight.judge, POWER_RULES, "regeneration-rounds")))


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


def set_health(fight: Battle, fighter: Combatant, health: int) -> None:
    """The Judge's word. Less is a wound that calls for no check, and more is healing, which wakes as `heal` does."""
    body = body_of(fighter.sheet)
    before = body.health or 0
    if health < before:
        suffer(fight, fighter, Harm(before - health, before - health, True, health))
        if not health:
            fall(fight, fighter)
    elif health > before:
        fighter.sheet = with_body(fighter.sheet, body._replace(health=health))
        if not before and not body.rest.until_waking and not is_dying(fighter):
            get_up(fighter)
        if health == body.full_health:
            fighter.lose(Recovering)


def resist(fight: Battle, victim: Combatant, action: Action, blow: Blow, *, blindsided: bool = False) -> CheckRoll:
    """Make a Stun, Slam or Kill check, and apply it."""
    check = _check(fight, victim, action, blow, "", blindsided)
    if check.rounds and is_standing(victim):
        _stun(fight, victim, check.rounds)
    if check.rounds or check.areas:
        let_go(fight, victim)
    if check.areas:
        victim.lose(*HOLDS)
    return check


def _check(fight: Battle, victim: Combatant, action: Action, blow: Blow, why: str, blindsided: bool) -> CheckRoll:
    judge, endurance = fight.rolling(victim), victim.sheet.score("endurance")
    attempt = fight.once(("check", endurance.text, action), line_up, judge, endurance, None, action)
    feat = roll_feat(fight, victim, attempt, f"{action.label} check", blindsided=blindsided)
    check = settle_check(judge, feat, victim.sheet.score("endurance"), blow.action, blow.strength)
    if fight.narrated:
        line = Words("{}'s {} check{}{}: {}.", victim, action.label, why, at_rank(endurance), check_words(check))
        unharmed = not (check.rounds or check.areas or check.endurance_lost)
        fight.tell(
            "check",
            victim,
            "{}",
            line,
            success=unharmed,
            color=feat.color,
            states=[Stunned if check.rounds else None, STATES[check.fate] if check.fate else None],
            distance=check.areas * METERS_PER_AREA if check.areas else None,
        )
    if check.fate:
        victim.sheet = with_body(victim.sheet, after_loss(body_of(victim.sheet), check.endurance, check.fate))
        fall(fight, victim)
        victim.gain(HoldingOn(last_round=fight.round))  # this round's loss has been taken
    return check


def _stun(fight: Battle, victim: Combatant, rounds: int) -> None:
    """Each round of a stun costs one turn, so it starts with the next round if they have already had this one's."""
    last_round = fight.round + rounds - has_turn_to_come(fight, victim)
    earlier = victim.state(Stunned)
    victim.lose(*DEFENSES)
    victim.gain(Stunned(last_round=max(last_round, (earlier and earlier.last_round) or 0)))


def fall(fight: Battle, victim: Combatant) -> None:
    victim.lose(Stunned, Opening, Recovering, Controlled, Stunting, Blended, *SWITCHES.values(), *DEFENSES, *HOLDS)
    let_go(fight, victim, minds=True)


def get_up(fighter: Combatant) -> None:
    body = awake(body_of(fighter.sheet))
    fighter.sheet = with_body(fighter.sheet, body._replace(rest=body.rest.but(until_waking=0)))
    fighter.lose(OutCold, Senseless, HoldingOn, Recovering)


def knock_out_if_spent(fight: Battle, victim: Combatant, wound: Harm, blow: Blow, *, blindsided: bool = False) -> None:
    """The Kill check at 0 Health. Someone who is already dying has none to make."""
    if wound.taken and wound.remaining == victim.sheet.health == 0 and is_out_cold(victim):
        if victim.has(Senseless):
            victim.sheet = victim.sheet.but(rest=victim.sheet.rest.but(until_waking=0))
            victim.lose(Senseless)
        fall(fight, victim)
        if not _check(fight, victim, Action.KILL, blow, " for 0 Health", blindsided).fate:
            _lie_unconscious(fight, victim)


def _lie_unconscious(fight: Battle, victim: Combatant) -> None:
    if not is_out_cold(victim):  # the Judge has stepped in at a prompt
        return
    rounds = rounds_unconscious(fight.rolling(victim))
    victim.gain(OutCold(last_round=fight.round + rounds))
    fight.tell(
        "knockout", victim, "{} is unconscious for {}.", victim, counted(rounds, "round"), states=[Unconscious, OutCold]
    )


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
        _lie_unconscious(fight, victim)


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
        _lie_unconscious(fight, victim)


def recover(fight: Battle, fighter: Combatant) -> None:
    before = body_of(fighter.sheet)
    if is_standing(fighter) and not why_no_recovery(before):
        fighter.sheet = with_body(fighter.sheet, after := recovered(fight.judge, before))
        healed = (after.health or 0) - (before.health or 0)
        figures = Secret("{} ", healed), Secret(", to {}", after.health)
        fight.tell("recover", fighter, "{} regains {}Health by a Recovery{}.", fighter, *figures)
