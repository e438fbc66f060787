"""The docs say what the product does. A `sh` block followed by a `json` block is an example, and is run."""

import json
import re
import subprocess
import sys

import pytest

from featroll.api.app import App
from featroll.contract.rest import STATUSES
from featroll.runner.registry import all_operations
from featroll.settings import PREFIX, Settings
from tests.support.calls import assert_has
from tests.support.programs import ROOT, require
from tests.support.servers import environment, serving

PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").rglob("*.md")), *ROOT.glob("integrations/*/README.md")]
EXAMPLE = re.compile(r"```sh\n((?:(?!```).)*)```\n\n```json\n(.*?)```", re.DOTALL)
EXAMPLES = [
    pytest.param(*found, id=f"{page} {number}")
    for page in ("README.md", "docs/api.md", "docs/chat.md", "docs/house-rules.md", "docs/money.md")
    for number, found in enumerate(EXAMPLE.findall((ROOT / page).read_text("utf-8")), 1)
]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """A server with the set that the page on house rules shows."""
    folder = tmp_path_factory.mktemp("house-rules")
    (shown,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/house-rules.md").read_text("utf-8"), re.DOTALL)
    (folder / "our-table.toml").write_text(shown)
    with serving(house_rules=folder) as client:
        yield f"127.0.0.1:{client.base_url.port}"


@pytest.mark.parametrize(("command", "answer"), EXAMPLES)
def test_an_example_gives_what_it_shows(command, answer, address):
    require("curl")
    script = f'featroll() {{ "{sys.executable}" -m featroll "$@"; }}\n' + command.replace("127.0.0.1:8000", address)
    run = subprocess.run(["sh", "-c", script], env=environment() | {"no_proxy": "*"}, capture_output=True, check=True)
    assert_has(json.loads(run.stdout), json.loads(answer))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_setting_is_documented_with_its_default():
    text = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("operations.md", "limits.md"))
    documented = {
        name: default.replace(",", "") for name, default in re.findall(r"^\| `(\w+)` \| (.*?) \|", text, re.M)
    }

    def shown(value):
        return (",".join(value) or "none") if isinstance(value, list) else str(value).lower()

    defaults = {PREFIX + name.upper(): shown(field.default) for name, field in Settings.model_fields.items()}
    assert {name: default for name, default in documented.items() if name.startswith(PREFIX)} == defaults


def test_every_route_and_error_code_is_listed():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    routes = re.findall(r"`(/[^`]*)`", page.partition("## Routes")[2])
    patterns = {route: re.sub(r"<\w+>", ".+", route) for route in routes}
    app = App(Settings(discord_public_key="00" * 32, access_log=False))
    served = [*app._endpoints, *(each.path for each in all_operations())]
    assert [path for path in served if not any(re.fullmatch(each, path) for each in patterns.values())] == []
    assert [route for route, each in patterns.items() if not any(re.fullmatch(each, path) for path in served)] == []
    rows = re.findall(r"^\| ([A-Z_, ]+) \| \d", page, re.MULTILINE)
    assert {code for row in rows for code in row.split(", ")} == set(STATUSES)
