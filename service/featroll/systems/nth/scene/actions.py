"""Playing the option that a fighter has chosen for their Panel."""

from collections.abc import Callable

from featroll.core.errors import at_most_one
from featroll.scenes.prompts import Decision, PromptKind
from featroll.systems.nth.combat.blows import set_bonus
from featroll.systems.nth.combat.holds import Hold, hold_after_escape, hold_after_grapple, hold_in_words, trip_in_words
from featroll.systems.nth.combat.ramming import shove_in_words, shoving_range
from featroll.systems.nth.combat.wrestling import grab_in_words
from featroll.systems.nth.drama.points import point_cost, with_drama_points
from featroll.systems.nth.drama.pushing import push_in_words, pushed_by
from featroll.systems.nth.feats.attempt import Feat, name_of, told
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.feats.results import Action, Effect
from featroll.systems.nth.injury.checks import first_aid_in_words, revived
from featroll.systems.nth.ranks import TYPICAL, USELESS
from featroll.systems.nth.scene.attacking import before_the_roll, play_attack, play_ram, play_zone, roll_maneuver
from featroll.systems.nth.scene.challenges import challenge_task, create_advantage, overcome_advantage, play_feat
from featroll.systems.nth.scene.defending import roll_dodge
from featroll.systems.nth.scene.disarming import disarm, pick_up, ready
from featroll.systems.nth.scene.fighters import (
    IN_A_HOLD,
    NthFight,
    NthFighter,
    attribute,
    can_act,
    hold_of,
    let_go,
    put_in_hold,
    take_up_shift,
)
from featroll.systems.nth.scene.offers import PASS, free_attacks, offers, pushed_actions
from featroll.systems.nth.scene.plans import Plan, ShovingInput, task_for
from featroll.systems.nth.scene.rolling import blaming_input, make_feat, meters_in, task_of, tell_feat, with_decision
from featroll.systems.nth.scene.states import (
    KNOCKED_OUT,
    PUSHED,
    Acted,
    Blocking,
    Disarmed,
    Gripped,
    Prone,
    Set,
    Shoved,
)
from featroll.systems.nth.sheet import Condition
from featroll.systems.nth.world.weights import weigh


def take_panel(fight: NthFight, fighter: NthFighter) -> None:
    question = f"What does {fighter} do?" if fight.narrated else ""
    decision = fight.ask(fighter, PromptKind.ACTION, question, offers(fight, fighter))
    plan = decision.move.value
    if plan.action == "pass":
        if not fight.over:
            fight.tell("pass", fighter, "{} does nothing.", fighter)
    elif plan.action == "push" and plan.rolls:
        _push_and_act(fight, fighter, plan.rolls)
    else:
        _act(fight, fighter, decision)


