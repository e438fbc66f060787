"""The Health and Sanity that a sheet brings to a fight."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.tables import Row, Table
from featroll.core.text import listed
from featroll.systems.nth import GAME
from featroll.systems.nth.ranks import Rank, number_of, rank_of
from featroll.systems.nth.sheet import Attributes, Sheet

_SCORES = ("health", "sanity")


class FormulaRow(Row):
    sum_of: Annotated[list[str], Field(min_length=1, max_length=20)]


def _check(rows: Mapping[str, FormulaRow]) -> None:
    for key, row in rows.items():
        if key not in _SCORES:
            raise InvalidInput(f"The row must be {listed(_SCORES)}.", key)
        if any(name not in Attributes.model_fields for name in row.sum_of):
            raise InvalidInput(f"Each of `sumOf` must be {listed(Attributes.model_fields)}.", key)


SCORE_FORMULAS = Table(GAME, "score-formulas", FormulaRow, _check, open=True)


def with_scores(judge: Judge, sheet: Sheet) -> Sheet:
    """The sheet with any missing Health or Sanity filled in from its base, or else by the house's formula."""
    for score in _SCORES:
        if getattr(sheet, score) is None and (full := getattr(sheet.base, score) or _by_formula(judge, sheet, score)):
            sheet = sheet.but(**{score: full}).with_score(score, full)
    if sheet.health is None:
        detail = (
            "The sheet has no Health, and the Adventure Book has no formula for it. State `health`, "
            "or give the house table `score-formulas` a row whose attributes the sheet has."
        )
        raise InvalidInput(detail, "character.sheet.health")
    return sheet


def _by_formula(judge: Judge, sheet: Sheet, score: str) -> Rank | None:
    row = judge.rows(SCORE_FORMULAS).get(score)
    if row is None or not all(getattr(sheet.attributes, name) for name in row.sum_of):
        return None
    ranks = {name: getattr(sheet.base, name) or sheet.score(name) for name in row.sum_of}
    total = sum(number_of(ranks[name], f"character.sheet.attributes.{name}") for name in row.sum_of)
    judge.note("{} states no {}. By the house's formula it is {:,}.", sheet.name, score.title(), total)
    return rank_of(total)
