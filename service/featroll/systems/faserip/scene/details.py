"""The further `input` that a scene's options take."""

from typing import Annotated

from pydantic import Field

from featroll.core.errors import FeatrollError
from featroll.core.model import Count, Model, Name
from featroll.mechanics.powers.damage import DamageTypeText
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.feats.talents import talent_shift
from featroll.systems.faserip.scene.combatants import Battle, Combatant
from featroll.systems.faserip.world.movement import DistanceText


class Details(Model):
    """`talents` takes the place of those that apply by themselves."""

    talents: Annotated[list[Name], Field(max_length=20)] | None = None


class BlowDetails(Details):
    """These mean what they do in `attack`, and have the names of the fields of `Attack`."""

    damage: Count | None = None
    damage_type: DamageTypeText | None = None
    armor_piercing: Count = 0
    blindsided: bool = False


class RangedDetails(BlowDetails):
    distance: DistanceText | None = None


class ChargeDetails(BlowDetails):
    areas_moved: Annotated[int, Field(ge=1, le=1000)] = 1


def talents_in(fight: Battle, details: Details | None, fighter: Combatant, action: Action | None) -> int:
    """The shift from the talents that are named, or else from those that apply to the action by themselves."""
    judge = fight.judge if details else fight.silent_judge
    try:
        return talent_shift(judge, fighter.sheet, details.talents if details else None, action)
    except FeatrollError as error:
        raise error.under("input") from None
