"""Splitting a command line into flags and their text.

argparse takes `-1,2` for a flag, cannot suggest a near miss, and echoes control characters, so it is not used.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from featroll.core.errors import InvalidInput
from featroll.core.text import nearest, quoted


class Misuse(InvalidInput):
    """A fault in the command line itself. Its `field` is a flag."""


@dataclass(frozen=True)
class Flag:
    name: str
    placeholder: str  # empty for a switch
    help: str
    key: str = ""  # the input field that it gives, if it gives one
    repeats: bool = False


Given = list[tuple[Flag, str]]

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
FILE = Flag("FILE", "", "The file to read, in any common encoding. Without one, or with -, standard input.")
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


def command_words(words: list[str]) -> tuple[list[str], list[str]]:
    """The game and the operation, as far as they are given, and all the rest. Common flags may come first."""
    valued = {flag.name for flag in COMMON if flag.placeholder}
    names: list[str] = []
    rest: list[str] = []
    waiting = deque(words)
    while waiting and len(names) < 2:
        if not waiting[0].startswith("-"):
            names.append(waiting.popleft())
        elif waiting[0].partition("=")[0] in {flag.name for flag in COMMON}:
            rest.append(waiting.popleft())
            if rest[-1] in valued and waiting:
                rest.append(waiting.popleft())
        else:
            break
    return names, [*rest, *waiting]


def parse(words: Sequence[str], flags: Sequence[Flag], hint: str = "`--help` lists them.") -> Given:
    """Each flag with its text, in order. A switch's text is `true` or `false`, if it is well given."""
    known = {flag.name: flag for flag in flags if flag is not FILE}
    negations = {f"--no-{name[2:]}": flag for name, flag in known.items() if flag.key and not flag.placeholder}
    given: Given = []
    waiting = deque(words)
    while waiting:
        word = waiting.popleft()
        name, equals, text = word.partition("=")
        if flag := known.get(name):
            if equals and not (flag.key or flag.placeholder):
                raise Misuse("It takes no value.", name)
            text = text if equals else _value(flag, waiting)
        elif flag := negations.get(word):
            text = "false"
        elif word.startswith("-") and word[1:2] not in ("", "#"):
            raise Misuse(f"There is no flag {quoted(name)}. {hint}", suggestions=nearest(name, known))
        elif FILE in flags:
            flag, text = FILE, word
        else:
            raise Misuse(f"{quoted(word)} has no flag of its own. Put quotes around a value that has spaces.")
        if not flag.repeats and any(flag is earlier for earlier, _ in given):
            raise Misuse("It is given twice.", flag.name)
        given.append((flag, text))
    return given


def _value(flag: Flag, waiting: deque[str]) -> str:
    if not flag.placeholder:
        return waiting.popleft() if flag.key and waiting and waiting[0].lower() in ("true", "false") else "true"
    if not waiting or waiting[0].startswith("--"):
        raise Misuse(f"It needs a value: {flag.name} {flag.placeholder}.", flag.name)
    return waiting.popleft()


def settings_in(given: Given) -> dict[str, str]:
    """The flags that give no input field, by name."""
    return {flag.name: text for flag, text in given if not flag.key}


def unknown(what: str, typed: str, names: Iterable[str], listing: str) -> Misuse:
    return Misuse(f"There is no {what} {quoted(typed)}. `{listing}` lists them.", suggestions=nearest(typed, names))
