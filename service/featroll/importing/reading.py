"""The import operation, as every game that has one shares it."""

from collections.abc import Callable
from functools import cache
from typing import Generic

from featroll.core.characters import S
from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.operation import Input, Result
from featroll.core.text import counted, one_line
from featroll.importing.actors.actors import Actors
from featroll.importing.pages import Page
from featroll.importing.shared.documents import NotYaml, is_json, json_values, may_be_yaml, yaml_values
from featroll.importing.shared.drafts import Cell, Draft, Findings, ImportProblem, Severity
from featroll.importing.shared.hints import Hints
from featroll.importing.shared.lines import with_plain_spaces
from featroll.importing.shared.sheet_values import SheetValues
from featroll.importing.shared.vocabulary import NAME, Vocabulary

_hints = cache(Hints)


class ImportInput(Input):
    """Characters to import."""

    text: str
    """Stat blocks, a CSV or TSV roster, Foundry actors, JSON or YAML. REST also takes the file itself as the body."""


class ImportResult(Result, Generic[S]):
    """The characters that were found. None is cached: send a sheet to `saveCharacter` for that."""

    sheets: list[S]
    """The characters, in the order of the text."""
    problems: list[ImportProblem]
    """What was left out or may be wrong: the errors by row, and then the warnings. It stops at 10,000."""
    problem_count: int
    """How many problems there are in all."""


def import_sheets(
    text: str, judge: Judge, words: Vocabulary, build: Callable[[SheetValues], S], result: type[ImportResult[S]]
) -> ImportResult[S]:
    """Read every character in `text`. `build` makes one game's sheet from a character's cells."""
    limits = judge.limits
    # A character is at least a byte. Counting UTF-8 instead would refuse a Windows-1252 file that is within the limit.
    if len(text) > limits.max_import_bytes:
        raise limits.exceeded("max_import_bytes", "The text has too many bytes", "text")
    findings = Findings(limits, _hints(words), judge.check_time)
    text = with_plain_spaces(text).removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if is_json(text):
        findings.note("The text is JSON: `row` counts its actors.")
        Actors(words, findings).read(json_values(text, findings))
    elif not (may_be_yaml(text) and _read_yaml(text, words, findings)):
        Page(text, words, findings).read()

    sheets: list[S] = []
    while findings.drafts:  # each is let go as it is used: fewer live objects make for shorter collector pauses
        judge.check_time()
        draft = findings.drafts.popleft()
        if _is_character(draft, words):
            sheets.append(build(SheetValues(draft, len(sheets), words, findings)))
        else:
            _report_whole(draft, findings)
    if not sheets:
        raise InvalidInput(_expected(words), "text")
    for step in findings.steps:
        judge.note(step)
    judge.note("Found {}.", counted(len(sheets), "character"))
    if findings.problem_count:
        judge.note("Some of the text is left out, or is not read as it is written: see `problems`.")
    summary = f"Imported {counted(len(sheets), 'character')}, with {counted(findings.problem_count, 'problem')}."
    problems = findings.problems()
    return result(sheets=sheets, problems=problems, problem_count=findings.problem_count, **judge.report(summary))


def _read_yaml(text: str, words: Vocabulary, findings: Findings) -> bool:
    """Whether the text is YAML that has characters. If not, it may still read as stat blocks."""
    try:
        values = yaml_values(text, findings)
    except NotYaml as error:
        message = f"This looks like YAML, but is not valid, so it is read as plain text: {error.problem}."
        findings.report(Severity.WARNING, Cell("", error.row), one_line(message))
        return False
    actors = Actors(words, findings)
    if not actors.any_in(values):
        return False
    findings.note("The text is YAML: `row` counts its characters.")
    actors.read(values)
    return True


def _report_whole(draft: Draft, findings: Findings) -> None:
    """What makes no sheet has no notes either, so all of it is reported."""
    first, *cells = draft.cells.values() or [Cell("", draft.row)]
    findings.report(Severity.WARNING, first, "Too few abilities can be read here to make a character.")
    entries = [
        Cell(f"{each.name} {each.rank or ''}".strip(), each.row) for some in draft.lists.values() for each in some
    ]
    for cell in (*cells, *entries, *draft.notes):
        if cell.text:
            findings.report(Severity.WARNING, cell, "This belongs to no character.")


def _is_character(draft: Draft, words: Vocabulary) -> bool:
    """Prose about the abilities has their labels too, but neither ranks nor anything so short. `I 5` is no one."""
    cells = [cell for key, cell in draft.cells.items() if key in words.abilities and cell.text]
    if any(cell.fault for cell in cells):
        return True
    if len(cells) < 2:
        return NAME in draft.cells and any(words.rank.fullmatch(cell.text) for cell in cells)
    if any(words.value.match(cell.text.lstrip("'=\"")) for cell in cells):
        return True
    return all(len(cell.text) <= 20 for cell in cells) and (NAME in draft.cells or len(cells) > 3)


def _expected(words: Vocabulary) -> str:
    letters = " ".join(words.initials.upper())
    return (
        f'No character was found. Expected a stat block with lines such as "{words.sample}", a header "{letters}" '
        f'over ranks, a CSV or TSV roster with a header such as "Name,{letters.replace(" ", ",")}", '
        "or a character in JSON or YAML, such as a Foundry actor."
    )