def _act(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> None:
    """Using their limbs on anyone else ends a hold, and anything but Setting or attacking that target ends a Set."""
    plan = decision.move.value
    if not plan.attack or plan.attack.weapon.needs_limbs:
        on_the_target = plan.action in ("attack", "grapple", "set", "trip", "grab", "shove")
        let_go(fight, fighter, keeping=plan.target if on_the_target else None)
    if fighter.states and not ((plan.attack or plan.action == "set") and fighter.state(Set, plan.target)):
        fighter.lose(Set)
    fighter.gain(Acted(last_round=fight.round))
    if plan.attack and plan.target:
        (play_zone if plan.attack.weapon.is_zone else play_attack)(fight, fighter, decision, plan.attack, plan.target)
    elif plan.target and plan.action in _ON_A_TARGET:
        _ON_A_TARGET[plan.action](fight, fighter, decision, plan.target)
    elif plan.action == "feat":
        play_feat(fight, fighter, decision)
    elif plan.action == "advantage":
        create_advantage(fight, fighter, decision)
    elif plan.action == "escape":
        _escape(fight, fighter, decision)
    elif plan.action == "dodge":
        roll_dodge(fight, fighter, task_for(fight, fighter, plan), decision)
    elif plan.action == "block":
        fighter.gain(Blocking())
        fight.tell("block", fighter, "{} stands ready to Block.", fighter, states=[Blocking])
    elif plan.action == "ready":
        ready(fight, fighter)
    elif plan.action == "pickUp":
        pick_up(fight, fighter)
    else:
        fighter.lose(Prone)
        fight.tell("stand", fighter, "{} stands up.", fighter)


def _push_and_act(fight: NthFight, fighter: NthFighter, name: str) -> None:
    """The action is chosen first, since a Push is rolled against the intensity that the action will face."""
    question = f"What does {fighter} Push their {name.title()} for?"
    decision = fight.ask(fighter, PromptKind.ACTION, question, pushed_actions(fight, fighter, name))
    if decision.move is PASS:
        take_panel(fight, fighter)
        return
    rank = fighter.sheet.score(name)
    fighter.sheet = with_drama_points(fight.judge, fighter.sheet, -point_cost(fight.judge))
    reserved = _reserve_for(fight, fighter, decision)
    task = task_of(fight, fighter, fighter.sheet.score("endurance"), decision.move.value.intensity, Action.PUSH)
    feat = make_feat(fight, fighter, task, "Push FEAT")
    pushed, state = pushed_by(fight.judge, rank, feat), PUSHED[name]
    tell_feat(
        fight,
        "push",
        fighter,
        feat,
        told(name_of(fighter.sheet), f"Pushes {name.title()}", feat, push_in_words(rank, pushed)),
    )
    if reserved:
        fighter.sheet = with_drama_points(fight.silent_judge, fighter.sheet, reserved)
    if bonus := pushed.index - rank.index:
        fighter.gain(state(bonus))
    if can_act(fighter):
        _act(fight, fighter, decision)
    if bonus:
        fighter.gain(state(-bonus, last_round=fight.round + bonus))


def _reserve_for(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> int:
    """Refuse any fault in a Pushed action's input, and set aside the Drama Points that its Invokes will cost.

    The Push may open a prompt of its own. By then the input is saved, and a refusal would leave no way on.
    """
    if decision.input is None:
        return 0
    plan, sheet, takes_notes = decision.move.value, fighter.sheet, fight.judge.takes_notes
    fight.judge.takes_notes = False
    if plan.attack and plan.target:
        before_the_roll(fight, fighter, decision, plan.attack, plan.target)
    elif plan.action == "feat":
        challenge_task(fight, fighter, decision)
    else:
        with_decision(fight, fighter, task_for(fight, fighter, plan), decision)
    if plan.action == "shove" and plan.target:
        _shoving_range(fight, fighter, decision, plan.target)
    fight.judge.takes_notes = takes_notes
    reserved = max((sheet.drama_points or 0) - (fighter.sheet.drama_points or 0), 0)
    if not reserved:
        fighter.sheet = sheet
    return reserved


def _grapple(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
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
        told(name_of(fighter.sheet), f"grapples {name}", feat, hold_in_words(name, hold)),
        target,
        states=[IN_A_HOLD.get(hold) if hold is not before else None],
    )
    if hold is Hold.FULL:
        target.lose(Set)
        let_go(fight, target)
    if feat.effect is Effect.DAMAGE:
        question = f"{fighter} may also attack {name}. Do they?"
        free = fight.ask(fighter, PromptKind.CHOICE, question, free_attacks(fight, fighter, target))
        if attack := free.move.value.attack:
            play_attack(fight, fighter, free, attack, target)


def _trip(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
    if feat := roll_maneuver(fight, fighter, decision, target):
        if feat.success:
            target.gain(Prone())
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


def _grab(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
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


def _shove(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
    name, reach = name_of(target.sheet), _shoving_range(fight, fighter, decision, target)
    if feat := roll_maneuver(fight, fighter, decision, target):
        areas = reach if feat.success else 0
        summary = told(name_of(fighter.sheet), f"shoves {name}", feat, shove_in_words(name, areas))
        tell_feat(
            fight, "shove", fighter, feat, summary, target, states=[Shoved] * (areas != 0), distance=meters_in(areas)
        )
        if areas != 0:
            target.gain(Shoved())
            target.lose(Set)
            put_in_hold(target, Hold.NONE, None)
            let_go(fight, target)


def _shoving_range(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> int | None:
    judge, given = fight.judge, decision.given(ShovingInput) or ShovingInput()
    if not (given.weight or given.weight_rank):
        judge.note("No weight is given for {}, so it is Typical.", target.name)
    with blaming_input():
        at_most_one(weight=given.weight, weightRank=given.weight_rank)
        weight = weigh(judge, given.weight) if given.weight else given.weight_rank or TYPICAL
        held = hold_of(fight, target)[1] is fighter
        return shoving_range(judge, attribute(fighter, "might") or USELESS, weight, held=held)


def _set(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], target: NthFighter) -> None:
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


def _escape(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> None:
    feat = _own_feat(fight, fighter, decision, "escape FEAT", hold_of(fight, fighter)[1])
    (before, holder), name = hold_of(fight, fighter), name_of(fighter.sheet)
    fighter.lose(Gripped)
    put_in_hold(fighter, hold := hold_after_escape(before, feat), holder)
    take_up_shift(fighter, feat)
    does = f"struggles against {name_of(holder.sheet) if holder else 'a hold'}"
    tell_feat(fight, "escape", fighter, feat, told(name, does, feat, hold_in_words(name, hold)), holder)


def _first_aid(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], patient: NthFighter) -> None:
    feat = _own_feat(fight, fighter, decision, "First Aid FEAT", None)
    if feat.success and fight.over:  # nobody gets back up once the fight is decided
        patient.sheet = patient.sheet.with_conditions(lost=(Condition.DYING,))
    elif feat.success:
        patient.sheet = revived(patient.sheet)
        patient.lose(*KNOCKED_OUT.values())
    tell_feat(fight, "firstAid", fighter, feat, first_aid_in_words(fighter.sheet, patient.sheet, feat), patient)


_ON_A_TARGET: dict[str, Callable[[NthFight, NthFighter, Decision[Plan], NthFighter], None]] = {
    "grapple": _grapple,
    "trip": _trip,
    "ram": play_ram,
    "grab": _grab,
    "shove": _shove,
    "set": _set,
    "overcome": overcome_advantage,
    "firstAid": _first_aid,
}
