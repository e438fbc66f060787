"""Starting a scene, playing it, and looking at it."""

from typing import Annotated

from pydantic import Field

from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Json, Shift
from featroll.core.operation import Result, RollingInput, mutation
from featroll.scenes.examples import COMBATANTS, SCENE
from featroll.scenes.line_up import LineUp, line_up
from featroll.scenes.loop import play
from featroll.scenes.opening import NextMove, OnScene, open_scene
from featroll.scenes.results import PlayResult, Scene
from featroll.scenes.script import Reply
from featroll.scenes.showing import in_words, played, scene_of, telling_so_far


class StartInput(LineUp, RollingInput):
    """A fight to begin."""


@mutation(example={"combatants": COMBATANTS, "seed": "rooftop"})
def start(given: StartInput, judge: Judge) -> PlayResult:
    """Begin a fight, and play it up to its first decision.

    The game is the characters' own. If every combatant is on `auto`, the fight is played to its end.
    """
    fight = line_up(given, judge)
    with telling_so_far(fight):
        return played(fight, play(fight), judge)


class ActInput(NextMove, RollingInput):
    """An answer to a scene's prompt."""

    option: Annotated[str, Field(min_length=1, max_length=500)]
    """The id of one of the prompt's options."""
    shift: Shift = 0
    """The Judge's modifier in the game's own unit: columns, OCV or dice. Positive favors whoever acts."""
    input: Json | None = None
    """Further fields of the option's operation, such as a distance or cover. The option's `inputs` names them."""


@mutation(example={"scene": SCENE, "option": "pass", "seed": "rooftop/1"})
def act(given: ActInput, judge: Judge) -> PlayResult:
    """Play one of the prompt's options, and go on to the next decision.

    Checks, durations, the end of the round, dying, recovery and the next initiative all happen on the way.
    """
    opened = open_scene(given, judge)
    fight = opened.fight(judge)
    given.check(fight, play(opened.fight(judge)).waiting if given.combatant else None)
    fight.move += 1
    fight.script.new_reply = Reply(option=given.option, shift=given.shift, input=given.input)
    try:
        with telling_so_far(fight):
            pause = play(fight)
    except FeatrollError as error:
        blames_input = (error.field or "").partition(".")[0] in (given.input or ())
        raise error.under("input") if blames_input else error from None
    if not fight.script.live:
        raise InvalidInput("The fight is over, so no option is on offer.", "option")
    return played(fight, pause, judge)


class ShowInput(OnScene):
    """A scene to look at."""


class ShowResult(Result):
    """A scene as it stands."""

    scene: Scene
    """The scene."""


@mutation(example={"scene": SCENE})
def show(given: ShowInput, judge: Judge) -> ShowResult:
    """Open a scene's document or snapshot, without playing anything. It caches the scene and its characters afresh."""
    fight = open_scene(given, judge).fight(judge)
    scene = scene_of(fight, pause := play(fight), judge)
    judge.note("Nothing was rolled or changed.")
    return ShowResult(scene=scene, **judge.report(in_words(fight, pause)))
