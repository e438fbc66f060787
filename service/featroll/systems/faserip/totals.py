"""Health and Karma by their formulas."""

from featroll.core.characters import CharacterInput
from featroll.core.judge import Judge
from featroll.core.operation import Input, Result, query
from featroll.systems.faserip.sheet import FORMULAS, Abilities, Sheet


def mismatch(abilities: Abilities, name: str, stated: int | None) -> str | None:
    """The warning for a stated `health` or `karma` that is not what its formula gives."""
    total = abilities.total(name)
    if stated is None or total is None or stated == total:
        return None
    return f"{name.title()} is stated as {stated}, but {_formula(name)} is {total}. The stated figure is kept."


def _formula(name: str) -> str:
    return " + ".join(map(str.title, FORMULAS[name]))


class TotalsInput(Input):
    """Whose totals to work out."""

    character: CharacterInput[Sheet]
    """The character."""


class TotalsResult(Result):
    """Full Health and starting Karma. Each is null when an ability in it is missing, or is Beyond."""

    health: int | None
    """Fighting + Agility + Strength + Endurance, by rank number."""
    karma: int | None
    """Reason + Intuition + Psyche, by rank number."""
    warnings: list[str]
    """Where the sheet states another figure. Karma may well have been earned or spent."""


@query(example={"character": {"sheet": Sheet.example}})
def totals(given: TotalsInput, judge: Judge) -> TotalsResult:
    """Work out a character's full Health and starting Karma from their abilities."""
    sheet = judge.sheet(given.character)
    abilities = sheet.abilities.but(endurance=sheet.base.endurance or sheet.abilities.endurance)
    sums = {name: abilities.total(name) for name in FORMULAS}
    said = {name: "unknown" if total is None else total for name, total in sums.items()}
    for name in FORMULAS:
        judge.note("{} is {}.", _formula(name), said[name])
    stated = {"health": sheet.base.health or sheet.health, "karma": sheet.karma}
    warnings = [warning for name in FORMULAS if (warning := mismatch(abilities, name, stated[name]))]
    summary = f"{sheet.name}: Health {said['health']}, Karma {said['karma']}."
    return TotalsResult(health=sums["health"], karma=sums["karma"], warnings=warnings, **judge.report(summary))
