"""The operation that plays a line."""

from typing import Annotated

from pydantic import Field

from featroll.chat.cards import Card, card_of
from featroll.chat.help import asks_for_help, help_card
from featroll.chat.line import LONGEST
from featroll.chat.mending import working_lines
from featroll.chat.party import Party
from featroll.chat.playing import play
from featroll.chat.seat import Seat
from featroll.core.any_game import AnyCharacter, AnyCharacterInput, GameName, game_sheet
from featroll.core.characters import BaseSheet
from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.game import name_of_game
from featroll.core.judge import Judge
from featroll.core.model import Count, Json
from featroll.core.operation import Input, RolledResult, RollingInput, mutation
from featroll.core.rulebook import open_rulebook


class CharacterInput(AnyCharacterInput):
    """A character that a line may name, in any of its three forms."""

    index: Count | None = None
    """Accepted so that a returned character can go back in whole. It is not read."""


class ChangedCharacter(AnyCharacter):
    """A character that a line changed. Keep the document."""

    index: int | None
    """Which of the input's `characters` it replaces, from 0. Null for one that the line itself made."""


class LineInput(Input):
    game: GameName | None = None
    """The game, such as `nth` or `hero`. Without it, the characters' own."""
    text: Annotated[str, Field(max_length=LONGEST)]
    """The line, without the host's own command: `amazing vs good +1cs`. `help` lists the forms."""
    characters: Annotated[list[CharacterInput], Field(max_length=20)] = []
    """The characters that the line may name. An ability with no name before it is the first one's."""


def seat_of(given: LineInput, judge: Judge) -> Seat:
    game = given.game
    if game is None:
        telling = next((n for n, each in enumerate(given.characters) if not each.is_bare_sheet), None)
        at = need(telling, "game", "unless a character's document or snapshot says it")
        game = name_of_game(type(game_sheet(judge, given.characters[at], None, f"characters.{at}")))
    book = open_rulebook(judge.installed.game(game, "game"))
    sheets = [game_sheet(judge, each, game, f"characters.{n}") for n, each in enumerate(given.characters)]
    return Seat(judge, book, Party(sheets))


class RollInput(LineInput, RollingInput):
    """A line to play."""


class RollResult(RolledResult):
    """How a line was read, and what came of it."""

    operation: str | None
    """The operation that the line stands for, such as `nth.feat`. Null for `help`."""
    input: Json | None
    """That operation's input, with every die in `rolls`."""
    result: Json | None
    """That operation's own result. The snapshot ids in it are null: `characters` has them."""
    results: list[Json]
    """Each roll's result, if the line has a count such as `3x`. `result`, `success` and `color` are the first's."""
    success: bool | None
    """Whether it succeeded or hit. Null where the operation does not say."""
    color: str | None
    """BLUE, WHITE, GREEN, YELLOW or RED. Null where the operation has no color."""
    card: Card
    """What to show at the table."""
    characters: list[ChangedCharacter]
    """The characters that changed. Save them before the next line."""


@mutation(example={"game": "nth", "text": "remarkable vs good +1cs # Over the girder", "rolls": [72]})
def roll(given: RollInput, judge: Judge) -> RollResult:
    """Play a line as a player types it, and get a card to show.

    No word is dropped or guessed: one that fits nothing, or two things, is refused with whole lines that would play.
    """
    seat = seat_of(given, judge)
    try:
        if (about := asks_for_help(given.text, seat)) is not None:
            return _help(help_card(about, seat), judge)
        rolls = play(given.text, seat)
    except (InvalidInput, RuleViolation) as refusal:
        if refusal.field == "text":
            refusal.suggestions = working_lines(given.text, refusal, seat)
        raise
    first, card = rolls[0], card_of(rolls)
    for step in (f"The line is read as {first.operation.id}.", *first.request.notes, *first.cup.notes()):
        judge.note(step)
    for step in (step for played in rolls for step in played.result["steps"]):
        judge.note(step)
    report = judge.report_roll(card.outcome)
    report["caveats"] = sorted({caveat for played in rolls for caveat in played.result["caveats"]})
    changed = [(member.index if member else None, sheet) for played in rolls for member, sheet in played.changed]
    last = {index: n for n, (index, _) in enumerate(changed)}
    return RollResult(
        operation=first.operation.id,
        input=({"houseRules": given.house_rules} if given.house_rules else {}) | first.input,
        result=first.result,
        results=[played.result for played in rolls] if first.line.times else [],
        success=first.success,
        color=first.color,
        card=card,
        characters=[_kept(judge, at, sheet) for n, (at, sheet) in enumerate(changed) if at is None or last[at] == n],
        **report,
    )


def _help(card: Card, judge: Judge) -> RollResult:
    judge.note("Nothing was rolled or changed.")
    nothing = dict.fromkeys(("operation", "input", "result", "success", "color"))
    return RollResult(**nothing, results=[], card=card, characters=[], **judge.report_roll(card.outcome))


def _kept(judge: Judge, index: int | None, sheet: BaseSheet) -> ChangedCharacter:
    document = judge.document_of(sheet)
    character = ChangedCharacter(snapshot=None, document=document, status=judge.status_of(sheet), index=index)
    judge.store(name_of_game(type(sheet)), document, sheet, character)
    return character
