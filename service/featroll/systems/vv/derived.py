"""The secondary characteristics: points, rates, loads and modifiers."""

from fractions import Fraction

from featroll.core.errors import InvalidInput, at_most_one
from featroll.core.judge import Judge
from featroll.core.model import Model, Shift
from featroll.core.operation import Result, query
from featroll.core.text import figure, listed
from featroll.mechanics.quantities import KILOGRAMS_PER_POUND, METERS_PER_YARD, WeightText
from featroll.systems.vv.charts import constant
from featroll.systems.vv.sheet import BasicHits, Factor, Points, Score, Sheet
from featroll.systems.vv.subject import LiftSource, Subject, SubjectInput, exact

_KILOMETERS_PER_MILE = 1760 * METERS_PER_YARD / 1000


class Load(Model):
    """A weight."""

    pounds: float
    """In pounds."""
    kilograms: float
    """In kilograms."""

    def __str__(self) -> str:
        return f"{figure(self.pounds)} lb"


def load(pounds: Fraction) -> Load:
    return Load(pounds=float(pounds), kilograms=float(pounds * KILOGRAMS_PER_POUND))


def kph(mph: Fraction) -> float:
    return float(mph * _KILOMETERS_PER_MILE)


def run_mph(judge: Judge, endurance: int) -> Fraction:
    return Fraction(endurance, constant(judge, "runDivisor"))


class PartialResult(Result):
    missing: list[str]
    """The inputs that the null fields are waiting for, as dotted paths."""


def _summary(subject: Subject, found: dict[str, object]) -> str:
    """What was worked out, in a line. With nothing at all, the first missing value is an error."""
    known = [f"{name} {value}" for name, value in found.items() if value is not None]
    if subject.missing:
        lacking = listed((f"`{field}`" for field in subject.missing), "and")
        if not known:
            raise InvalidInput(f"There is nothing to work from. Give some of {lacking}.", subject.missing[0])
        subject.judge.note("The rest is waiting for {}.", lacking)
    return ", ".join(known) + "."


class DeriveInput(SubjectInput):
    """A character, or whichever of their values are at hand."""

    strength: Score | None = None
    """Strength."""
    endurance: Score | None = None
    """Endurance."""
    willpower: Score | None = None
    """Willpower, for a house chart to find its multiplier by."""
    body_weight: WeightText | None = None
    """Body weight with its unit, for a house chart of basic hits or for `secondEditionLift`."""
    basic_hits: BasicHits | None = None
    """Basic hits."""
    strength_multiplier: Factor | None = None
    """The Hit Point multiplier for Strength."""
    endurance_multiplier: Factor | None = None
    """The Hit Point multiplier for Endurance."""
    willpower_multiplier: Factor | None = None
    """The Hit Point multiplier for Willpower."""
    healing_score: Factor | None = None
    """The healing score for Endurance."""
    lift: WeightText | None = None
    """Lift, with its unit."""
    max_press: WeightText | None = None
    """Max press, with its unit."""
    second_edition_lift: bool = False
    """Whether the second edition's carrying capacity may stand in for an unknown lift."""


class DeriveResult(PartialResult):
    """A character's secondary characteristics, at full health. One that needs a missing value is null."""

    hit_points: int | None
    """Basic hits times the three multipliers, rounded up."""
    fatigue_points: int | None
    """The mean of Strength and Endurance, rounded down."""
    wound_points: int | None
    """Equal to Endurance."""
    wound_threshold: int | None
    """The most damage that one hit can do without wounding."""
    healing_rate: float | None
    """What rest restores: Fatigue Points each five minutes, Hit Points each hour and Wound Points each week."""
    run_mph: float | None
    """Running speed in miles an hour."""
    run_kph: float | None
    """Running speed in kilometers an hour."""
    sprint_mph: float | None
    """Sprinting speed in miles an hour."""
    sprint_kph: float | None
    """Sprinting speed in kilometers an hour."""
    lift: Load | None
    """The most they can lift and still move a little."""
    lift_source: LiftSource | None
    """Where the lift came from."""
    carry: Load | None
    """The most they can move freely with: half the lift."""
    max_press: Load | None
    """The most they can press by an effort of will."""


