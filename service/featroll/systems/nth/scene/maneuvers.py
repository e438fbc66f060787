"""Playing a maneuver, an Escape or First Aid."""

from featroll.core.errors import at_most_one
from featroll.scenes.points import MOST_METERS
from featroll.scenes.prompts import Decision, PromptKind
from featroll.systems.nth.combat.blows import land, ram_in_words, ramming_damage, rebound_on, set_bonus
from featroll.systems.nth.combat.holds import Hold, hold_after_escape, hold_after_grapple, hold_in_words, trip_in_words
from featroll.systems.nth.combat.ramming import shove_in_words, shoving_range
from featroll.systems.nth.combat.wrestling import grab_in_words
from featroll.systems.nth.feats.attempt import Feat, name_of, told
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.feats.results import Effect
from featroll.systems.nth.injury.checks import first_aid_in_words, revived
from featroll.systems.nth.ranks import TYPICAL, USELESS
from featroll.systems.nth.scene.attacking import play_attack
from featroll.systems.nth.scene.defending import react
from featroll.systems.nth.scene.disarming import disarm
from featroll.systems.nth.scene.fighters import (
    IN_A_HOLD,
    NthFight,
    NthFighter,
    ground_of,
    hold_of,
    knock_down,
    let_go,
    put_in_hold,
    take_up_shift,
)
from featroll.systems.nth.scene.guarding import guard_of
from featroll.systems.nth.scene.inputs import ChargeInput, ShovingInput
from featroll.systems.nth.scene.kit import rank_for
from featroll.systems.nth.scene.moving import AREA
from featroll.systems.nth.scene.offers import further_attacks
from featroll.systems.nth.scene.plans import Plan, ramming_speed, task_for
from featroll.systems.nth.scene.rolling import blaming_input, make_feat, tell_feat, with_decision
from featroll.systems.nth.scene.states import (
    KNOCKED_OUT,
    Disarmed,
    Gripped,
    Prone,
    Set,
    Shoved,
    Snared,
)
from featroll.systems.nth.scene.suffering import add_extras, crash, harm_fields, take_injury, throw_back
from featroll.systems.nth.sheet import Condition
from featroll.systems.nth.world.weights import weigh


