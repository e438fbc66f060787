"""Reading the characteristics of a pasted sheet: `15 CON 10`, or `CON: 15`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.text import counted, listed
from featroll.systems.hero.characteristics.scores import FIELDS, PRIMARY, Characteristic, CharacteristicValues
from featroll.systems.hero.characteristics.scores import characteristic_cost as cost_of
from featroll.systems.hero.importing.leftovers import MOST_NOTES, Leftovers, Place
from featroll.systems.hero.importing.scores import SIXTH_EDITION, field_of, values_of, within_range
from featroll.systems.hero.sheet import Sheet

_NAMES = {word: name for name, field in FIELDS.items() for word in (name.lower(), field)} | {"bod": Characteristic.BODY}
_ANY_NAME = rf"(?a:{'|'.join(_NAMES)})"
_LABEL = rf"(?<![\w/])(?P<label>{_ANY_NAME})(?![\w/])"
# `15/25` is a value without powers and with them. `12-` is a roll, and `3d6` or `2.8` no value.
_VALUE = r"(?<![\w/.+-])(?P<value>-?[0-9]{1,6}(?: ?/ ?[0-9]{1,6})?)(?![\w/+-]|[.,][0-9])"
_AFTER = rf"(?: (?P<after>-?[0-9]{{1,6}})(?![\w/.-]| {_ANY_NAME}\b))?"
# The printed sheet gives a figured characteristic's formula after it: `8 PD (STR/5)`.
_FORMULA = r"(?P<formula> \((?:1 ?\+ ?\(?)?(?:STR|DEX|CON|BODY)| (?:STR|DEX|CON|BODY)(?= ?[+/x]))?"
# In `10 x3 24 DEX: 18`, the 24 ends one column of the sheet, and `DEX: 18` starts the next.
_VALUE_FIRST = re.compile(
    rf"{_VALUE} {_LABEL}(?! (?!(?:STR|DEX|CON|BODY) ?[+/x])[a-z]{{2}}|: ?[0-9]){_FORMULA}{_AFTER}", re.IGNORECASE
)
_LABEL_FIRST = re.compile(rf"{_LABEL}(?: ?[:=] ?| - | ){_VALUE}", re.IGNORECASE)
_LABEL_AND_DIGIT = re.compile(rf"(?=[^0-9]*+[0-9]).*?{_LABEL}", re.IGNORECASE)
_GAPS = re.compile(r"[\s|*_\u200b]+")
_SIXTH_ONLY = re.compile(r"\b[OD]MCV\b")
_NAME_LINE = re.compile(r"(?:character |hero )?name ?: ?(.+)", re.IGNORECASE)
_NEXT_BOX = re.compile(r" (?:(?:Base )?[OD]CV\b|Player(?: Name)? ?:|Val Char)")  # beside the name on a printed sheet
_HEADING = re.compile(r"(?:(?:val(?:ue)?|char(?:acteristics?)?|stats?|cost|pts|points|base|roll|notes)\b\W*)+", re.I)
_EXPECTED = 'No character was found. Expected a Hero Designer file, or a sheet with lines such as "15 CON 10".'


class _Line(NamedTuple):
    place: Place
    plain: str  # without a table's rules or Markdown's stars


class _Score(NamedTuple):
    name: Characteristic
    text: str
    after: str | None
    line: _Line
    starts_line: bool
    fills_line: bool
    has_formula: bool

    @property
    def stands_alone(self) -> bool:
        return self.starts_line or bool(self.after) or self.has_formula


def read_pasted_sheet(text: str, judge: Judge, leftovers: Leftovers) -> Sheet:
    lines = list(_lines(text, judge))
    scores = _scores(lines, judge)
    if not scores:
        raise InvalidInput(_EXPECTED, "text")
    if any(_SIXTH_ONLY.search(line.plain) for line in lines) and all(each.name != "COM" for each in scores):
        raise InvalidInput(SIXTH_EDITION, "text")
    values, first = _first_of_each(scores, leftovers), min(score.line.place.row for score in scores)
    if missing := [name for name in Characteristic if name not in values]:
        message = f"No {listed(missing)} was found, so the sheet has the base value."
        leftovers.warn(Place(first, ""), message, field_of(missing[0]) if len(missing) == 1 else "characteristics")
    title, name = _title(lines, first)
    _keep_the_rest([line for line in lines if line is not title], scores, leftovers)
    judge.note("Read {} from the text.", counted(len(values), "characteristic"))
    return Sheet(name=leftovers.character_name(name), characteristics=values_of(values))


def _lines(text: str, judge: Judge) -> Iterator[_Line]:
    most = judge.limits.max_import_rows
    rows = re.split(r"\r\n?|\n", text.rstrip(), maxsplit=most)
    if len(rows) > most:
        raise judge.limits.exceeded("max_import_rows", "The text has too many rows", "text")
    for row, line in enumerate(rows, 1):
        judge.check_time()
        # The rest of a longer line is reported when it does not fit in the notes.
        plain = _GAPS.sub(" ", line[:MOST_NOTES].replace("\u2212", "-")).strip().lstrip("#>• ").removeprefix("- ")
        if line.strip():
            yield _Line(Place(row, line.strip()), plain)


def _scores(lines: list[_Line], judge: Judge) -> list[_Score]:
    """`15 CON 10` can be read both ways round, so the way that more lines start decides for all."""
    by_value, by_label = _found(lines, _VALUE_FIRST, judge), _found(lines, _LABEL_FIRST, judge)
    opening = [sum(each.starts_line for each in found) for found in (by_value, by_label)]
    is_printed_sheet = any(each.has_formula for each in by_value)
    if not is_printed_sheet and (opening[1], len(by_label)) > (opening[0], len(by_value)):
        return by_label
    # In the middle of a line, `2 END` is what something costs, unless the line is a run of such pairs.
    runs = {each.line.place.row for each in by_value if each.starts_line and not each.after}
    scores = [each for each in by_value if each.stands_alone or each.line.place.row in runs]
    if _cost_comes_first(scores, judge):
        return [each._replace(text=each.after) for each in scores if each.after]
    return scores


def _found(lines: list[_Line], pattern: re.Pattern[str], judge: Judge) -> list[_Score]:
    scores = []
    for line in lines:
        judge.check_time()
        for match in pattern.finditer(line.plain):
            after, whole = match.groupdict().get("after"), match[0] == line.plain
            name, has_formula = _NAMES[match["label"].lower()], bool(match.groupdict().get("formula"))
            scores.append(_Score(name, match["value"], after, line, not match.start(), whole, has_formula))
            if len(scores) > judge.limits.max_import_rows:
                raise judge.limits.exceeded("max_import_rows", "The text has too many characteristics", "text")
    return scores


def _cost_comes_first(scores: list[_Score], judge: Judge) -> bool:
    """Some sheets have `10 CON 15`. The prices show which number is the value."""

    def buys(name: Characteristic, cost: str, value: str) -> bool:
        if not (cost.lstrip("-").isdigit() and value.isdigit() and int(value) < 1000):
            return False
        return cost_of(judge, CharacteristicValues.model_validate({FIELDS[name]: int(value)}), name) == int(cost)

    pairs = [(each.name, each.text, each.after) for each in scores[:20] if each.name in PRIMARY and each.after]
    return sum(buys(name, before, after) - buys(name, after, before) for name, before, after in pairs) > 0


def _first_of_each(scores: list[_Score], leftovers: Leftovers) -> dict[Characteristic, int]:
    values: dict[Characteristic, int] = {}
    for score in sorted(scores, key=lambda each: not each.starts_line):
        name, place, value = score.name, score.line.place, int(score.text.rpartition("/")[2])
        if name not in values:
            values[name] = within_range(name, value, place, leftovers)
            if "/" in score.text:
                leftovers.warn(place, f"Of the two values for {name}, the second is used.", field_of(name))
        elif value != values[name]:
            message = f"{name} is already {values[name]:,}, so this {value:,} is kept in `notes` alone."
            leftovers.warn(place, message, field_of(name))
    return values


def _title(lines: list[_Line], first_score: int) -> tuple[_Line | None, Place]:
    """The line that names the character, and the name."""
    for line in lines:
        if labelled := _NAME_LINE.fullmatch(line.plain):
            name = _NEXT_BOX.split(labelled[1], maxsplit=1)[0]
            is_whole = name == labelled[1] and line.place.row != first_score
            return (line if is_whole else None), Place(line.place.row, name)
    top = lines[0]
    if top.place.row < first_score and not _HEADING.fullmatch(top.plain[:200]) and any(map(str.isalpha, top.plain)):
        return top, Place(top.place.row, top.plain)
    return None, Place(top.place.row, "")


def _keep_the_rest(lines: list[_Line], scores: list[_Score], leftovers: Leftovers) -> None:
    first_rows = {score.name: score.line.place.row for score in reversed(scores) if score.starts_line}
    used_up = {each.line.place.row for each in scores if each.fills_line and "/" not in each.text}
    used_up &= set(first_rows.values())
    with_scores = {score.line.place.row for score in scores}
    unread = []
    for line in lines:
        if line.place.row not in used_up:
            leftovers.keep(line.place)
        if line.place.row in with_scores or _HEADING.fullmatch(line.plain[:200]):
            continue
        if _LABEL_AND_DIGIT.match(line.plain):
            leftovers.warn(line.place, "This names a characteristic, but is not read. It is kept in `notes`.", "notes")
        elif any(map(str.isalnum, line.plain)):
            unread.append(line)
    if unread:
        message = (
            f"Only characteristics are read from a paste, so `notes` has its {counted(len(unread), 'other line')}."
        )
        leftovers.warn(unread[0].place, message, "notes")
