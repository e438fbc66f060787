"""A scene's document: the position before the step in progress, with the dice and answers that step has used."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.json import NotJson, as_json, from_json
from featroll.core.model import Json, Model, Name
from featroll.core.validation import validate
from featroll.scenes.fighters import ASK_ALWAYS, Cover, Exit, Footing, Orders
from featroll.scenes.points import Place
from featroll.scenes.position import Stage
from featroll.scenes.scenery import MOST_HAZARDS, MOST_THINGS, Hazard, Thing
from featroll.scenes.script import Reply, SavedDie

FORMAT = 2
MOST_COMBATANTS = 100
MOST_ROUNDS = 1000

Rounds = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
Amount = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Traveled = Annotated[float, Field(ge=0, le=1e15)]


class SavedState(Model):
    name: Name
    amount: Amount = 0
    other: Name | None = None
    last_round: Amount | None = None
    until_turn_of: Name | None = None
    title: Annotated[str, Field(max_length=200)] = ""
    more: Annotated[
        dict[Name, Annotated[int, Field(ge=-(10**12), le=10**12)]], Field(max_length=20, default_factory=dict)
    ]


class SavedTurn(Model):
    combatant: Name
    number: Amount = 0
    delayed: bool = False


class SavedFighter(Model):
    id: Name
    side: Name
    auto: bool = False
    character: Json | None = None  # a character's document, not yet turned into text. An edit leaves out one it keeps
    states: Annotated[list[SavedState], Field(max_length=500, default_factory=list)]
    leaving: bool = False
    called: Name | None = None  # in the fight, if that is not the name on the sheet
    hidden: bool = False
    orders: Orders = ASK_ALWAYS
    bystander: bool = False
    exit: Exit | None = None
    at: Place = Place(x=0, y=0)
    footing: Footing = Footing.FIRM
    cover: Cover = Cover.NONE
    behind: Name | None = None
    moved: Traveled = 0.0
    momentum: Traveled = 0.0
    fallen: Traveled = 0.0


class SavedPosition(Model):
    """A default never changes, since documents leave defaults out."""

    # An edit may hold those who leave beside those who take their places.
    fighters: Annotated[list[SavedFighter], Field(min_length=1, max_length=10 * MOST_COMBATANTS)]
    max_rounds: Rounds
    round: Rounds = 1
    order: Annotated[list[SavedTurn], Field(max_length=5000)] = []
    stage: Stage = Stage.ORDER
    index: Annotated[int, Field(ge=0, le=5000)] = 0
    over: bool = False
    winner: Name | None = None
    stopped: bool = False
    paused: bool = False
    mapped: bool = False
    things: Annotated[list[Thing], Field(max_length=MOST_THINGS)] = []
    hazards: Annotated[list[Hazard], Field(max_length=MOST_HAZARDS)] = []

    @model_validator(mode="after")
    def _names_only_its_own(self) -> Self:
        ids = {fighter.id for fighter in self.fighters}
        named = {id for each in self.fighters for s in each.states for id in (s.other, s.until_turn_of) if id}
        if len(ids) < len(self.fighters) or not named | {turn.combatant for turn in self.order} <= ids:
            raise InvalidInput("Its combatants do not add up.")
        return self


class SavedEdit(SavedPosition):
    prompt: Annotated[int, Field(ge=1)]


class SavedScene(SavedPosition):
    format: int
    system: str
    game: str
    house_rules: Annotated[str, Field(max_length=200)] | None = None  # empty for none. Format 1 left out the default
    move: Annotated[int, Field(ge=0, le=2_000_000_000)] = 0
    dice: Annotated[list[SavedDie], Field(max_length=50_000)] = []
    replies: Annotated[list[Reply], Field(max_length=500)] = []
    edits: Annotated[list[SavedEdit], Field(max_length=500)] = []


def not_a_scene() -> InvalidInput:
    return InvalidInput("This is not a scene's document: send one just as it was given.")


def read_document(document: str) -> SavedScene:
    try:
        stored: Any = from_json(document)
    except NotJson:
        raise not_a_scene() from None
    if not isinstance(stored, dict) or stored.get("system") != "scene":
        raise not_a_scene()
    if stored.get("format") not in range(1, FORMAT + 1):
        raise InvalidInput(f"This release reads scenes of formats up to {FORMAT}, and the document has another.")
    try:
        return validate(SavedScene, stored)
    except FeatrollError:
        raise not_a_scene() from None


def write_document(scene: SavedScene) -> str:
    return as_json(scene.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