def roll_maneuver(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> Feat | None:
    """Roll a maneuver, such as a Grapple or a Ram, once the target has answered it. None if it was Blocked."""
    plan = decision.move.value
    task = with_decision(fight, fighter, task_for(fight, fighter, plan), decision)
    if (attack := react(fight, fighter, target, task, f"tries to {plan.action.title()} {target}", close=True)) is None:
        return None
    feat = make_feat(fight, fighter, attack, f"{plan.action} FEAT", target, decision.given(Effort))
    take_up_shift(fighter, feat, target)
    if feat.effect in (Effect.PRONE, Effect.FALL):
        knock_down(fighter)
    return feat


def play_ram(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
    judge, given, might = fight.judge, decision.given(ChargeInput), rank_for(fight, fighter, "might") or USELESS
    speed = (
        given.areas_per_page if given and given.areas_per_page is not None else ramming_speed(fight, fighter, target)
    )
    if (feat := roll_maneuver(fight, fighter, decision, target)) is None:
        return
    landing = rebound = None
    if feat.success:
        damage = ramming_damage(judge, might, speed, "option")
        landing = land(judge, feat, target.sheet, damage, guard_of(fight, target))
        if stopped := landing.injury.wound.absorbed:
            rebound = rebound_on(judge, fighter.sheet, stopped, guard_of(fight, fighter))
    outcome = ram_in_words(feat, landing, rebound)
    tell_feat(
        fight,
        "ram",
        fighter,
        feat,
        told(name_of(fighter.sheet), f"rams {target}", feat, outcome),
        target,
        **harm_fields(landing.injury if landing else None),
    )
    if rebound:
        take_injury(fight, fighter, rebound)
    if landing:
        take_injury(fight, target, landing.injury)
        add_extras(fight, fighter, target, landing)


def play_grapple(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
    if (feat := roll_maneuver(fight, fighter, decision, target)) is None:
        return
    before = hold_of(fight, target)[0]
    hold = hold_after_grapple(before, feat)
    if hold is not before:
        put_in_hold(target, hold, fighter)
    name = name_of(target.sheet)
    tell_feat(
        fight,
        "grapple",
        fighter,
        feat,
        told(name_of(fighter.sheet), f"tries to grapple {name}", feat, hold_in_words(name, hold)),
        target,
        states=[IN_A_HOLD.get(hold) if hold is not before else None],
    )
    if hold is Hold.FULL:
        target.lose(Set)
        let_go(fight, target)
    if feat.effect is Effect.DAMAGE:
        question = f"{fighter} may also attack {name}. Do they?"
        free = fight.ask(fighter, PromptKind.CHOICE, question, further_attacks(fight, fighter, target))
        if attack := free.move.value.attack:
            play_attack(fight, fighter, free, attack, target)


def play_trip(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
    if feat := roll_maneuver(fight, fighter, decision, target):
        if feat.success:
            knock_down(target)
        name = name_of(target.sheet)
        tell_feat(
            fight,
            "trip",
            fighter,
            feat,
            told(name_of(fighter.sheet), f"tries to Trip {name}", feat, trip_in_words(name, feat)),
            target,
            states=[Prone] * feat.success,
        )


def play_grab(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
    if feat := roll_maneuver(fight, fighter, decision, target):
        if feat.success:
            disarm(fight, fighter, target, feat.effect)
        does = f"tries to Grab a weapon from {target}"
        tell_feat(
            fight,
            "grab",
            fighter,
            feat,
            told(name_of(fighter.sheet), does, feat, grab_in_words(feat)),
            target,
            states=[Disarmed] * feat.success,
        )


def play_shove(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
    name, reach = name_of(target.sheet), reach_of_shove(fight, fighter, decision, target)
    if feat := roll_maneuver(fight, fighter, decision, target):
        areas = reach if feat.success else 0
        far = MOST_METERS / AREA if areas is None else areas
        knock, outcome = throw_back(fight, target, fighter, far), shove_in_words(name, areas)
        if knock.meters and fight.position.mapped:
            outcome = f"{name} goes {ground_of(fight).unit.words(knock.meters)}"
        summary, meters = told(name_of(fighter.sheet), f"tries to shove {name}", feat, outcome), round(knock.meters, 4)
        tell_feat(
            fight, "shove", fighter, feat, summary, target, states=[Shoved] * (areas != 0), distance=meters or None
        )
        if areas != 0:
            target.gain(Shoved())
            target.lose(Set)
            put_in_hold(target, Hold.NONE, None)
            let_go(fight, target)
            crash(fight, target, knock, far)


def reach_of_shove(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> int | None:
    judge, given = fight.judge, decision.given(ShovingInput) or ShovingInput()
    if not (given.weight or given.weight_rank):
        judge.note("No weight is given for {}, so it is Typical.", target.name)
    with blaming_input():
        at_most_one(weight=given.weight, weightRank=given.weight_rank)
        weight = weigh(judge, given.weight) if given.weight else given.weight_rank or TYPICAL
        held = hold_of(fight, target)[1] is fighter
        return shoving_range(judge, rank_for(fight, fighter, "might") or USELESS, weight, held=held)


def play_set(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
    fighter.gain(Set(panels := fighter.get(Set, target).panels + 1, target.id))
    fight.tell(
        "set",
        fighter,
        "{} Sets, for {:+}CS to hit {}.",
        fighter,
        set_bonus(fight.judge, panels),
        target,
        target=target,
        states=[Set],
    )


def _own_feat(
    fight: NthFight, fighter: NthFighter, decision: Decision[Plan], purpose: str, foe: NthFighter | None
) -> Feat:
    task = with_decision(fight, fighter, task_for(fight, fighter, decision.move.value), decision)
    return make_feat(fight, fighter, task, purpose, foe, decision.given(Effort))


def play_escape(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> None:
    feat = _own_feat(fight, fighter, decision, "escape FEAT", hold_of(fight, fighter)[1])
    (before, holder), name = hold_of(fight, fighter), name_of(fighter.sheet)
    fighter.lose(Gripped)
    if snare := fighter.state(Snared):  # once it gives at all, it has broken
        hold = Hold.NONE if feat.success else Hold.FULL
        fighter.lose(*[Snared] * feat.success)
    else:
        put_in_hold(fighter, hold := hold_after_escape(before, feat), holder)
    take_up_shift(fighter, feat)
    does = f"struggles against {name_of(holder.sheet) if holder else 'the snare' if snare else 'a hold'}"
    tell_feat(
        fight,
        "escape",
        fighter,
        feat,
        told(name, does, feat, "It holds" if snare and not feat.success else hold_in_words(name, hold)),
        holder,
    )


def play_first_aid(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], patient: NthFighter) -> None:
    feat = _own_feat(fight, fighter, decision, "First Aid FEAT", None)
    if feat.success and fight.over:  # nobody gets back up once the fight is decided
        patient.sheet = patient.sheet.with_conditions(lost=(Condition.DYING,))
    elif feat.success:
        patient.sheet = revived(patient.sheet)
        patient.lose(*KNOCKED_OUT.values())
    tell_feat(fight, "firstAid", fighter, feat, first_aid_in_words(fighter.sheet, patient.sheet, feat), patient)
