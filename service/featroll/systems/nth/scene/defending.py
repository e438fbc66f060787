"""Dodging, Blocking and Catching, on one's own Panel or in answer to an attack."""

from collections.abc import Iterator
from typing import Any, cast

from featroll.scenes.prompts import Decision, Move, PromptKind
from featroll.scenes.rules import RuledFight
from featroll.systems.nth.combat.defense import block_in_words, catch_in_words, dodge_in_words
from featroll.systems.nth.feats.abilities import usual_ability
from featroll.systems.nth.feats.attempt import Feat, name_of, shift_of, told
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.feats.results import Action, Effect
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.ranks import Rank
from featroll.systems.nth.scene.fighters import (
    NthFight,
    NthFighter,
    attribute,
    can_act,
    can_move,
    held_by,
    shifts_against,
)
from featroll.systems.nth.scene.rolling import Task, make_feat, odds_of, task_of, tell_feat, with_decision
from featroll.systems.nth.scene.states import (
    DRIVEN_OFF,
    UNTIL_THEIR_PANEL,
    ActedEarly,
    Blocking,
    Defended,
    Dodging,
    Held,
    NextFeat,
    PanelSpent,
    Set,
)
from featroll.systems.nth.sheet import Sheet, TalentUse


def dodge_task(fight: NthFight, fighter: NthFighter, against: Rank) -> Task | None:
    rank = attribute(fighter, usual_ability(fight.judge, "dodge"))
    return task_of(fight, fighter, rank, against, Action.DODGE, use=TalentUse.DODGE) if rank else None


def block_rank(fight: NthFight, fighter: NthFighter) -> Rank | None:
    return attribute(fighter, usual_ability(fight.judge, "block"))


def roll_dodge(
    fight: NthFight, fighter: NthFighter, task: Task, decision: Decision[Any], foe: NthFighter | None = None
) -> None:
    task = with_decision(fight, fighter, task, decision)
    feat = make_feat(fight, fighter, task, "Dodge FEAT", foe, decision.given(Effort))
    fighter.gain(Dodging(shift_of(feat)))
    does = f"dodges {foe}'s attack" if foe else "dodges"
    tell_feat(
        fight,
        "dodge",
        fighter,
        feat,
        told(name_of(fighter.sheet), does, feat, dodge_in_words(feat)),
        foe,
        states=[Dodging],
    )


def react(
    fight: NthFight,
    attacker: NthFighter,
    target: NthFighter,
    attack: Task,
    does: str,
    *,
    close: bool,
    catch_intensity: Rank | None = None,
) -> Task | None:
    """Let the target answer an attack. It gives the attack as it then stands, or None if it was Blocked or Caught."""
    if not target.auto and can_move(target):
        question = f"{attacker} {does}. How does {target} defend?"
        moves = _reactions(fight, attacker, target, attack, close, catch_intensity)
        decision = fight.ask(target, PromptKind.REACTION, question, moves)
        if decision.move.action == "hipshot":
            _shoot_first(fight, target, attacker)
            if not can_act(attacker) or (close and attacker.has(*DRIVEN_OFF, Held)):
                fight.tell("lapse", attacker, "{}'s attack comes to nothing.", attacker, target=target)
                return None
        elif task := decision.move.value:
            if not target.state(Blocking):
                target.gain(PanelSpent())
                target.gain(Defended(target.get(Defended).times + 1, last_round=fight.round))
                target.lose(Set)
            if task.action is Action.DODGE:
                roll_dodge(fight, target, task, decision, attacker)
            elif task.action is Action.CATCH:
                if (feat := _roll_catch(fight, target, task, decision, attacker)).success:
                    return None
                attack = attack._replace(autohit=feat.effect is Effect.AUTOHIT).shifted(
                    (shift_of(feat), "A missed Catch")
                )
            elif _roll_block(fight, target, task, decision, attacker):
                return None
            else:
                attack = attack._replace(autohit=True)
    return attack.shifted(*shifts_against(target, attacker)) if target.states else attack


