"""Actions that are no attack on a foe: breaking a thing, and a roll whose outcome is the Storyteller's."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from featroll.core.model import Model, Name
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter
from featroll.scenes.ground.impacts import a_few, damage_thing, things_at_hand
from featroll.scenes.prompts import Decision, Move
from featroll.scenes.scenery import Thing
from featroll.scenes.words import Secret, Words
from featroll.systems.aberrant.combat.declaration import Stance, Target
from featroll.systems.aberrant.combat.resolving import Plan, roll_attack
from featroll.systems.aberrant.dice import Tally, successes, throw
from featroll.systems.aberrant.effort import Effort
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.odds import at_least, mean
from featroll.systems.aberrant.pools import add_traits
from featroll.systems.aberrant.scene.ground import Street
from featroll.systems.aberrant.scene.kit import kit_of, plan_for, use_up
from featroll.systems.aberrant.scene.things import durability_of, structure_of
from featroll.systems.aberrant.sheet import Dots, Sheet


class Attempt(Model):
    """Each means what it does in `aberrant.pool`. With no `traits`, the roll is to notice something."""

    traits: Annotated[list[Name], Field(min_length=1, max_length=5)] = ["Wits", "Composure"]
    resistance: Dots = 0


FEAT: Move[Any] = Move("feat", "Roll for something else", "feat", None, shifts=True, takes=Attempt)


def attempt(fight: Fight[Sheet], fighter: Fighter[Sheet], decision: Decision[Any]) -> None:
    given, judge, nova = decision.given(Attempt) or Attempt(), fight.rolling(fighter), Nova(fighter.sheet)
    tally, effort = Tally(judge), Effort(decision.shift)
    traits = " + ".join(add_traits(judge, tally, nova, given.traits))
    effort.add_to(judge, tally, nova.wounds)
    tally.add_any("Resistance", -given.resistance)
    thrown = throw(judge, effort.pool(tally))
    line = "{} rolls {}: {}. The Storyteller says what comes of it."
    fight.tell("feat", fighter, line, fighter, traits, thrown, success=thrown.successes > 0)


def ways_to_break(street: Street, fighter: Fighter[Sheet]) -> Iterator[Move[tuple[Thing, Plan]]]:
    fight = street.fight
    blows = (each for each in kit_of(fight, fighter).means if each.attack.kind.melee)
    plans = (plan_for(fight, each.attack, each.attacker, Stance(), Target()) for each in blows)
    breakable = a_few(each for each in things_at_hand(street, fighter) if each[0].material)
    if breakable and (plan := max(filter(None, plans), key=lambda each: mean(each.pool), default=None)):
        for thing, spot in breakable:
            chance = float(at_least(plan.pool, sum(_toughness(fight, thing))))
            label = Words("Smash {}{}", thing, Secret(": {}", plan.pool))
            yield Move(f"break:{thing.id}", label, "break", (thing, plan), chance=chance, to=spot, thing=thing.id)


def _toughness(fight: Fight[Sheet], thing: Thing) -> tuple[int, int]:
    """Its Durability, and the Structure that it has left."""
    durability = durability_of(fight.silent_judge, thing.material or "")
    return durability, max(structure_of(fight.silent_judge, thing, durability) - thing.damage, 1)


def smash(fight: Fight[Sheet], fighter: Fighter[Sheet], thing: Thing, plan: Plan) -> None:
    strike, (durability, structure) = roll_attack(fight.rolling(fighter), plan), _toughness(fight, thing)
    if strike.weapon is not plan.weapon:
        use_up(fight, fighter, plan.weapon, strike.weapon)
    damage = max(strike.damage - durability, 0)
    damage_thing(fight, thing, damage, breaks=(breaks := damage >= structure))
    outcome = "It breaks" if breaks else "It is damaged, and holds" if damage else "It holds"
    line = "{} strikes {}, with {}. {}."
    fight.tell("break", fighter, line, fighter, thing, successes(strike.damage), outcome, success=breaks, damage=damage)
