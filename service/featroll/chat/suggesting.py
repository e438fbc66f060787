"""The operation that finishes a line."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from pydantic import Field

from featroll.chat.forms import forms_of
from featroll.chat.line import written
from featroll.chat.played import Played
from featroll.chat.playing import rehearse
from featroll.chat.rolling import LineInput, seat_of
from featroll.chat.seat import Seat
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Operation, Result, query
from featroll.core.text import counted, one_line

_MOST_TRIED = 120
_LONGEST_FINISHED = 200
_MOST_WORDS = 5  # of a phrase that has been begun


class SuggestInput(LineInput):
    """A line as far as it has been typed, which may be empty."""

    limit: Annotated[int, Field(ge=1, le=50)] = 10
    """The most suggestions to return."""


class Suggestion(Model):
    """A whole line, which plays as it stands."""

    text: str
    """The line."""
    label: str
    """What it would do, with its odds where it has any."""


class SuggestResult(Result):
    """Ways to finish a line."""

    suggestions: list[Suggestion]
    """The lines. If the text is already a whole line, it comes first."""


@query(example={"game": "nth", "text": "amazing vs torn"})
def suggest(given: SuggestInput, judge: Judge) -> SuggestResult:
    """List whole lines that complete what has been typed, for autocomplete. Nothing is rolled."""
    seat = seat_of(given, judge)
    found = list(islice(_playable(one_line(given.text, len(given.text)).lstrip(), seat), given.limit))
    judge.note("Each line was tried, on dice that count for nothing.")
    return SuggestResult(suggestions=found, **judge.report(f"{counted(len(found), 'suggestion')}."))


def _playable(typed: str, seat: Seat) -> Iterator[Suggestion]:
    lines: dict[str, str] = {}
    for text in islice(_candidates(typed, seat), _MOST_TRIED):
        lines.setdefault(text.lower(), text)
    for text in lines.values():
        if seat.judge.share_of_time_used() > 0.5:  # what has been found is better than a refusal
            return
        if played := rehearse(text, seat):
            yield Suggestion(text=text, label=_label(played, seat))
    if "help".startswith(typed.lower().strip()):
        yield Suggestion(text="help", label="List the forms that a line can take.")


def _candidates(typed: str, seat: Seat) -> Iterator[str]:
    if typed:
        yield typed.rstrip()
    if "#" in typed or len(typed) > _LONGEST_FINISHED:
        return
    examples = [text for text, _ in forms_of(seat).examples]
    if not typed:
        yield from examples
    phrases = list(forms_of(seat).phrases(seat))
    starts = [word.start() for word in re.finditer(r"\S+", typed)][-_MOST_WORDS:]
    for start in [*starts, len(typed)] if typed[-1:] in ("", " ") else starts:
        begun = typed[start:].lower()
        yield from (typed[:start] + phrase for phrase in phrases if phrase.lower().startswith(begun))
    whole = [*examples, *map(_example_line, seat.book.operations.values())]
    yield from (text for text in whole if text.lower().startswith(typed.lower()) and "{" not in text)


def _example_line(operation: Operation) -> str:
    fields = [written(key, value) for key, value in operation.example.items() if key not in ("rolls", "seed")]
    return " ".join([operation.slug, *fields])


def _label(played: Played, seat: Seat) -> str:
    """Never the rehearsal's own summary if it rolled, since that would pass for a result."""
    if not played.operation.mutation:
        return str(played.result["summary"])
    odds = rehearse(" ".join(["odds", *played.line.without(["rolled"])]), seat)
    return str(odds.result["summary"]) if odds else one_line(played.operation.description.partition("\n")[0])
