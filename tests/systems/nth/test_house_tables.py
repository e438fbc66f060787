"""No house file that passes its checks may make a rule crash."""

import pytest

from featroll import FeatrollError, Rules
from featroll.runner.registry import all_operations
from tests.support.calls import call
from tests.systems.nth.book import COLORS

NEVER_ZERO = ("-die", "-divisor", "-pages", "-inches", "-days", "-days-under-care")


def house(value, degree, effect):
    keys = {table["id"]: [row["key"] for row in table["rows"]] for table in call("nth.tables")["tables"]}
    rows = {
        "figures": lambda key: f"value = {max(value, int(key.endswith(NEVER_ZERO)))}",
        "degrees": lambda key: ", ".join(f"{color.lower()} = {degree}" for color in COLORS),
        "results-table": lambda key: ", ".join(f'{color.lower()} = "{effect}"' for color in COLORS),
    }
    return "".join(
        f"[nth.{id}]\n" + "".join(f'"{key}" = {{ {row(key)} }}\n' for key in keys[id]) for id, row in rows.items()
    )


@pytest.mark.parametrize("extremes", [(0, 0, "EXPIRE"), (1000, 20, "KNOCKOUT"), (1, 1, "DOUBLE")])
def test_every_example_survives_extreme_tables(tmp_path, extremes):
    (tmp_path / "default.toml").write_text(house(*extremes))
    rules = Rules(house_rules=tmp_path)
    for operation in all_operations():
        for seed in "abc" if operation.system == "nth" else ():
            dice = {"rolls": None, "seed": seed} if operation.rolls else {}
            try:
                code = rules.call(operation.id, operation.example | dice)["summary"]
            except FeatrollError as error:
                code = error.code
            assert code != "INTERNAL", operation.id


@pytest.mark.parametrize(
    "rows",
    [
        "[nth.figures]\nhealing-pages = { value = 0 }",
        '[nth.usual-abilities]\ndodge = { ability = "deft" }',
        '[nth.construct-types]\nVEHICLE = { mandatory = ["wheels"] }',
        "[nth.falling]\n1 = { yards = 0 }",
    ],
)
def test_a_row_that_no_rule_could_use_is_refused(tmp_path, rows):
    (tmp_path / "default.toml").write_text(rows)
    with pytest.raises(FeatrollError, match=r"default\.toml: nth"):
        Rules(house_rules=tmp_path)
