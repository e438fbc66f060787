"""`featroll roll`: a chat line in the shell. Like any host, it knows no grammar."""

import shlex
from collections.abc import Iterator

import orjson

from featroll.cli.arguments import API_KEY, JSON, URL, Flag, Given, Misuse, settings_in
from featroll.cli.command import caller, limits_here
from featroll.cli.files import File, NotWritten, replace_files
from featroll.cli.reading import Reader
from featroll.cli.terminal import BOLD, COLORS, complain, escaped, paint, plain, show, show_json
from featroll.cli.writing import own_files
from featroll.core.errors import FeatrollError
from featroll.core.model import Json
from featroll.runner.registry import find_operation

HOW = "`featroll roll help` lists the forms of a line."
EXAMPLE = "featroll roll 'amazing vs good +1cs'"

_USUAL_GAME = "nth"
_CHARACTER = Flag(
    "--character",
    "CHARACTER",
    "A character that the line may name. Repeat it for each. An ability with no name before it is the first one's.",
    "characters",
    repeats=True,
)
_WRITE_BACK = Flag("--write-back", "", "Write each character that changes back to the file that they came from.")
_LINE = Flag("LINE", "", "One argument or several. Quote it if it has a # or quotes.", repeats=True)
FLAGS = [
    _LINE,
    Flag("--game", "GAME", f"The game. Default: the characters' own, or else {_USUAL_GAME}.", "game"),
    _CHARACTER,
    _WRITE_BACK,
    Flag("--rolls", "N,...", "Your own dice, in order.", "rolls", repeats=True),
    Flag("--seed", "TEXT", "Text that fixes the dice.", "seed"),
    Flag("--house-rules", "TEXT", "The set of house tables to play by.", "houseRules"),
    JSON,
    URL,
    API_KEY,
]


def roll(given: Given) -> int:
    if not (text := " ".join(word for flag, word in given if flag is _LINE)):
        raise Misuse(f"Say what to roll, as in: {EXAMPLE}")
    operation, settings, limits = find_operation("chat.roll"), settings_in(given), limits_here()
    call = caller(settings, limits)
    reader = Reader(operation, limits)
    fields: Json = reader.fields(given) | {"text": text}
    files = _files(given, reader) if _WRITE_BACK.name in settings else []
    if not any(each.get("document") or each.get("snapshot") for each in fields.get("characters", ())):
        fields.setdefault("game", _USUAL_GAME)
    try:
        body = call(operation, fields)
    except FeatrollError as error:
        raise _in_flags(error) from None
    result, status = orjson.loads(body), 0
    changed = {each["index"]: each["document"] for each in result["characters"] if each["index"] is not None}
    try:
        # Before printing, which a closed pipe would cut short.
        replace_files({files[index]: document for index, document in changed.items()} if files else {})
    except NotWritten as error:
        status = complain(error, as_json=JSON.name in settings)
    if JSON.name in settings:
        show_json(body)
    else:
        unsaved = [each for each in result["characters"] if not files or each["index"] is None]
        show([*_card_lines(result["card"]), *_unsaved(unsaved)])
    return status


def _files(given: Given, reader: Reader) -> list[File]:
    sources = [text for flag, text in given if flag is _CHARACTER]
    if not sources:
        raise Misuse(f"It needs a {_CHARACTER.name} to write.", _WRITE_BACK.name)
    return own_files(sources, reader.contents, _WRITE_BACK.name)


def _in_flags(error: FeatrollError) -> FeatrollError:
    key, _, inside = (error.field or "").partition(".")
    if flag := next((flag for flag in FLAGS if flag.key and flag.key == key), None):
        position, _, deeper = inside.partition(".")
        where = f" (value {int(position) + 1}{', ' + deeper if deeper else ''})" if position.isdigit() else ""
        error.extras["flag"] = flag.name + where
    return error


def _card_lines(card: Json) -> Iterator[str]:
    color = card["color"]
    yield paint(plain(card["title"]), BOLD) + (" " + paint(f" {color} ", COLORS[color]) if color in COLORS else "")
    yield from (plain(card["outcome"]), "", *(f"  {plain(line)}" for line in card["lines"]))
    if card["buttons"]:
        yield from ("", paint("Next, with the same flags", BOLD))
    for button in card["buttons"]:
        yield from (f"  {plain(button['label'])}:", f"    featroll roll {shlex.quote(plain(button['text']))}")


def _unsaved(characters: list[Json]) -> Iterator[str]:
    if characters:
        is_new = all(each["index"] is None for each in characters)
        heading = "New: save this as a file" if is_new else f"Changed, and not saved ({_WRITE_BACK.name} saves them)"
        yield from ("", paint(heading, BOLD))
        yield from (f"  {escaped(each['document'])}" for each in characters)
