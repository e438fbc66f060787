"""Falls and hazards, and who needs saving from them."""

from typing import Any

from featroll.core.characters import S
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter, Footing
from featroll.scenes.ground.moving import put
from featroll.scenes.ground.rules import Ground
from featroll.scenes.scenery import Hazard


def hazards_around(fight: Fight[Any], fighter: Fighter[Any]) -> list[Hazard]:
    return [hazard for hazard in fight.position.hazards if hazard.holds(fighter.at)]


def keep_aloft(ground: Ground[S]) -> None:
    """Someone in the air begins to fall when they cannot fly, and pulls out of it when they can."""
    for each in ground.fight.fighters:
        if each.footing is not Footing.FIRM and (flies := ground.stays_aloft(each)) != each.flying:
            put(each, each.at, Footing.FLYING if flies else Footing.FALLING)
            ground.fight.tell("fall", each, "{} {}.", each, "pulls out of the fall" if flies else "begins to fall")


def end_round(ground: Ground[S], fighter: Fighter[S]) -> None:
    if fighter.footing is Footing.FALLING:
        fall(ground, fighter)
    for hazard in hazards_around(ground.fight, fighter):
        ground.suffer(fighter, hazard)


def fall(ground: Ground[S], fighter: Fighter[S]) -> None:
    """One `drop`. The loop makes one in each round, and a game whose falls are quicker makes more."""
    drop = min(ground.drop(fighter.fallen), fighter.at.z)
    fighter.fallen = fallen = fighter.fallen + drop
    put(fighter, fighter.at.at_height(fighter.at.z - drop))
    if fighter.at.z:
        words = ground.unit.words
        ground.fight.tell(
            "fall", fighter, "{} falls {}, with {} to go.", fighter, words(drop), words(fighter.at.z), distance=drop
        )
    else:
        ground.land(fighter, fallen)


def is_in_peril(fight: Fight[S], fighter: Fighter[S]) -> bool:
    """Whether they are falling, or in a hazard that they cannot leave by themselves."""
    if not fighter.present or (fighter.footing is not Footing.FALLING and not hazards_around(fight, fighter)):
        return False
    is_helpless = fighter.footing is Footing.FALLING or fighter.bystander or not fight.is_standing(fighter)
    return is_helpless and not fight.is_dead(fighter)


def friends_in_peril(fight: Fight[S], fighter: Fighter[S]) -> list[Fighter[S]]:
    side = fight.side_of(fighter)
    return [each for each in fight.fighters if each.side == side and each is not fighter and is_in_peril(fight, each)]