def _reactions(
    fight: NthFight, attacker: NthFighter, target: NthFighter, attack: Task, close: bool, catch_intensity: Rank | None
) -> Iterator[Move[Task | None]]:
    missed = 1 - odds_of(fight, attack.shifted(*shifts_against(target, attacker))).success
    yield Move("pass", "Take no special defense", "pass", None, chance=round(missed, 2))
    if not can_move(target):
        return
    blocking = target.state(Blocking)
    free = not (blocking or target.state(Dodging) or target.state(PanelSpent))
    if free and (task := dodge_task(fight, target, attack.actor.rank)):
        label = "Dodge, giving up their next Panel"
        yield Move("dodge", label, "dodge", task, None, odds_of(fight, task).success, True, Effort)
    if free and (places := _places_behind(fight, target)):
        label = f"Hipshot: take their Panel first, at {-places * figure_of(fight.judge, 'hipshot'):+}CS"
        yield Move("hipshot", label, "hipshot", None)
    if any(each is not attacker for each in held_by(fight, target)):
        return  # their limbs are in use
    if close and (free or blocking) and (rank := block_rank(fight, target)):
        earned = [(target.get(Blocking).shift, "An earlier Block")]
        task = task_of(fight, target, rank, attack.actor.rank, Action.BLOCK, earned, TalentUse.BLOCK)
        label = "Block" if blocking else "Block, giving up their next Panel"
        yield Move("block", label, "block", task, None, odds_of(fight, task).success, True, Effort)
    if catch_intensity and free and (rank := attribute(target, usual_ability(fight.judge, "catch"))):
        task = task_of(fight, target, rank, catch_intensity, Action.CATCH, use=TalentUse.CATCH)
        label = "Catch it, giving up their next Panel"
        yield Move("catch", label, "catch", task, None, odds_of(fight, task).success, True, Effort)


def _places_behind(fight: NthFight, fighter: NthFighter) -> int:
    """How far their Panel is behind the one in play. Zero if they have none left in this Page."""
    to_come = [] if fighter.state(ActedEarly) else [turn.combatant for turn in fight.turns_to_come]
    return to_come.index(fighter.id) + 1 if fighter.id in to_come else 0


def _shoot_first(fight: NthFight, fighter: NthFighter, attacker: NthFighter) -> None:
    """They take their Panel inside the attacker's."""
    shift = -_places_behind(fight, fighter) * figure_of(fight.judge, "hipshot")
    fight.tell(
        "hipshot", fighter, "{} Hipshots, to act before {} at {:+}CS.", fighter, attacker, shift, target=attacker
    )
    fighter.lose(*UNTIL_THEIR_PANEL)
    fighter.gain(ActedEarly(last_round=fight.round))
    fighter.gain(NextFeat(fighter.get(NextFeat).shift + shift))
    cast("RuledFight[Sheet]", fight).rules.take_turn(fight, fighter)


def _roll_catch(fight: NthFight, fighter: NthFighter, task: Task, decision: Decision[Any], foe: NthFighter) -> Feat:
    task = with_decision(fight, fighter, task, decision)
    feat = make_feat(fight, fighter, task, "Catch FEAT", foe, decision.given(Effort))
    does = f"tries to Catch {foe}'s shot"
    tell_feat(fight, "catch", fighter, feat, told(name_of(fighter.sheet), does, feat, catch_in_words(feat)), foe)
    return feat


def _roll_block(fight: NthFight, fighter: NthFighter, task: Task, decision: Decision[Any], foe: NthFighter) -> bool:
    task = with_decision(fight, fighter, task, decision)
    feat = make_feat(fight, fighter, task, "Block FEAT", foe, decision.given(Effort))
    fighter.gain(Blocking(shift_of(feat)))
    does = f"tries to Block {foe}'s attack"
    tell_feat(
        fight,
        "block",
        fighter,
        feat,
        told(name_of(fighter.sheet), does, feat, block_in_words(feat)),
        foe,
        states=[Blocking],
    )
    return feat.success
