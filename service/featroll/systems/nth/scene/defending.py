"""Dodging, Blocking and Catching, on one's own Panel or in answer to an attack."""

from collections.abc import Iterator
from math import dist
from typing import Any

from featroll.scenes.fighters import Cover
from featroll.scenes.ground.impacts import nearest_things
from featroll.scenes.ground.moving import put
from featroll.scenes.points import Point
from featroll.scenes.prompts import ATTACK_FAILS, Decision, Move, PromptKind
from featroll.systems.nth.combat.defense import block_in_words, catch_in_words, dive_shift, dodge_in_words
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
    knock_down,
    let_go,
    ruled,
    shifts_against,
)
from featroll.systems.nth.scene.kit import rank_for
from featroll.systems.nth.scene.moving import YARD, field_figure, pace_of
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
    Prone,
    Set,
    Snared,
)
from featroll.systems.nth.sheet import TalentUse


def dodge_task(fight: NthFight, fighter: NthFighter, against: Rank) -> Task | None:
    rank = rank_for(fight, fighter, usual_ability(fight.judge, "dodge"), "dodge")
    return task_of(fight, fighter, rank, against, Action.DODGE, use=TalentUse.DODGE) if rank else None


def block_rank(fight: NthFight, fighter: NthFighter) -> Rank | None:
    return rank_for(fight, fighter, usual_ability(fight.judge, "block"), "block")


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
    if not (target.auto or target.bystander) and can_move(target):
        question = f"{attacker} {does}. How does {target} defend?"
        moves = _reactions(fight, attacker, target, attack, close, catch_intensity)
        decision = fight.ask(target, PromptKind.REACTION, question, moves)
        if decision.move.action == "hipshot":
            was_at, side = target.at, fight.side_of(attacker)
            _shoot_first(fight, target, attacker)
            is_stopped = not (can_act(attacker) and target.present) or fight.side_of(attacker) != side
            if is_stopped or (close and (attacker.has(*DRIVEN_OFF, Held, Snared) or target.at != was_at)):
                fight.tell("lapse", attacker, "{}'s attack comes to nothing.", attacker, target=target)
                return None
        elif task := decision.move.value:
            if not target.state(Blocking):
                _spend_panel(fight, target)
            if decision.move.action == "dive":
                _dive(fight, target, task, decision, attacker)
            elif task.action is Action.DODGE:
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
    yield Move("pass", "Take no special defense", "pass", None, chance=round(missed, 2), chance_of=ATTACK_FAILS)
    if not can_move(target):
        return
    blocking = target.state(Blocking)
    free = not (blocking or target.state(Dodging) or target.state(PanelSpent))
    if free and (task := dodge_task(fight, target, attack.actor.rank)):
        label = "Dodge, giving up their next Panel"
        yield _defense(fight, "dodge", label, task)
    if free and not close and (dive := _dive_behind(fight, target, attack.actor.rank)):
        yield dive
    if free and (places := _places_behind(fight, target)):
        label = f"Hipshot: take their Panel first, at {-places * figure_of(fight.judge, 'hipshot'):+}CS"
        yield Move("hipshot", label, "hipshot", None)
    if any(each is not attacker for each in held_by(fight, target)):
        return  # their limbs are in use
    if close and (free or blocking) and (rank := block_rank(fight, target)):
        earned = [(target.get(Blocking).shift, "An earlier Block")]
        task = task_of(fight, target, rank, attack.actor.rank, Action.BLOCK, earned, TalentUse.BLOCK)
        label = "Block" if blocking else "Block, giving up their next Panel"
        yield _defense(fight, "block", label, task)
    if catch_intensity and free and (rank := attribute(target, usual_ability(fight.judge, "catch"))):
        task = task_of(fight, target, rank, catch_intensity, Action.CATCH, use=TalentUse.CATCH)
        label = "Catch it, giving up their next Panel"
        yield _defense(fight, "catch", label, task)


