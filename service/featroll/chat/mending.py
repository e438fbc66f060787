"""Whole lines that play, to offer in place of one that was refused."""

import re
from collections.abc import Iterator
from itertools import islice

from featroll.chat.commands import commands_of
from featroll.chat.forms import forms_of
from featroll.chat.line import Misread, read_line
from featroll.chat.phrasing import FILLERS
from featroll.chat.playing import attempt
from featroll.chat.reading import understand
from featroll.chat.seat import Seat
from featroll.core.errors import FeatrollError, InvalidInput, RuleViolation
from featroll.core.text import fold, nearest

_LONGEST_MENDED = 300
_MOST_TRIED = 24
_MOST_OFFERED = 4
_MOST_SLIPS = 2


def working_lines(text: str, refusal: FeatrollError, seat: Seat) -> list[str]:
    """The line with its slip mended. Failing that, as much of it as plays, or else the likest line of `help`."""
    text, mender = " ".join(text.split()), _Mender(seat)
    if len(text) <= _LONGEST_MENDED:
        if found := mended(text, refusal, seat):
            return found
        if found := [*islice(filter(mender.plays, islice(_shortened(text, seat), _MOST_TRIED // 2)), 1)]:
            return found
    if isinstance(refusal, RuleViolation):  # the line was understood, so another one is no help
        return []
    forms = forms_of(seat)
    lines = [*forms.starters(seat), *(line for line, _ in forms.examples), *forms.more_examples]
    lines += [each.example for each in commands_of(forms.commands, seat)]
    words = set(fold(text).split()) - FILLERS - set(fold(" ".join(seat.party.names)).split())
    lines.sort(key=lambda line: -len(words & set(fold(line).split())))
    return [*islice(filter(mender.plays, lines), 1), "help"]


def mended(text: str, refusal: FeatrollError, seat: Seat) -> list[str]:
    """The line with each of the refusal's suggestions in the place of the words that it blames."""
    return [*islice(_Mender(seat).mended(text, refusal, _MOST_SLIPS), _MOST_OFFERED)]


class _Mender:
    """Tries only so many lines, so that a refusal stays quick."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._tried: dict[str, FeatrollError | None] = {}

    def plays(self, text: str) -> bool:
        if text not in self._tried:
            if len(self._tried) >= _MOST_TRIED or self._seat.judge.share_of_time_used() > 0.5:
                return False
            played = attempt(text, self._seat)
            self._tried[text] = played if isinstance(played, FeatrollError) else None
        return self._tried[text] is None

    def mended(self, text: str, refusal: FeatrollError, slips: int) -> Iterator[str]:
        tries = [[*_put_in(text, refusal, each)] for each in refusal.suggestions[:_MOST_OFFERED]]
        found = dict.fromkeys(line for lines in tries for line in islice(filter(self.plays, lines), 1))
        yield from found
        if not found and slips > 1 and tries and tries[0] and (further := self._tried.get(tries[0][0])):
            yield from self.mended(tries[0][0], further, slips - 1)


def _put_in(text: str, refusal: FeatrollError, suggestion: str) -> Iterator[str]:
    """The places where a suggestion may belong: among the words that are quoted, or else at the end, or by itself."""
    head, hash_sign, label = text.partition("#")
    blamed = re.search('"([^"]+)"', refusal.detail)
    found = blamed and re.search(rf"(?<![^\W\d]){re.escape(blamed[1])}(?![^\W\d])", head, re.IGNORECASE)
    if found:
        before, slip, after = head[: found.start()], found[0], head[found.end() :] + hash_sign + label
        # `4t` becomes `4 tons`.
        if (figure := re.match(r"[0-9][0-9.,/ ]*", slip)) and suggestion[:1].isalpha():
            yield f"{before}{figure[0].strip()} {suggestion}{after}"
        for word in nearest(suggestion, slip.split(), limit=1) if " " in slip and " " not in suggestion else ():
            yield before + slip.replace(word, suggestion, 1) + after
        yield before + suggestion + after
    else:
        yield f"{head.rstrip()} {suggestion} {hash_sign}{label}".rstrip()
    if not found and (" " in suggestion):
        yield suggestion


def _shortened(text: str, seat: Seat) -> Iterator[str]:
    """The line without one of its modifiers, and then with its last words as the label."""
    try:
        line = read_line(text, forms_of(seat).keywords)
    except FeatrollError:
        return
    parts = [part for _, part in line.typed]
    words = [n for n, (name, _) in enumerate(line.typed) if not name]
    fewer = (line.labeled(parts[:n] + parts[n + 1 :]) for n in range(len(parts)) if n not in words)
    cuts = [words[count:] for count in range(len(words) - 1, 0, -1)]
    cuts += [words[:count] for count in range(1, len(words))]
    labeled = (
        " ".join([*(part for n, part in enumerate(parts) if n not in cut), "#", *(parts[n] for n in cut), line.label])
        for cut in cuts
    )
    yield from fewer
    try:
        understand(text, seat)
    except InvalidInput as error:  # words that were understood are no label
        yield from () if isinstance(error, Misread) else map(str.strip, labeled)
