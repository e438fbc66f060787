"""The flags that commands take, and what was given for them."""

from collections.abc import Callable
from dataclasses import dataclass

from featroll.core.errors import InvalidInput


class Misuse(InvalidInput):
    """A fault in the command line itself. Its `field` is a flag."""


@dataclass(frozen=True)
class Flag:
    name: str
    placeholder: str  # empty for a switch
    help: str | Callable[[], str]
    key: str = ""  # the input field that it gives, if it gives one
    repeats: bool = False


Given = list[tuple[Flag, str]]  # a switch's text is `true` or `false`, if it is well given

INPUT = Flag("--input", "JSON|FILE", "The whole input, as the API takes it. Flags replace its fields.")
WRITE = Flag(
    "--write",
    "[WHICH=]FILE",
    "Write the resulting character's document to a file. Of several, say which: --write target=FILE.",
    repeats=True,
)
OVERWRITE = Flag("--overwrite", "", "Replace a file even though it holds something else, which is then lost.")
JSON = Flag("--json", "", "Print the API's JSON, and any error as JSON on standard error.")
URL = Flag("--url", "URL", "Call this server instead of running the rules here. Default: $FEATROLL_URL.")
API_KEY = Flag("--api-key", "KEY", "The server's API key. Default: $FEATROLL_CLIENT_KEY.")
COMMON = (INPUT, WRITE, OVERWRITE, JSON, URL, API_KEY)
FILE = Flag("FILE", "", "The file to read, as it was saved. Without one, or with -, standard input.")
CHARSET = Flag(
    "--charset", "NAME", "The character set of FILE, such as shift_jis. Without it, Unicode or Windows-1252."
)
SIDE = Flag(
    "--side",
    "SIDE=CHARACTER",
    "A combatant and their side, such as heroes=heron.json. Repeat it for each.",
    repeats=True,
)
AUTO = Flag("--auto", "SIDE", "A side whose combatants play themselves. Repeat it for each.", repeats=True)
SERVE = (
    Flag("--host", "HOST", "The address to listen on. Default: $FEATROLL_HOST, or 127.0.0.1."),
    Flag("--port", "PORT", "The port to listen on. Default: $FEATROLL_PORT, or 8000."),
    Flag("--workers", "N", "How many processes. Above 1 needs Redis. Default: $FEATROLL_WORKERS, or 1."),
)


def settings_in(given: Given) -> dict[str, str]:
    """The flags that give no input field, by name."""
    return {flag.name: text for flag, text in given if not flag.key}
