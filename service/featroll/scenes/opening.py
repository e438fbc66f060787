"""How a saved scene is sent, and the fight that it opens into."""

from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from featroll.core.characters import Reference, SnapshotId, sheet_type
from featroll.core.errors import FeatrollError, InvalidInput, RuleViolation
from featroll.core.judge import NO_HOUSE_RULES, HouseRules, Judge
from featroll.core.operation import Input
from featroll.core.text import quoted
from featroll.scenes.document import SavedScene, read_document
from featroll.scenes.fighters import Id
from featroll.scenes.position import Position
from featroll.scenes.prompts import Waiting
from featroll.scenes.rules import RuledFight, SceneRules
from featroll.scenes.saving import position_from
from featroll.scenes.script import Script


class SceneInput(Reference):
    """A scene, as an earlier result gave it. A document is used without reading the cache."""

    document: Annotated[str, Field(max_length=4_000_000)] | None = None
    """The scene's document."""
    snapshot: SnapshotId | None = None
    """The id of a cached copy."""

    @model_validator(mode="after")
    def _some_form(self) -> Self:
        if self.document is None and self.snapshot is None:
            raise InvalidInput("Give the scene's `document` or `snapshot`.")
        return self

    def to_fetch(self) -> str | None:
        return self.snapshot if self.document is None else None


class OnScene(Input):
    scene: SceneInput
    """The scene. It goes on under the same house rules as it began with, if any, unless `houseRules` names others."""


class NextMove(OnScene):
    """A change to a scene, which may say what it takes the scene to be, so that a stale one is refused."""

    move: Annotated[int, Field(ge=0, le=2_000_000_000)] | None = None
    """The scene's `move` as you last saw it. A scene at any other is a RULE_VIOLATION."""
    combatant: Id | None = None
    """Whose prompt you mean to answer. A scene that waits for anyone else is a RULE_VIOLATION."""

    def check(self, fight: RuledFight[Any], waiting: Waiting | None) -> None:
        if self.move not in (None, fight.move):
            raise RuleViolation(f"The scene is at move {fight.move:,}, not {self.move:,}. Look at it again.", "move")
        if self.combatant and not (waiting and self.combatant == waiting.fighter.id):
            raise RuleViolation(f"The scene is not waiting for {quoted(self.combatant)}.", "combatant")


@dataclass(frozen=True)
class Opened:
    """A saved scene, ready to be played from the start of its step as often as need be."""

    saved: SavedScene
    rules: SceneRules[Any]
    position: Position[Any]
    edits: dict[int, Position[Any]]

    def fight(self, judge: Judge) -> RuledFight[Any]:
        script = Script(judge, self.saved.dice, self.saved.replies, self.edits)
        fight = RuledFight(self.rules, self.position.copy(), script, judge)
        fight.move = self.saved.move
        return fight


def live_fight(rules: SceneRules[Any], position: Position[Any], judge: Judge) -> RuledFight[Any]:
    """A fight with nothing to replay."""
    script = Script(judge)
    script.live = True
    return RuledFight(rules, position, script, judge)


def rules_of(judge: Judge, game: str, field: str) -> SceneRules[Any]:
    rules: SceneRules[Any] | None = judge.installed.game(game, field).part("scene", "RULES")
    if rules is None:
        raise InvalidInput(f"The game {quoted(game)} has no scenes, since it has no rules for a whole fight.", field)
    return rules


def open_scene(given: OnScene, judge: Judge) -> Opened:
    wanted = given.scene.to_fetch()
    try:
        document = judge.snapshot(wanted) if wanted else given.scene.document
        if not isinstance(document, str):
            raise InvalidInput("This is a character's snapshot, not a scene's.")
        saved = read_document(document)
        rules = rules_of(judge, saved.game, "")
        sheet = sheet_type(judge.installed.game(saved.game, ""))
        position = position_from(saved, rules, sheet, [])
        edits = {edit.prompt: position_from(edit, rules, sheet, position.fighters) for edit in saved.edits}
    except FeatrollError as error:
        error.field = "scene.snapshot" if wanted else "scene.document"
        raise
    if given.house_rules is None and saved.house_rules is not None:
        judge.house = _house(judge, saved.house_rules)
    return Opened(saved, rules, position, edits)


def _house(judge: Judge, name: str) -> HouseRules:
    try:
        return judge.installed.house(name) if name else NO_HOUSE_RULES
    except InvalidInput as error:
        detail = f"The scene began under the house rules {quoted(name)}, which are not here. Add them, or name others."
        raise InvalidInput(detail, "houseRules", error.suggestions) from None
