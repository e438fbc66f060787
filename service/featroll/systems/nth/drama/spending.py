"""Drama Points: starting with them, earning them, spending them, and Compels."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count, Model, Name, Positive
from featroll.core.operation import Input, Result, mutation, query
from featroll.core.text import counted, quoted
from featroll.systems.nth.characters import kept, sheet_of
from featroll.systems.nth.drama.invokes import invokable
from featroll.systems.nth.drama.points import changed_points, point_cost, with_drama_points
from featroll.systems.nth.feats.attempt import name_of
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.sheet import Sheet
from featroll.systems.nth.status import note_states


class StartingDramaPointsInput(Input):
    """The size of the table."""

    players: Positive
    """How many player characters there are."""


class StartingDramaPointsResult(Result):
    """Everyone's Drama Points at the start of play."""

    per_player: int
    """What each player character starts with."""
    judge_pool: int
    """What the Judge starts with, for all of their characters. Pass it on as a bare `dramaPoints`."""


@query(example={"players": 4})
def starting_drama_points(given: StartingDramaPointsInput, judge: Judge) -> StartingDramaPointsResult:
    """Work out the Drama Points that each player starts with, and the Judge's pool."""
    each, extra = figure_of(judge, "starting-drama-points"), figure_of(judge, "judge-extra-drama-points")
    judge.note("The Judge has one for each of {}, and {} more.", counted(given.players, "player"), extra)
    pool = given.players + extra
    summary = f"{counted(each, 'Drama Point')} for each player, and {pool} for the Judge."
    return StartingDramaPointsResult(per_player=each, judge_pool=pool, **judge.report(summary))


class Holder(Model):
    character: CharacterInput[Sheet] | None = None
    """Whose Drama Points they are, in place of `dramaPoints`."""
    drama_points: Count | None = None
    """Drama Points in hand, such as the Judge's pool, in place of a character."""


def _pay_holder(judge: Judge, given: Holder, change: int) -> tuple[int, Character[Sheet] | None]:
    exactly_one(character=given.character, dramaPoints=given.drama_points)
    return _pay(judge, sheet_of(judge, given.character), given.drama_points, change, "character", "dramaPoints")


def _pay(
    judge: Judge, sheet: Sheet | None, bare: int | None, change: int, at: str, field: str
) -> tuple[int, Character[Sheet] | None]:
    if sheet is None:
        return changed_points(judge, f"the {at}", need(bare, field), change, field), None
    sheet = with_drama_points(judge, sheet, change, at)
    return sheet.drama_points or 0, kept(judge, sheet)


class DramaPointsInput(Holder, Input):
    """Drama Points to spend or to earn."""

    points: Positive = 1
    """How many."""
    reason: Name | None = None
    """What for, such as `a hint` or `a moral action`. It goes into the summary."""


class DramaPointsResult(Result):
    """Drama Points after a change."""

    drama_points: int
    """How many are now in hand."""
    character: Character[Sheet] | None
    """The character afterward, when one was given."""


def _change(given: DramaPointsInput, judge: Judge, verb: str, change: int) -> DramaPointsResult:
    left, character = _pay_holder(judge, given, change)
    note_states(judge, character.sheet if character else None)
    summary = f"{name_of(character.sheet if character else None, 'The holder')} {verb} "
    summary += counted(given.points, "Drama Point") + (f" for {given.reason}" if given.reason else "")
    return DramaPointsResult(drama_points=left, character=character, **judge.report(f"{summary}: {left} in hand."))


@mutation(example={"dramaPoints": 3, "reason": "a hint"})
def spend_drama_points(given: DramaPointsInput, judge: Judge) -> DramaPointsResult:
    """Spend Drama Points from a character or a pool.

    A FEAT's `distinctions`, `push` and `compel` charge their own. This is for everything else, such as a hint.
    """
    return _change(given, judge, "spends", -given.points)


@mutation(example={"dramaPoints": 1, "reason": "a moral action"})
def earn_drama_points(given: DramaPointsInput, judge: Judge) -> DramaPointsResult:
    """Earn Drama Points, as for a moral action, a concession or a Scene Distinction that the Judge adds."""
    return _change(given, judge, "earns", given.points)


class CompelInput(Holder, Input):
    """Who is Compelled, and by whom. With no compeller, as when Compelling oneself, the Judge gives the point."""

    distinction: Name | None = None
    """With a character: the Distinction on their sheet, or a Complication by its label or slot."""
    scene_distinction: Name | None = None
    """A Scene Distinction or Advantage, in place of `distinction`."""
    compeller: CharacterInput[Sheet] | None = None
    """Who Compels, in place of `compellerDramaPoints`."""
    compeller_drama_points: Count | None = None
    """The Drama Points of whoever Compels, such as the Judge's pool."""
    resist: bool = False
    """Refuse the Compel, and pay the compeller a Drama Point rather than earn one."""


class CompelResult(DramaPointsResult):
    """How a Compel turned out."""

    compelled: bool
    """Whether it stands, so that the character fails or suffers for it."""
    compeller_drama_points: int | None
    """The compeller's Drama Points afterward, when they were given."""
    compeller: Character[Sheet] | None
    """The compeller afterward, when one was given."""


@mutation(example={"dramaPoints": 1, "compellerDramaPoints": 5})
def compel(given: CompelInput, judge: Judge) -> CompelResult:
    """Compel a Distinction, or resist the Compel. A Drama Point changes hands either way."""
    at_most_one(distinction=given.distinction, sceneDistinction=given.scene_distinction)
    at_most_one(dramaPoints=given.drama_points, distinction=given.distinction)
    at_most_one(compeller=given.compeller, compellerDramaPoints=given.compeller_drama_points)
    name = given.scene_distinction
    if given.character and not name:
        named = need(given.distinction, "distinction", "with a character")
        name, _ = invokable(judge.sheet(given.character), named, "distinction")
    change = -point_cost(judge) if given.resist else point_cost(judge)
    left, character = _pay_holder(judge, given, change)
    theirs, compeller = given.compeller_drama_points, None
    if given.compeller or theirs is not None:
        sheet = sheet_of(judge, given.compeller)
        theirs, compeller = _pay(judge, sheet, theirs, -change, "compeller", "compellerDramaPoints")
    summary = f"{name_of(character.sheet if character else None)} {'resists' if given.resist else 'accepts'} the Compel"
    summary += f" of {quoted(name)}" if name else ""
    return CompelResult(
        compelled=not given.resist,
        drama_points=left,
        character=character,
        compeller_drama_points=theirs,
        compeller=compeller,
        **judge.report(f"{summary}: {counted(left, 'Drama Point')} in hand."),
    )
