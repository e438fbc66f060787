"""A combatant's action."""

from collections.abc import Iterator
from typing import Any

from featroll.core.text import counted
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter, Turn
from featroll.scenes.ground.turns import ask_action
from featroll.scenes.prompts import Decision, Move
from featroll.systems.aberrant.charts import modifier
from featroll.systems.aberrant.scene.attacking import play_attack
from featroll.systems.aberrant.scene.deeds import FEAT, attempt, smash, ways_to_break
from featroll.systems.aberrant.scene.ground import Street
from featroll.systems.aberrant.scene.kit import kit_of
from featroll.systems.aberrant.scene.offers import every_attack, suggested_attack
from featroll.systems.aberrant.scene.states import Aiming, Dodging, Holding, Immobilized, Prone, Yielded, stance_of
from featroll.systems.aberrant.sheet import Sheet

_PASS = Move("pass", "Do nothing", "pass", None)
_STAND = Move("stand", "Stand up", "stand", None)


def take_action(fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
    if fighter.sheet.incapacitated or fight.over:
        return
    if fighter.state(Dodging):  # it took their action
        return
    if fighter.state(Immobilized):
        fight.tell("pass", fighter, "{} is immobilized, and cannot act.", fighter.name)
        return
    street = Street(fight)
    decision = ask_action(street, fighter, f"What does {fighter.name} do?", lambda: _moves(street, fighter))
    if decision is None:
        if not _is_waiting(fight, fighter):
            fighter.lose(Aiming)
    elif decision.move.action == "yield":
        _yield(fight, fighter, decision.move.target)
    else:
        _play(fight, fighter, decision)


def _is_waiting(fight: Fight[Sheet], fighter: Fighter[Sheet]) -> bool:
    return any(turn.combatant == fighter.id for turn in fight.turns_to_come)


def _play(fight: Fight[Sheet], fighter: Fighter[Sheet], decision: Decision[Any]) -> None:
    action, other = decision.move.action, decision.move.target
    aimed = max(fighter.get(Aiming, other).turns, 0)
    if action in ("attack", "throw") and other:
        play_attack(fight, fighter, other, decision.move.value, decision)
    fighter.lose(Aiming)
    if action == "aim" and other:
        fighter.gain(Aiming(aimed + 1, other.id))
        fight.tell(
            "aim",
            fighter,
            "{} has aimed at {} for {}.",
            fighter.name,
            other.name,
            counted(aimed + 1, "turn"),
            target=other,
            states=[Aiming],
        )
    elif action == "dodge":
        fighter.gain(Dodging())
        fight.tell("dodge", fighter, "{} dodges for the rest of the turn.", fighter.name, states=[Dodging])
    elif action == "stand":
        fighter.lose(Prone)
        fight.tell("stand", fighter, "{} stands up.", fighter.name)
    elif action == "break":
        smash(fight, fighter, *decision.move.value)
    elif action == "feat":
        attempt(fight, fighter, decision)
    elif action == "pass":
        fight.tell("pass", fighter, "{} does nothing.", fighter.name)


def _moves(street: Street, fighter: Fighter[Sheet]) -> Iterator[Move[Any]]:
    fight = street.fight
    foes = fight.foes(fighter)
    yield suggested_attack(street, fighter, foes) or (_STAND if fighter.has(Prone) else _PASS)
    yield from every_attack(street, fighter, foes)
    yield from ways_to_break(street, fighter)
    if any(not means.attack.kind.melee for means in kit_of(fight, fighter).means):
        each_turn, most = modifier(fight.silent_judge, "aimingPerTurn"), modifier(fight.silent_judge, "aimingMost")
        for foe in foes:
            if each_turn > 0 and fighter.get(Aiming, foe).turns * each_turn < most:
                yield Move(f"aim:{foe.id}", f"Aim at {foe.name}", "aim", None, foe)
    later = [fight.fighter(turn.combatant) for turn in fight.turns_to_come]
    later = [each for each in later if fight.is_standing(each) and not each.hidden]
    if not stance_of(fighter).state and any(each.side != fighter.side for each in later):
        yield Move("dodge", "Dodge for the rest of the turn", "dodge", None)
    if fighter.state(Prone):
        yield _STAND
    if not (fighter.has(Yielded) or fighter.moved):  # or two could wait for each other without end
        for each in later:
            yield Move(f"yield:{each.id}", f"Wait until after {each.name}", "yield", None, each)
    yield Move("hold", "Wait, and go first in the next turn", "yield", None)
    yield FEAT
    yield _PASS


def _yield(fight: Fight[Sheet], fighter: Fighter[Sheet], other: Fighter[Sheet] | None) -> None:
    if other is None:
        fighter.gain(Holding())
        fight.tell("yield", fighter, "{} waits, and will go first in the next turn.", fighter.name, states=[Holding])
        return
    turns = list(fight.turns_to_come)
    position = [turn.combatant for turn in turns].index(other.id)
    turns.insert(position + 1, Turn(fighter.id, turns[position].number))
    fight.turns_to_come = turns
    fighter.gain(Yielded())
    fight.tell("yield", fighter, "{} waits until after {}.", fighter.name, other.name, target=other, states=[Yielded])
