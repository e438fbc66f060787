"""Cutting a spreadsheet's lines into cells."""

import csv

from featroll.core.errors import InvalidInput, LimitExceeded
from featroll.importing.shared.drafts import Cell, Findings, Severity
from featroll.importing.shared.lines import Lines, plain

_LONGEST_ROW = 100_000
# After each, the lines that it swallowed are read again: without a limit, time would be quadratic.
_MOST_STRAY_QUOTES = 20


def cells_of(line: str, separator: str) -> list[str]:
    """The cells of one line, read on its own."""
    if separator == "|":
        bars = line.strip().replace("||", "|") if line.count("||") * 2 + 2 >= line.count("|") else line.strip()
        return [plain(cell.replace("\0", "|")) for cell in _between_bars(bars.replace("\\|", "\0"))]
    if line.count('"') % 2 or '"' not in line:
        return [cell.strip().strip('"') for cell in line.split(separator)]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _between_bars(line: str) -> list[str]:
    return (line[1:].removesuffix("|") if line.startswith("|") else line).split("|")


class Records:
    """Reads rows whose quoted cells may run over several lines."""

    def __init__(self, lines: Lines, findings: Findings) -> None:
        self._lines = lines
        self._findings = findings
        self._stray_quotes = 0

    def read(self, separator: str) -> tuple[list[str], int]:
        """The cells of the row that starts on the current line, and how many more lines it takes."""
        lines = self._lines
        line = lines.all[lines.at]
        if len(line) > _LONGEST_ROW:
            raise LimitExceeded(f"Row {lines.row:,} is too long: the limit is {_LONGEST_ROW:,} characters.", "text")
        if separator == "|" or '"' not in line:
            return cells_of(line, separator), 0
        rest = (lines.all[at][:_LONGEST_ROW] + "\n" for at in range(lines.at, len(lines.all)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            return [cell.strip() for cell in next(reader)], reader.line_num - 1
        except csv.Error:
            if reader.line_num > 1 or line.count('"') % 2:
                self._stray_quote(line)
            return cells_of(line, separator), 0

    def _stray_quote(self, line: str) -> None:
        row = self._lines.row
        self._stray_quotes += 1
        if self._stray_quotes > _MOST_STRAY_QUOTES:
            raise InvalidInput(f"Row {row:,} and many before it open a quotation that they never close.", "text")
        message = "A quotation is opened and never closed, so the row is read as if it had no quotes."
        self._findings.report(Severity.WARNING, Cell(line, row), message)
