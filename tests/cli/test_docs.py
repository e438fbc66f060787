import doctest
import re
import shlex
import subprocess
import sys

from scripts.reference import reference_pages
from tests.support.programs import ROOT
from tests.support.servers import environment


def test_the_manuals_commands_print_what_it_shows(url, tmp_path):
    blocks = "".join(re.findall(r"```console\n(.*?)```", (ROOT / "docs/command-line.md").read_text(), re.DOTALL))
    examples = re.findall(r"^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", blocks, re.MULTILINE)
    assert len(examples) == blocks.count("\n$ ") + 1
    define = f'featroll() {{ {shlex.quote(sys.executable)} -m featroll "$@"; }}\n'
    for command, shown in examples:
        script = define + command.replace("\n> ", "\n").replace("http://127.0.0.1:8000", url)
        settings = environment() | {"no_proxy": "*", "NO_COLOR": "1", "COLUMNS": "120"}
        printed = subprocess.check_output(script, shell=True, cwd=tmp_path, env=settings, stderr=subprocess.STDOUT)
        assert doctest.OutputChecker().check_output(shown, printed.decode(), doctest.ELLIPSIS), printed.decode()


def test_each_link_in_the_reference_leads_to_one_heading():
    pages = reference_pages()
    anchors = {
        name: [heading.lower().replace(" ", "-") for heading in re.findall(r"^#+ (.*)", page, re.MULTILINE)]
        for name, page in pages.items()
    }
    for name, page in pages.items():
        links = re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page)
        assert links
        for file, anchor in links:
            assert not file or file in pages or (ROOT / "docs/reference" / file).exists()
            assert not anchor or anchors[file or name].count(anchor) == 1, f"{name}: {file}#{anchor}"


def test_the_reference_gives_an_operations_names_bounds_and_example():
    section = reference_pages()["nth.md"].partition("\n## payDebt\n")[2].partition("\n## ")[0]
    for part in (
        "`POST /v1/nth/pay-debt`\n",
        "mutation `nthPayDebt(input: NthPayDebtInput): NthPayDebtResult`",
        "| `columnShift` | integer | -100 to 100 | `0` |",
        "| `character` | [NthCharacter](#nthcharacter) or null |",
        "\nfeatroll nth pay-debt --debt Excellent ",
    ):
        assert part in section
