"""Things and hazards as ranks: how strong they are, and how far they can be thrown."""

from featroll.core.errors import InvalidInput
from featroll.mechanics.names import words_of
from featroll.mechanics.powers.damage import TYPE_OF_WORD
from featroll.scenes.ground.impacts import damage_thing
from featroll.scenes.points import MOST_METERS
from featroll.scenes.scenery import Hazard, Thing
from featroll.systems.nth.combat.blows import through_cover
from featroll.systems.nth.injury.harm import Harm, harm_of
from featroll.systems.nth.ranks import RANKS, Rank
from featroll.systems.nth.scene.fighters import NthFight
from featroll.systems.nth.scene.moving import AREA, field_figure
from featroll.systems.nth.sheet import Track
from featroll.systems.nth.world.intensities import named_intensity, plainest_material
from featroll.systems.nth.world.throwing import throwing_range
from featroll.systems.nth.world.weights import weigh


def strength_of(fight: NthFight, thing: Thing) -> Rank | None:
    """Its Body. None for a thing that cannot be broken."""
    if thing.material is None:
        return None
    key = ("material", thing.material)
    body: Rank = fight.memo.get(key) or fight.memo.setdefault(
        key, plainest_material(fight.silent_judge, thing.material)
    )
    return body


def weight_of(fight: NthFight, thing: Thing) -> Rank | None:
    """None for a thing that is fixed in place, or heavier than the table goes."""
    try:
        return weigh(fight.silent_judge, thing.weight) if thing.weight else None
    except InvalidInput:
        return None


def areas_thrown(fight: NthFight, might: Rank | None, weight: Rank | None) -> int:
    areas = throwing_range(fight.silent_judge, might, weight) if might and weight else 0
    return int(MOST_METERS / AREA) if areas is None else areas


def gets_through(fight: NthFight, thing: Thing, damage: int) -> tuple[int, int | None]:
    """The damage that would pass a thing, and the Health that it would be left with, if it can be broken."""
    if (body := strength_of(fight, thing)) is None:
        return 0, None
    field_figure(fight, "reach-yards")  # that it has its material's number in Health is a ruling of that table's
    return through_cover(fight.silent_judge, damage, body, max((body.number or 0) - thing.damage, 0))


def strike_thing(fight: NthFight, thing: Thing, damage: int) -> tuple[int, bool]:
    """Damage a thing. This gives what passes it, and whether it broke."""
    (through, left), body = gets_through(fight, thing, damage), strength_of(fight, thing)
    if body and left is not None:
        damage_thing(fight, thing, max((body.number or 0) - thing.damage - left, 0), breaks=not left)
    return through, left == 0


def harm_in(hazard: Hazard) -> Harm:
    """A word such as `fire` or `burning` in its name or its intensity says what it is made of."""
    words = words_of(f"{hazard.name} {hazard.intensity}")
    return harm_of(Track.HEALTH, next((TYPE_OF_WORD[word] for word in words if word in TYPE_OF_WORD), None))


def hazard_rank(fight: NthFight, intensity: str) -> Rank:
    """A rank, or an entry in the catalog such as `burning house`."""
    try:
        return RANKS.parse(intensity)
    except InvalidInput as not_a_rank:
        try:
            return named_intensity(fight.silent_judge, intensity, "intensity")
        except InvalidInput:
            raise not_a_rank from None
