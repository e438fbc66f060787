"""The further input that each option takes."""

from typing import Annotated

from pydantic import Field

from featroll.core.model import Count, Model, Name
from featroll.mechanics.quantities import WeightText
from featroll.systems.nth.combat.aiming import Ranging
from featroll.systems.nth.feats.attempt import Tally
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.feats.inputs import Against
from featroll.systems.nth.ranks import RankText
from featroll.systems.nth.world.movement import Speed

Others = Annotated[list[Name], Field(max_length=99)]


class CloseInput(Effort):
    """Further input for an attack."""

    also: Others = []
    """The ids of others to split the attack among. Both its aim and its damage are shared out."""
    pull: Tally = 0
    """Ranks by which to pull the punch."""
    cover_body: RankText | None = None
    """The Body or material strength of any cover that the target is behind."""
    cover_health: Count | None = None
    """The Health that the cover has left."""


class RangedInput(Ranging, CloseInput):
    """Further input for an attack that is aimed with Shoot."""


class ZoneInput(Model):
    """Further input for an attack over a Zone."""

    also: Annotated[list[Name], Field(max_length=100)] = []
    """The ids of any others who are in the Zone."""


class ChargeInput(Effort):
    """Further input for a Ram."""

    areas_per_page: Speed | None = None
    """The attacker's speed. Without it, the Areas that they cover on a map, or else one Page from a standing start."""


class ShovingInput(Effort):
    """Further input for a Shove. With neither field, the target is of Typical weight."""

    weight: WeightText | None = None
    """What the target weighs, with its unit."""
    weight_rank: RankText | None = None
    """The target's weight as a rank, in place of `weight`."""


class ObstacleInput(Effort):
    """Further input for an Overcome."""

    ability: Name | None = None
    """The attribute or power to roll, in place of the one that the option names."""


class ChallengeInput(Against, ObstacleInput):
    """Further input for a FEAT of the player's own, or for an Advantage."""
