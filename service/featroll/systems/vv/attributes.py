"""Rolling attributes, and keeping them human."""

from collections.abc import Callable

from featroll.core.characters import Character
from featroll.core.errors import InvalidInput, RuleViolation, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import Result, RolledResult, RollingInput, mutation
from featroll.core.text import one_line
from featroll.systems.vv.charts import constant
from featroll.systems.vv.sheet import Attribute, Attributes, Score, Sheet
from featroll.systems.vv.subject import Subject, SubjectInput


def dice_each(judge: Judge, *, exceptional: bool) -> int:
    return constant(judge, "exceptionalDice" if exceptional else "normalDice")


def score_of(judge: Judge, attribute: Attribute, faces: list[int]) -> int:
    judge.note("{} is {} = {}.", attribute.label, " + ".join(map(str, faces)), sum(faces))
    return sum(faces)


def is_human(judge: Judge, attributes: Attributes) -> bool:
    return all((score or 0) <= constant(judge, "humanCap") for _, score in attributes)


def kept_human(
    judge: Judge, score: Callable[[Attribute], int], attribute: Attribute, increase: int, overflow_to: Attribute | None
) -> dict[Attribute, int]:
    """The scores that change when an attribute is raised, and what goes over the cap moves to another."""
    if overflow_to is attribute:
        raise InvalidInput("The overflow must go to another attribute.", "overflowTo")
    raised, cap = score(attribute) + increase, constant(judge, "humanCap")
    judge.note("{} comes to {}, against a cap of {}.", attribute.label, raised, cap)
    if raised <= cap:
        return {attribute: raised}
    other = need(overflow_to, "overflowTo", f"to take the {raised - cap} above the cap")
    if (total := score(other) + raised - cap) > cap:
        raise RuleViolation(f"{other.label} would be {total}, itself above {cap}.", "overflowTo")
    judge.note("The {} above it go to {}.", raised - cap, other.label)
    return {attribute: cap, other: total}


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
    each = dice_each(judge, exceptional=given.exceptional)
    faces = judge.roll_many(each * len(Attribute), 6, "attributes")
    scores = {
        attribute.lower(): score_of(judge, attribute, faces[at * each : (at + 1) * each])
        for at, attribute in enumerate(Attribute)
    }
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
    subject = Subject(judge, given)
    before: Attributes = subject.own("attributes")

    def score(attribute: Attribute) -> int:
        value: int | None = getattr(before, attribute.lower())
        return need(value, f"{subject.field('attributes')}.{attribute.lower()}")

    changes = kept_human(judge, score, given.attribute, given.increase, given.overflow_to)
    after = before.but(**{attribute.lower(): value for attribute, value in changes.items()})
    scores = " and ".join(f"{attribute.label} {value}" for attribute, value in changes.items())
    return HumanCapResult(
        attributes=after,
        overflow=score(given.attribute) + given.increase - changes[given.attribute],
        human=is_human(judge, after),
        character=judge.keep(subject.sheet.but(attributes=after)) if subject.sheet else None,
        **judge.report(f"{subject.name} now has {scores}."),
    )
