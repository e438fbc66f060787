"""What the Storyteller may add to an attack."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from featroll.core.errors import FeatrollError
from featroll.core.model import Model
from featroll.systems.aberrant.charts import BodyPart, Concealment, Range
from featroll.systems.aberrant.combat.declaration import Attack, Stance, check_declaration
from featroll.systems.aberrant.dice import SIDES, TARGET
from featroll.systems.aberrant.effort import Effort, lowest_again
from featroll.systems.aberrant.sheet import Dots


class Circumstances(Model):
    """Those of any attack. Each means what it does in `aberrant.attack`."""

    specified_target: BodyPart | None = None
    concealment: Concealment | None = None
    offhand: bool = False
    again: Annotated[int, Field(ge=TARGET, le=SIDES)] = SIDES
    no_again: bool = False
    rote: bool = False


class RangedCircumstances(Circumstances):
    """Those of a shot or a throw."""

    range: Range | None = None
    attacker_concealment: Concealment | None = None
    combatants_avoided: Dots = 0


def in_circumstances(attack: Attack, stance: Stance, given: Circumstances, shift: int) -> tuple[Attack, Stance]:
    try:
        effort = Effort(shift, again=lowest_again(given.again, given.no_again), rote=given.rote)
        attack = replace(attack, effort=effort, specified_target=given.specified_target, offhand=given.offhand)
        if isinstance(given, RangedCircumstances):
            hidden, avoided = given.attacker_concealment, given.combatants_avoided
            attack = replace(
                attack, range=given.range or attack.range, attacker_concealment=hidden, combatants_avoided=avoided
            )
        stance = replace(stance, concealment=given.concealment or stance.concealment)
        check_declaration(attack, stance)
    except FeatrollError as error:
        raise error.under("input") from None
    return attack, stance
