"""A combatant's action."""

from collections.abc import Iterator
from typing import Any

from featroll.core.text import counted
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter, Turn
from featroll.scenes.prompts import Move, PromptKind
from featroll.systems.aberrant.charts import modifier
from featroll.systems.aberrant.scene.attacking import play_attack
from featroll.systems.aberrant.scene.kit import kit_of
from featroll.systems.aberrant.scene.offers import every_attack, suggested_attack
from featroll.systems.aberrant.scene.states import stance_of
from featroll.systems.aberrant.sheet import Sheet

_PASS = Move("pass", "Do nothing", "pass", None)


def take_action(fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
    if fighter.sheet.incapacitated or not fight.foes(fighter):
        return
    if fighter.state("DODGING"):  # it took their action
        return
    if fighter.state("IMMOBILIZED"):
        fight.tell("pass", fighter, f"{fighter.name} is immobilized, and cannot act.")
        return
    decision = fight.ask(fighter, PromptKind.ACTION, f"What does {fighter.name} do?", _moves(fight, fighter))
    action, other = decision.move.action, decision.move.target
    if action == "yield":
        _yield(fight, fighter, other)
        return
    aimed = max(fighter.amount("AIMING", other), 0)
    if action == "attack" and other:
        play_attack(fight, fighter, other, decision.move.value, decision)
    fighter.lose("AIMING")
    if action == "aim" and other:
        fighter.gain("AIMING", aimed + 1, other=other)
        fight.tell(
            "aim", fighter, f"{fighter.name} has aimed at {other.name} for {counted(aimed + 1, 'turn')}.", target=other
        )
    elif action == "dodge":
        fighter.gain("DODGING")
        fight.tell("dodge", fighter, f"{fighter.name} dodges for the rest of the turn.")
    elif action == "stand":
        fighter.lose("PRONE")
        fight.tell("stand", fighter, f"{fighter.name} stands up.")
    elif action == "pass":
        fight.tell("pass", fighter, f"{fighter.name} does nothing.")


def _moves(fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Iterator[Move[Any]]:
    foes = fight.foes(fighter)
    yield suggested_attack(fight, fighter, foes) or _PASS
    yield from every_attack(fight, fighter, foes)
    if any(not means.attack.kind.melee for means in kit_of(fight, fighter).means):
        each_turn, most = modifier(fight.reckoner, "aimingPerTurn"), modifier(fight.reckoner, "aimingMost")
        for foe in foes:
            if each_turn > 0 and fighter.amount("AIMING", foe) * each_turn < most:
                yield Move(f"aim:{foe.id}", f"Aim at {foe.name}", "aim", None, foe)
    later = [each for turn in fight.turns_to_come if not (each := fight.fighter(turn.combatant)).sheet.incapacitated]
    if not stance_of(fighter).state and any(each.side != fighter.side for each in later):
        yield Move("dodge", "Dodge for the rest of the turn", "dodge", None)
    if fighter.state("PRONE"):
        yield Move("stand", "Stand up", "stand", None)
    if not fighter.state("YIELDED"):  # or two could wait for each other without end
        for each in later:
            yield Move(f"yield:{each.id}", f"Wait until after {each.name}", "yield", None, each)
    yield Move("hold", "Wait, and go first in the next turn", "yield", None)
    yield _PASS


def _yield(fight: Fight[Sheet], fighter: Fighter[Sheet], other: Fighter[Sheet] | None) -> None:
    if other is None:
        fighter.gain("HOLDING")
        fight.tell("yield", fighter, f"{fighter.name} waits, and will go first in the next turn.")
        return
    turns = list(fight.turns_to_come)
    position = [turn.combatant for turn in turns].index(other.id)
    turns.insert(position + 1, Turn(fighter.id, turns[position].number))
    fight.turns_to_come = turns
    fighter.gain("YIELDED")
    fight.tell("yield", fighter, f"{fighter.name} waits until after {other.name}.", target=other)