@query(example={"character": {"sheet": Sheet.example}})
def derive(given: DeriveInput, judge: Judge) -> DeriveResult:
    """Work out Hit, Fatigue and Wound Points, the healing rate, speeds and loads, as far as the values allow."""
    at_most_one(lift=given.lift, secondEditionLift=given.second_edition_lift or None)
    subject = Subject(judge, given)
    if subject.sheet and subject.sheet.lost != Points():
        judge.note("These are the figures at full health: the points that the sheet has lost are not taken off.")
    if (fatigue := subject.fatigue_points()) is not None:
        judge.note("Fatigue Points are the mean of Strength and Endurance, rounded down: {}.", fatigue)
    run = sprint = None
    if (endurance := subject.find("endurance")) is not None:
        run = run_mph(judge, endurance)
        sprint = run * constant(judge, "sprintMultiplier")
        judge.note("Wound Points and the wound threshold equal Endurance: {}.", endurance)
        judge.note(
            "Endurance {} runs at {} mph and sprints at {}.", endurance, figure(float(run)), figure(float(sprint))
        )
    if (hit_points := subject.hit_points()) is not None:
        judge.note("Hit Points are basic hits times the three multipliers, rounded up: {:,}.", hit_points)
    rate = None
    if healing := subject.want("basic_hits", "healing_score"):
        rate = float(healing[0] * exact(healing[1]))
        judge.note("The healing rate is basic hits times the healing score: {}.", figure(rate))
    lift = carry = source = None
    if lifted := subject.lift(second_edition=given.second_edition_lift):
        lift, carry, source = load(lifted[0]), load(lifted[0] / constant(judge, "carryDivisor")), lifted[1]
        judge.note("A lift of {} carries {}.", lift, carry)
    press = load(pressed[0].pounds) if (pressed := subject.want("max_press")) else None
    found: dict[str, object] = {
        "Hit Points": hit_points,
        "Fatigue Points": fatigue,
        "Wound Points": endurance,
        "Healing rate": None if rate is None else figure(rate),
        "Run": None if run is None else f"{figure(float(run))} mph",
        "Second-edition lift" if source is LiftSource.SECOND_EDITION else "Lift": lift,
        "Max press": press,
    }
    return DeriveResult(
        hit_points=hit_points,
        fatigue_points=fatigue,
        wound_points=endurance,
        wound_threshold=endurance,
        healing_rate=rate,
        run_mph=None if run is None else float(run),
        run_kph=None if run is None else kph(run),
        sprint_mph=None if sprint is None else float(sprint),
        sprint_kph=None if sprint is None else kph(sprint),
        lift=lift,
        lift_source=source,
        carry=carry,
        max_press=press,
        missing=subject.missing,
        **judge.report(_summary(subject, found)),
    )


class ModifiersInput(SubjectInput):
    """A character or their bonuses, and how they stand against an attack."""

    agility_bonus: Shift | None = None
    """The Agility bonus."""
    intelligence_bonus: Shift | None = None
    """The Intelligence bonus."""
    presence_bonus: Shift | None = None
    """The Presence bonus."""
    heightened_defense: bool = False
    """Whether they have Heightened Defense."""
    heightened_defense_applies: bool = True
    """Whether the attack is of a kind that Heightened Defense works against."""
    aware: bool = True
    """Whether they know the attack is coming."""
    room_to_dodge: bool = True
    """Whether they are free to move."""


class ModifiersResult(PartialResult):
    """A character's combat and reaction modifiers. One that needs a missing bonus is null."""

    physical_accuracy: int | None
    """Added to physically aimed attacks: the Agility bonus."""
    mental_accuracy: int | None
    """Added to mental attacks: the Presence bonus."""
    damage: int | None
    """Added to all damage rolled: the Intelligence bonus."""
    reaction: int | None
    """Added to reaction rolls: the Presence bonus."""
    evasion: int | None
    """Taken off an opponent's chance to hit: the Agility bonus, and 4 for Heightened Defense."""


def _evasion(subject: Subject, given: ModifiersInput, agility: int | None) -> int | None:
    judge = subject.judge
    if subject.incapacitated:
        judge.note("Evasion does not apply to someone who is incapacitated.")
        return 0
    if not (given.aware and given.room_to_dodge):
        judge.note("Evasion does not apply {}.", "with no room to dodge" if given.aware else "to someone unaware")
        return 0
    if agility is None or not subject.own("heightened_defense"):
        return agility
    extra = constant(judge, "heightenedDefense") * given.heightened_defense_applies
    judge.note("Heightened Defense adds {} to Evasion against this attack.", extra)
    return agility + extra


@query(example={"agilityBonus": 2, "intelligenceBonus": 1, "presenceBonus": -1, "heightenedDefense": True})
def modifiers(given: ModifiersInput, judge: Judge) -> ModifiersResult:
    """Work out the accuracy, damage, reaction and Evasion modifiers."""
    subject = Subject(judge, given)

    def bonus(attribute: str, use: str) -> int | None:
        if not (found := subject.want(f"{attribute}_bonus")):
            return None
        judge.note("The {} bonus, {:+}, gives {}.", attribute.title(), found[0], use)
        return int(found[0])

    agility = bonus("agility", "physical accuracy and Evasion")
    presence = bonus("presence", "mental accuracy and the reaction modifier")
    damage = bonus("intelligence", "the damage modifier")
    evasion = _evasion(subject, given, agility)
    named = {"Physical accuracy": agility, "Mental accuracy": presence, "Damage": damage, "Reaction": presence}
    signed = {name: f"{value:+}" for name, value in (named | {"Evasion": evasion}).items() if value is not None}
    return ModifiersResult(
        physical_accuracy=agility,
        mental_accuracy=presence,
        damage=damage,
        reaction=presence,
        evasion=evasion,
        missing=subject.missing,
        **judge.report(_summary(subject, dict(signed))),
    )