def _defense(fight: NthFight, action: str, label: str, task: Task) -> Move[Task | None]:
    # The chance is that of its own FEAT. An attack may still hit after a Dodge, or miss after a failed Catch.
    chance = odds_of(fight, task).success
    return Move(
        action, label, action, task, None, chance, True, Effort, chance_of=f"that the {action.title()} succeeds"
    )


def _spend_panel(fight: NthFight, fighter: NthFighter) -> None:
    fighter.gain(PanelSpent())
    fighter.gain(Defended(fighter.get(Defended).times + 1, last_round=fight.round))
    fighter.lose(Set)


def _dive_behind(fight: NthFight, fighter: NthFighter, against: Rank) -> Move[Task | None] | None:
    thing = next(iter(nearest_things(fight, fighter)), None)
    if thing is None or fighter.cover is Cover.FULL:
        return None
    spot = thing.at.point if thing.at and fight.position.mapped else None
    return _dive_to(fight, fighter, against, spot, f"behind {thing}", thing.id)


def _dive_to(
    fight: NthFight, fighter: NthFighter, against: Rank, spot: Point | None, where: str, thing: str | None = None
) -> Move[Task | None] | None:
    """A Dive for Cover is a Dodge with a move, which the distance makes harder."""
    yards = round(dist(fighter.at, spot) / YARD, 1) if spot else field_figure(fight, "dive-yards")
    task, pace = dodge_task(fight, fighter, against), pace_of(fight, fighter)
    if task is None or yards * YARD > max(pace.run, pace.fly):
        return None
    task = task.shifted(dive_shift(fight.judge, yards))
    if not (chance := odds_of(fight, task).success):
        return None
    label, to = f"Dive {where}, giving up their next Panel", spot or fighter.at.at_height(0)
    return Move("dive", label, "dive", task, None, chance, True, Effort, to=to, thing=thing, chance_of="to get there")


def _dive(fight: NthFight, fighter: NthFighter, task: Task, decision: Decision[Any], foe: NthFighter) -> bool:
    move, task = decision.move, with_decision(fight, fighter, task, decision)
    feat = make_feat(fight, fighter, task, "Dive for Cover FEAT", foe, decision.given(Effort))
    fighter.gain(Dodging(shift_of(feat)))
    if feat.success and move.to:
        put(fighter, move.to)
        let_go(fight, fighter)
        if any(thing.id == move.thing for thing in fight.position.things):
            fighter.cover, fighter.behind = Cover.FULL, move.thing
    prone = knock_down(fighter)
    outcome = ("They get there" if feat.success else "They fall short") + ", and land prone" * prone
    line = told(name_of(fighter.sheet), f"dives for cover from {foe}'s attack", feat, outcome)
    tell_feat(fight, "dive", fighter, feat, line, foe, states=[Dodging, *[Prone] * prone])
    return feat.success


def dives_clear(
    fight: NthFight, attacker: NthFighter, target: NthFighter, zone: str, against: Rank, radius: float
) -> bool:
    """On a map, let a player Dive out of a Zone, and say whether they did."""

    def moves() -> Iterator[Move[Task | None]]:
        yield Move("pass", "Take no special defense", "pass", None)
        edge = target.at.away_from(attacker.at, radius - dist(target.at, attacker.at) + YARD)
        is_free = can_move(target) and not target.has(Blocking, Dodging, PanelSpent)
        if is_free and (dive := _dive_to(fight, target, against, edge, "out of the Zone")):
            yield dive

    if target.auto or target.bystander or not fight.position.mapped:
        return False
    decision = fight.ask(target, PromptKind.REACTION, f"{target} is in {zone}. How does {target} defend?", moves())
    if (task := decision.move.value) is None:
        return False
    _spend_panel(fight, target)
    return _dive(fight, target, task, decision, attacker)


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
    fighter.momentum, fighter.moved = fighter.moved, 0.0
    fighter.gain(ActedEarly(last_round=fight.round))
    fighter.gain(NextFeat(fighter.get(NextFeat).shift + shift))
    ruled(fight).rules.take_turn(fight, fighter)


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
