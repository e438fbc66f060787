"""The operation that finishes a line."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from pydantic import Field

from featroll.chat.commands import commands_of
from featroll.chat.forms import forms_of
from featroll.chat.help import example_line
from featroll.chat.mending import mended
from featroll.chat.played import Played
from featroll.chat.playing import attempt, rehearse
from featroll.chat.rolling import LineInput, seat_of
from featroll.chat.seat import Seat
from featroll.core.errors import FeatrollError
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Result, query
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
    is_any = False
    for text in lines.values():
        if seat.judge.share_of_time_used() > 0.5:  # what has been found is better than a refusal
            return
        # Someone who has typed nothing yet wants to see a die fall.
        if (played := rehearse(text, seat)) and (typed or played.cup.rolled):
            is_any = True
            yield Suggestion(text=text, label=_label(played, seat))
    if not is_any and len(typed) <= _LONGEST_FINISHED and isinstance(refusal := attempt(typed, seat), FeatrollError):
        for text in mended(typed.rstrip(), refusal, seat):
            if played := rehearse(text, seat):
                yield Suggestion(text=text, label=_label(played, seat))
    if "help".startswith(typed.lower().strip()):
        yield Suggestion(text="help", label="List the forms that a line can take.")


def _candidates(typed: str, seat: Seat) -> Iterator[str]:
    if typed:
        yield typed.rstrip()
    if "#" in typed or len(typed) > _LONGEST_FINISHED:
        return
    forms = forms_of(seat)
    examples = [*(text for text, _ in forms.examples), *forms.more_examples]
    examples += [each.example for each in commands_of(forms.commands, seat)]
    if not typed:
        yield from (*forms.starters(seat), *forms.deeds(seat), *examples)
    is_aiming = any(word in forms.verb_words for word in typed.lower().split()[-2:])
    names = [*map(seat.party.spelled, seat.party.members)]
    phrases = [
        *(names if is_aiming else ()),
        *forms.phrases(seat),
        *forms.deeds(seat),
        *forms.verb_words,
        *names,
    ]
    phrases += [f"with {name}" for name in forms.arms(seat.party.first.sheet)] if seat.party.first else []
    starts = [word.start() for word in re.finditer(r"\S+", typed)][-_MOST_WORDS:]
    for start in [*starts, len(typed)] if typed[-1:] in ("", " ") else starts:
        begun = typed[start:].lower()
        yield from (typed[:start] + phrase for phrase in phrases if phrase.lower().startswith(begun))
    whole = [*examples, *map(example_line, seat.book.operations.values())]
    yield from (text for text in whole if text.lower().startswith(typed.lower()) and "{" not in text)


def _label(played: Played, seat: Seat) -> str:
    """Never the rehearsal's own summary if it rolled, since that would pass for a result."""
    if not played.operation.mutation:
        return str(played.result["summary"])
    odds = rehearse(" ".join(["odds", *played.line.without(["rolled"])]), seat)
    return str(odds.result["summary"]) if odds else one_line(played.operation.description.partition("\n")[0])
