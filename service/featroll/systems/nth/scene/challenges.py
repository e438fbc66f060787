"""The actions that are not attacks: a FEAT that is left to the Judge, Creating an Advantage, and Overcoming one."""

from collections.abc import Iterator
from math import dist

from featroll.core.text import one_line
from featroll.scenes.points import Point
from featroll.scenes.prompts import Decision, Move
from featroll.scenes.scenery import Hazard
from featroll.systems.nth.feats.abilities import usual_ability
from featroll.systems.nth.feats.attempt import Feat, name_of, told
from featroll.systems.nth.feats.challenges import advantage_from, advantage_in_words, dispels
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.feats.inputs import stated_intensity
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.ranks import TYPICAL, rank_of
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, attribute
from featroll.systems.nth.scene.inputs import ChallengeInput, ObstacleInput
from featroll.systems.nth.scene.kit import rank_for
from featroll.systems.nth.scene.moving import AREA
from featroll.systems.nth.scene.plans import Plan, rolled
from featroll.systems.nth.scene.rolling import Task, blaming_input, make_feat, task_of, tell_feat, with_decision
from featroll.systems.nth.scene.states import Advantage, FoesInvokes, FreeInvokes, Past, PastHazard
from featroll.systems.nth.scene.things import hazard_rank
from featroll.systems.nth.sheet import Attributes


def feat_move(ability: str = "endurance") -> Move[Plan]:
    """Every combatant has Endurance, so the option can be played with no input."""
    label = f"Make a FEAT for the Judge to rule on ({ability.title()}, unless another ability or a power is named)"
    return Move("feat", label, "feat", Plan("feat", None, ability, TYPICAL), shifts=True, takes=ChallengeInput)


def challenges(fight: NthFight, fighter: NthFighter, foes: list[NthFighter]) -> Iterator[Move[Plan]]:
    if foes and attribute(fighter, rolls := usual_ability(fight.judge, "advantage")):
        plan, label = Plan("advantage", None, rolls, TYPICAL), f"Create an Advantage, with {rolls.title()}"
        yield rolled(fight, fighter, plan, "advantage", label, ChallengeInput)
    for foe in foes:
        if (made := foe.state(Advantage)) and attribute(fighter, rolls := usual_ability(fight.judge, "overcome")):
            plan = Plan("overcome", foe, rolls, rank_of(made.intensity))
            label = f"Overcome {foe}'s Advantage, with {rolls.title()}"
            yield rolled(fight, fighter, plan, f"overcome:{foe.id}", label, ObstacleInput)


def obstacles(fight: NthFight, fighter: NthFighter) -> Iterator[Move[Plan]]:
    """A hazard is a Scene Distinction, as a mob is. It can be Overcome from inside, or from an Area outside."""
    near = [each for each in fight.position.hazards if _is_near(fight, each, fighter.at)]
    if near and attribute(fighter, rolls := usual_ability(fight.judge, "overcome")):
        for hazard in near[:2]:
            plan = Plan("overcome", None, rolls, hazard_rank(fight, hazard.intensity), thing=hazard.id)
            label = f"Overcome {hazard}, with {rolls.title()}. Red ends it"
            yield rolled(fight, fighter, plan, f"overcome:{hazard.id}", label, ObstacleInput)


def _is_near(fight: NthFight, hazard: Hazard, spot: Point) -> bool:
    return not fight.position.mapped or dist(hazard.at.point, spot) <= hazard.radius + AREA


def challenge_task(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> Task:
    """The FEAT as its further input leaves it. Whatever that Invokes is paid for."""
    plan, stated, name = decision.move.value, decision.given(ChallengeInput), _ability(decision)
    with blaming_input():
        power = fighter.sheet.power(name)
        pushed = rank_for(fight, fighter, name.lower()) if name.lower() in Attributes.model_fields else None
        rank = pushed or fighter.sheet.ability(name)
        intensity = stated_intensity(fight.judge, stated) if stated else plan.intensity
    action = None if plan.action == "feat" else Action.GENERAL
    return with_decision(fight, fighter, task_of(fight, fighter, rank, intensity, action, power=power), decision)


def _ability(decision: Decision[Plan]) -> str:
    given = decision.given(ObstacleInput)
    return (given and given.ability) or decision.move.value.rolls or ""


def roll_challenge(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], purpose: str) -> Feat:
    task = challenge_task(fight, fighter, decision)
    return make_feat(fight, fighter, task, purpose, decision.move.value.target, decision.given(Effort))


def play_feat(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> None:
    name = _ability(decision)
    with blaming_input():
        power = fighter.sheet.power(name)
    feat = roll_challenge(fight, fighter, decision, "FEAT")
    does = f"makes a FEAT with {one_line(power.name, 40) if power else name.title()}"
    outcome = f"{'A success' if feat.success else 'A failure'}, and the Judge says what comes of it"
    line = told(name_of(fighter.sheet), does, feat, outcome)
    tell_feat(fight, "feat", fighter, feat, line, power=power.name if power else None)


def create_advantage(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> None:
    """Each combatant keeps one Advantage, so a new one replaces the last."""
    feat = roll_challenge(fight, fighter, decision, "Create an Advantage FEAT")
    made = advantage_from(fight.judge, feat)
    if made.created:
        _dispel(fight, fighter)
        fighter.gain(Advantage(feat.intensity.number or 0))
        if made.free_invokes:
            fighter.gain(FreeInvokes(made.free_invokes))
        if made.opposing_free_invokes:
            fighter.gain(FoesInvokes(made.opposing_free_invokes))
    line = told(name_of(fighter.sheet), "tries to Create an Advantage", feat, advantage_in_words(made))
    tell_feat(fight, "advantage", fighter, feat, line, states=[Advantage] * made.created)


def overcome_advantage(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], maker: NthFighter) -> None:
    feat = roll_challenge(fight, fighter, decision, "Overcome FEAT")
    outcome = "They are stopped"
    if dispels(feat):
        _dispel(fight, maker)
        outcome = "It is gone for good"
    elif feat.success:
        fighter.gain(Past(maker.id))
        outcome = "They get past, and it can no longer be Invoked against them"
    line = told(name_of(fighter.sheet), f"tries to Overcome {maker}'s Advantage", feat, outcome)
    tell_feat(fight, "overcome", fighter, feat, line, maker)


def overcome_hazard(fight: NthFight, fighter: NthFighter, decision: Decision[Plan]) -> None:
    hazard = next(each for each in fight.position.hazards if each.id == decision.move.value.thing)
    feat = roll_challenge(fight, fighter, decision, "Overcome FEAT")
    outcome = "They are stopped"
    if dispels(feat):
        fight.position.hazards = tuple(each for each in fight.position.hazards if each.id != hazard.id)
        outcome = "That is the end of it"
    elif feat.success:
        fighter.gain(PastHazard(last_round=fight.round))
        outcome = "They hold it off for this Page"
    tell_feat(
        fight, "overcome", fighter, feat, told(name_of(fighter.sheet), f"tries to Overcome {hazard}", feat, outcome)
    )


def _dispel(fight: NthFight, maker: NthFighter) -> None:
    maker.lose(Advantage, FreeInvokes, FoesInvokes)
    for each in fight.fighters:
        each.lose(Past, other=maker)
