"""Playing the option that a fighter has chosen for their Panel."""

from collections.abc import Callable

from featroll.core.text import counted
from featroll.mechanics.powers.model import Mode
from featroll.scenes.fighters import Fighter
from featroll.scenes.ground.turns import ask_action
from featroll.scenes.prompts import Decision
from featroll.systems.nth.drama.points import point_cost, with_drama_points
from featroll.systems.nth.drama.pushing import push_in_words, pushed_by
from featroll.systems.nth.feats.attempt import name_of, told
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.feats.universal import Color
from featroll.systems.nth.powers.table import power_figure
from featroll.systems.nth.ranks import rank_of
from featroll.systems.nth.scene.attacking import before_the_roll, play_attack, play_zone
from featroll.systems.nth.scene.breaking import play_break
from featroll.systems.nth.scene.challenges import (
    challenge_task,
    create_advantage,
    overcome_advantage,
    overcome_hazard,
    play_feat,
)
from featroll.systems.nth.scene.defending import roll_dodge
from featroll.systems.nth.scene.disarming import pick_up, ready
from featroll.systems.nth.scene.fighters import (
    NthFight,
    NthFighter,
    can_act,
    ground_of,
    let_go,
)
from featroll.systems.nth.scene.kit import kit_of
from featroll.systems.nth.scene.maneuvers import (
    play_escape,
    play_first_aid,
    play_grab,
    play_grapple,
    play_ram,
    play_set,
    play_shove,
    play_trip,
    reach_of_shove,
)
from featroll.systems.nth.scene.offers import further_attacks, offers, pushed_actions
from featroll.systems.nth.scene.plans import CONTESTS, PASS, Plan, task_for
from featroll.systems.nth.scene.rolling import make_feat, task_of, tell_feat, with_decision
from featroll.systems.nth.scene.states import (
    PUSHED,
    Acted,
    Blocking,
    NextFeat,
    Phased,
    Prone,
    Set,
)
from featroll.systems.nth.scene.using import heal, phase, restore_field, shield, try_stunt


def take_panel(fight: NthFight, fighter: NthFighter) -> None:
    question = f"What does {fighter} do?" if fight.narrated else ""
    decision = ask_action(ground_of(fight), fighter, question, lambda: offers(fight, fighter))
    if decision is None:
        return
    plan = decision.move.value
    if plan.action == "pass":
        if not (fight.over or fighter.moved):
            fight.tell("pass", fighter, "{} does nothing.", fighter)
    elif plan.action == "stunt":
        if try_stunt(fight, fighter) and can_act(fighter):
            take_panel(fight, fighter)
    elif plan.action == "push" and plan.rolls:
        _push_and_act(fight, fighter, plan.rolls)
    else:
        _act(fight, fighter, decision)
        if plan.action == "attack" and fighter.sheet.powers:
            _extra_attacks(fight, fighter)


def _extra_attacks(fight: NthFight, fighter: NthFighter) -> None:
    judge, power = fight.judge, kit_of(fight, fighter).powers.modes.get(Mode.EXTRA_ATTACKS)
    if power is None or next(further_attacks(fight, fighter)) is PASS:
        return
    task = task_of(fight, fighter, power.rank, rank_of(power_figure(judge, "extra-attacks-intensity")), Action.GENERAL)
    feat = make_feat(fight, fighter, task, "FEAT for Extra Attacks")
    count = feat.success + (feat.color is Color.RED)
    outcome = f"They get {counted(count, 'more attack')}" if count else "There is no time"
    tell_feat(
        fight,
        "extraAttacks",
        fighter,
        feat,
        told(name_of(fighter.sheet), "tries to attack again", feat, outcome),
        power=power.power.name,
    )
    for _ in range(count):
        fighter.gain(NextFeat(-power_figure(judge, "extra-attack")))
        question = f"{fighter} may attack again. What do they do?"
        decision = ask_action(ground_of(fight), fighter, question, lambda: further_attacks(fight, fighter), roams=False)
        if decision is None or decision.move is PASS:
            fighter.lose(NextFeat)
            return
        _act(fight, fighter, decision)


def _give_up_for(fight: NthFight, fighter: NthFighter, plan: Plan) -> None:
    """Using their limbs on anyone else ends a hold, and anything but Setting or attacking that target ends a Set."""
    attack = plan.attack
    if attack and isinstance(attack.missile, Fighter):
        let_go(fight, fighter, keeping=attack.missile)
    elif not attack or attack.weapon.needs_limbs:
        on_the_target = plan.action in ("attack", "grapple", "set", "trip", "grab", "shove")
        let_go(fight, fighter, keeping=plan.target if on_the_target else None)
    if fighter.states:
        if not ((attack or plan.action == "set") and fighter.state(Set, plan.target)):
            fighter.lose(Set)
        if attack.weapon.harm.passes_through if attack else plan.action in CONTESTS:
            fighter.lose(Phased)


def _act(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> None:
    plan = decision.move.value
    attack = plan.attack
    _give_up_for(fight, fighter, plan)
    fighter.gain(Acted(last_round=fight.round))
    if attack and plan.action == "break":
        play_break(fight, fighter, decision, attack)
    elif attack and plan.target:
        (play_zone if attack.weapon.is_zone else play_attack)(fight, fighter, decision, attack, plan.target)
    elif plan.target and plan.action in _ON_A_TARGET:
        _ON_A_TARGET[plan.action](fight, fighter, decision, plan.target)
    elif plan.action in _ALONE:
        _ALONE[plan.action](fight, fighter, decision)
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
    decision = ask_action(
        ground_of(fight), fighter, question, lambda: pushed_actions(fight, fighter, name), roams=False
    )
    if decision is None or decision.move is PASS:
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
    if plan.attack and plan.target and not plan.attack.weapon.is_zone:
        before_the_roll(fight, fighter, decision, plan.attack, plan.target)
    elif plan.action == "feat":
        challenge_task(fight, fighter, decision)
    else:
        with_decision(fight, fighter, task_for(fight, fighter, plan), decision)
    if plan.action == "shove" and plan.target:
        reach_of_shove(fight, fighter, decision, plan.target)
    fight.judge.takes_notes = takes_notes
    reserved = max((sheet.drama_points or 0) - (fighter.sheet.drama_points or 0), 0)
    if not reserved:
        fighter.sheet = sheet
    return reserved


_ALONE: dict[str, Callable[[NthFight, NthFighter, Decision[Plan]], None]] = {
    "feat": play_feat,
    "advantage": create_advantage,
    "overcome": overcome_hazard,
    "escape": play_escape,
    "field": restore_field,
    "phase": phase,
}
_ON_A_TARGET: dict[str, Callable[[NthFight, NthFighter, Decision[Plan], NthFighter], None]] = {
    "grapple": play_grapple,
    "trip": play_trip,
    "ram": play_ram,
    "grab": play_grab,
    "shove": play_shove,
    "set": play_set,
    "overcome": overcome_advantage,
    "firstAid": play_first_aid,
    "shield": shield,
    "heal": heal,
}
