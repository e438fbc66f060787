"""The movement operation: points, END and velocity."""

from fractions import Fraction

from featroll.core.characters import CharacterInput
from featroll.core.errors import need
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import Input, Result, query
from featroll.core.text import figure
from featroll.mechanics.quantities import METERS_PER_YARD
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import CombatValue, Doublings, Points, Score, Speed
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.combat_values import half_dcv, own_dcv
from featroll.systems.hero.figures import METERS_PER_INCH, SECONDS_PER_TURN
from featroll.systems.hero.inputs import FROM_CHARACTER, disregard_condition, hero_in
from featroll.systems.hero.powers.builds import Build
from featroll.systems.hero.powers.catalog import Category, Edition, check_category, parse_power
from featroll.systems.hero.powers.moves import (
    LEAP,
    end_to_move,
    free_inches,
    innate_movement,
    non_combat_multiple,
    own_move,
)
from featroll.systems.hero.powers.pricing import price
from featroll.systems.hero.sheet import Sheet

_KILOMETERS_PER_MILE = METERS_PER_YARD * 1760 / 1000


class MovementInput(Input):
    """A way of moving."""

    power: Name
    """A Movement Power, such as `Flight` or `Leaping`, or what the character calls theirs."""
    inches: Points | None = None
    """The combat move in game inches, with any that are free. With a character, their whole move by default."""
    doublings: Doublings | None = None
    """How many times the non-combat multiple is doubled, at 5 points each."""
    speed: Speed | None = None
    """SPD, for the velocities."""
    dcv: CombatValue | None = None
    """DCV, to be halved out of combat."""
    strength: Score | None = None
    """STR, for the inches of leaping that it gives free."""
    character: CharacterInput[Sheet] | None = None
    """The character who moves, in place of `doublings`, `speed`, `dcv` and `strength`."""


class MovementResult(Result):
    """How far and how fast they go. Velocities are null without a SPD."""

    power: str
    """The power's name in the catalog."""
    points: int
    """The base cost of this move and its doublings, leaving out the free inches."""
    free_inches: int
    """The inches of this kind that cost nothing."""
    end_cost: int
    """The END for a Phase, in combat or out of it."""
    combat_inches: int
    """The game inches in a Phase of combat."""
    combat_meters: int
    """The meters in a Phase of combat."""
    combat_kph: float | None
    """The combat velocity in km/h."""
    combat_mph: float | None
    """The combat velocity in miles an hour."""
    non_combat_multiple: float
    """How many times faster they go out of combat."""
    non_combat_inches: float
    """The game inches in a Phase out of combat."""
    non_combat_meters: float
    """The meters in a Phase out of combat."""
    non_combat_kph: float | None
    """The non-combat velocity in km/h."""
    non_combat_mph: float | None
    """The non-combat velocity in miles an hour."""
    non_combat_dcv: int | None
    """Their DCV at non-combat speed: half. Null without a DCV."""


def _velocity(inches: int, speed: int | None) -> tuple[float | None, float | None]:
    if speed is None:
        return None, None
    kph = Fraction(inches * METERS_PER_INCH * speed * 3600, SECONDS_PER_TURN * 1000)
    return float(kph), float(kph / _KILOMETERS_PER_MILE)


def _bare_move(given: MovementInput, judge: Judge) -> tuple[Build, int, int]:
    power = parse_power(given.power, "power")
    check_category(power, Category.MOVEMENT)
    inches = need(given.inches, "inches", "without a character")
    if power.name != LEAP:
        unwanted(f"for {power}", strength=given.strength)
    elif given.strength is None:
        judge.note("No STR is given, so no inches of the leap are free.")
    return (
        Build(power=power, amount=0, doublings=given.doublings),
        inches,
        free_inches(judge, power, given.strength or 0),
    )


@query(example={"power": "Flight", "inches": 15, "doublings": 2, "speed": 4, "dcv": 7})
def movement(given: MovementInput, judge: Judge) -> MovementResult:
    """Work out a move's points, END and velocity, in combat and out of it."""
    speed, dcv, edition = given.speed, given.dcv, Edition.FIFTH
    if hero := hero_in(judge, given.character):
        unwanted(FROM_CHARACTER, doublings=given.doublings, speed=speed, dcv=dcv, strength=given.strength)
        disregard_condition(hero)
        build = innate_movement(judge, hero, given.power) or hero.adjusted(hero.owned(given.power, Category.MOVEMENT))
        inches, free = own_move(judge, hero, build, given.inches, "inches")
        speed, dcv, edition = hero.stated(Characteristic.SPD), own_dcv(judge, hero), hero.sheet.edition
    else:
        build, inches, free = _bare_move(given, judge)
    bought, doublings = max(inches - free, 0), build.doublings or 0
    points = price(judge, Build(power=build.power, amount=bought, doublings=doublings), edition).base_points
    multiple = non_combat_multiple(judge, build)
    judge.note('{:,}" bought and a non-combat multiple of {:,} cost {:,} points.', bought, multiple, points)
    end = end_to_move(judge, build, inches, edition)
    judge.note("Non-combat movement halves DCV.")
    fast = inches * multiple
    (kph, mph), (fast_kph, fast_mph) = _velocity(inches, speed), _velocity(fast, speed)
    velocity = "" if fast_mph is None else f" ({figure(fast_mph)} mph)"
    return MovementResult(
        power=build.power.name,
        points=points,
        free_inches=free,
        end_cost=end,
        combat_inches=inches,
        combat_meters=inches * METERS_PER_INCH,
        combat_kph=kph,
        combat_mph=mph,
        non_combat_multiple=float(multiple),
        non_combat_inches=float(fast),
        non_combat_meters=float(fast * METERS_PER_INCH),
        non_combat_kph=fast_kph,
        non_combat_mph=fast_mph,
        non_combat_dcv=None if dcv is None else half_dcv(dcv),
        **judge.report(f'{build.power} {inches:,}" in combat and {fast:,}" out of it{velocity}, for {end:,} END.'),
    )
