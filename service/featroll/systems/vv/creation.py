"""Making a whole character, as far as the attributes page goes."""

from typing import Annotated

from pydantic import Field

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Model, Name
from featroll.core.operation import Result, RolledResult, RollingInput, mutation
from featroll.core.text import one_line
from featroll.core.validation import validate
from featroll.mechanics.choices import OpenChoice
from featroll.mechanics.quantities import WeightText
from featroll.systems.vv.attributes import dice_each, is_human, kept_human, score_of
from featroll.systems.vv.derived import DeriveInput, DeriveResult, derive
from featroll.systems.vv.sheet import Attribute, Attributes, Career, Sense, Sheet


class Heightened(Model):
    """A Heightened Attribute. The source does not give its dice, so the player rolls them."""

    attribute: Attribute
    """The attribute that it raises."""
    increase: Annotated[int, Field(ge=1, le=100)]
    """The points that were rolled for it."""
    overflow_to: Attribute | None = None
    """For someone who is to stay human, the attribute that takes any points above the cap."""


class CreateCharacterInput(RollingInput):
    """Whom to make. `rolls` go to Strength, Agility, Endurance, Intelligence, Presence and Willpower in turn."""

    name: Name
    """The character's name."""
    exceptional: bool = False
    """Whether to roll 4d6 for each attribute, all counted, in place of 3d6."""
    attributes: Attributes = Field(default_factory=Attributes)
    """Scores that are estimated or chosen. No dice are rolled for these."""
    heightened: Annotated[list[Heightened], Field(max_length=9)] = []
    """Heightened Attributes, added in this order."""
    body_weight: WeightText | None = None
    """What they weigh, with its unit. A house chart of basic hits goes by it."""
    careers: Annotated[list[Career], Field(max_length=100)] = []
    """Careers, Hobbies and Controls, with their scores."""
    senses: Annotated[list[Sense], Field(max_length=100)] = []
    """Heightened senses and Danger Sense."""
    heightened_defense: bool = False
    """Whether they have Heightened Defense."""
    strength_facet: bool = False
    """Whether a power facet lets them check Strength, in place of Willpower, to press."""


class CreateCharacterResult(DeriveResult, RolledResult):
    """A new character, with their secondary characteristics. One that needs a chart which is not loaded is null."""

    character: Character[Sheet]
    """The character."""
    human: bool
    """Whether every attribute is within the human cap."""
    choices: list[OpenChoice]
    """What was left out, and the player has still to choose."""


_CHOICES = {
    "body_weight": OpenChoice(field="bodyWeight", question="What do they weigh?", options=[], count=1, chosen=[]),
    "careers": OpenChoice(
        field="careers", question="Which Careers and Hobbies, at what scores?", options=[], count=100, chosen=[]
    ),
}


def _scores(given: CreateCharacterInput, judge: Judge) -> dict[Attribute, int]:
    each = dice_each(judge, exceptional=given.exceptional)
    scores = {}
    for attribute in Attribute:
        if (chosen := getattr(given.attributes, attribute.lower())) is None:
            scores[attribute] = score_of(judge, attribute, judge.roll_many(each, 6, attribute.label))
        else:
            scores[attribute] = chosen
            judge.note("{} is given as {}.", attribute.label, chosen)
    if given.exceptional and all(score is not None for _, score in given.attributes):
        raise InvalidInput("Every attribute is given, so there is nothing to roll 4d6 for.", "exceptional")
    return scores


def _heighten(judge: Judge, scores: dict[Attribute, int], power: Heightened) -> None:
    if power.overflow_to:
        scores |= kept_human(judge, scores.__getitem__, power.attribute, power.increase, power.overflow_to)
    else:
        scores[power.attribute] += power.increase
        judge.note("{} is heightened by {} to {}.", power.attribute.label, power.increase, scores[power.attribute])


@mutation(example={"name": "Lamplighter", "exceptional": True, "bodyWeight": "170 lb", "seed": "origin"})
def create_character(given: CreateCharacterInput, judge: Judge) -> CreateCharacterResult:
    """Roll a whole character, and work out their points, speeds and loads as far as the charts in force allow."""
    scores = _scores(given, judge)
    for at, power in enumerate(given.heightened):
        try:
            _heighten(judge, scores, power)
        except FeatrollError as error:
            raise error.under(f"heightened.{at}") from None
    chosen = given.model_dump(mode="json", include=Sheet.model_fields.keys() - {"attributes"})
    sheet = validate(Sheet, chosen | {"attributes": {name.lower(): score for name, score in scores.items()}})
    figures = derive.rule(DeriveInput(character=CharacterInput[Sheet](sheet=sheet)), judge)
    judge.note("The pages on powers and Careers are not in the source, so neither is rolled.")
    attributes = ", ".join(f"{attribute.label} {score}" for attribute, score in scores.items())
    summary = f"{one_line(given.name, 60)}: {attributes}. {figures.summary}"
    return CreateCharacterResult(
        character=judge.keep(sheet),
        human=is_human(judge, sheet.attributes),
        choices=[choice for name, choice in _CHOICES.items() if not getattr(given, name)],
        **{name: value for name, value in figures if name not in Result.model_fields},
        **judge.report_roll(summary),
    )
