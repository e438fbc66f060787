"""Rolling attributes, and keeping them human."""

from featroll.core.characters import Character
from featroll.core.errors import InvalidInput, RuleViolation, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import Result, RolledResult, RollingInput, mutation
from featroll.core.text import one_line
from featroll.systems.vv.charts import constant
from featroll.systems.vv.sheet import Attribute, Attributes, Score, Sheet
from featroll.systems.vv.subject import Subject, SubjectInput


class RollAttributesInput(RollingInput):
    """Whom to roll up. `rolls` go to Strength, Agility, Endurance, Intelligence, Presence and Willpower in turn."""

    exceptional: bool = False
    """Whether to roll 4d6 for each, all counted, in place of 3d6."""
    name: Name | None = None
    """A name, to get a new character back as well."""


class RollAttributesResult(RolledResult):
    """Six new attributes."""

    attributes: Attributes
    """The scores."""
    character: Character[Sheet] | None
    """A character with them, if a name was given."""


@mutation(example={"name": "Lamplighter", "seed": "origin"})
def roll_attributes(given: RollAttributesInput, judge: Judge) -> RollAttributesResult:
    """Roll the six attributes of a normal or an exceptional person."""
    each = constant(judge, "exceptionalDice" if given.exceptional else "normalDice")
    faces = judge.roll_many(each * len(Attribute), 6, "attributes")
    scores = {}
    for position, attribute in enumerate(Attribute):
        own = faces[position * each : (position + 1) * each]
        scores[attribute.lower()] = sum(own)
        judge.note("{} is {} = {}.", attribute.label, " + ".join(map(str, own)), sum(own))
    attributes = Attributes.model_validate(scores)
    rolled = f"{one_line(given.name or 'The character', 60)} rolls {each}d6 for each attribute"
    return RollAttributesResult(
        attributes=attributes,
        character=judge.keep(Sheet(name=given.name, attributes=attributes)) if given.name else None,
        **judge.report_roll(
            f"{rolled}: " + ", ".join(f"{name.title()} {score}" for name, score in scores.items()) + "."
        ),
    )


class HumanCapInput(SubjectInput):
    """An attribute that must stay human, and where its overflow goes."""

    attributes: Attributes | None = None
    """The scores, in place of a character."""
    attribute: Attribute
    """The attribute to cap."""
    increase: Score = 0
    """Points to add to it first, as rolled for a Heightened Attribute."""
    overflow_to: Attribute | None = None
    """The attribute that takes the points above the cap. Needed if there are any."""


class HumanCapResult(Result):
    """Attributes after the cap."""

    attributes: Attributes
    """The scores afterward."""
    overflow: int
    """The points that moved."""
    human: bool
    """Whether every known score is now within the cap."""
    character: Character[Sheet] | None
    """The character afterward, if one was given. Values that the player read off charts are left as they were."""


@mutation(
    example={
        "attributes": {"agility": 17, "willpower": 12},
        "attribute": "AGILITY",
        "increase": 10,
        "overflowTo": "WILLPOWER",
    }
)
def human_cap(given: HumanCapInput, judge: Judge) -> HumanCapResult:
    """Hold an attribute to the human cap of 24, and move the points above it to another."""
    exactly_one(attributes=given.attributes, character=given.character)
    if given.overflow_to is given.attribute:
        raise InvalidInput("The overflow must go to another attribute.", "overflowTo")
    subject, cap = Subject(judge, given), constant(judge, "humanCap")
    before: Attributes = subject.own("attributes")

    def score(attribute: Attribute) -> int:
        value: int | None = getattr(before, attribute.lower())
        return need(value, f"{subject.field('attributes')}.{attribute.lower()}")

    raised = score(given.attribute) + given.increase
    overflow = max(raised - cap, 0)
    judge.note("{} comes to {}, against a cap of {}.", given.attribute.label, raised, cap)
    changes = {given.attribute: raised - overflow}
    if overflow:
        other = need(given.overflow_to, "overflowTo", f"to take the {overflow} above the cap")
        changes[other] = score(other) + overflow
        if changes[other] > cap:
            raise RuleViolation(f"{other.label} would be {changes[other]}, itself above {cap}.", "overflowTo")
        judge.note("The {} above it go to {}.", overflow, other.label)
    after = before.but(**{attribute.lower(): value for attribute, value in changes.items()})
    scores = " and ".join(f"{attribute.label} {value}" for attribute, value in changes.items())
    return HumanCapResult(
        attributes=after,
        overflow=overflow,
        human=all((value or 0) <= cap for _, value in after),
        character=judge.keep(subject.sheet.but(attributes=after)) if subject.sheet else None,
        **judge.report(f"{subject.name} now has {scores}."),
    )
