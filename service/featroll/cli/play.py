"""`featroll scene play`: a whole fight in the terminal. Like any client, it knows no rule."""

import re
import shlex
import sys
from collections.abc import Iterator
from dataclasses import replace

import orjson

from featroll.cli.arguments import API_KEY, AUTO, OVERWRITE, SIDE, URL, Flag, Given, Misuse, settings_in
from featroll.cli.command import caller, limits_here
from featroll.cli.fight_files import FightFiles
from featroll.cli.fights import combatant_lines, event_lines, option_lines
from featroll.cli.flags import flags_of
from featroll.cli.reading import Reader
from featroll.cli.sides import sides_in
from featroll.cli.terminal import BOLD, complain, paint, plain, show
from featroll.core.errors import FeatrollError
from featroll.core.flat import from_text
from featroll.core.model import Json
from featroll.core.shapes import Shape
from featroll.core.text import quoted
from featroll.runner.registry import find_operation

HOW = (
    "At each prompt, type an option's number, or just press Enter for the suggested one. After the number you may add"
    " the Judge's modifier, such as +2, and further inputs as field=value. Type undo to take back the last decision,"
    " and quit to stop."
)
EXAMPLE = "featroll scene play --side heroes=heron.json --side villains=gaunt.json --auto villains"

_RESUME = Flag("--resume", "FILE", "Go on with a scene that --save has written, in place of --side.")
_SAVE = Flag("--save", "FILE", "Write the scene's document to this file after every decision.")
_WRITE_BACK = Flag("--write-back", "", "At the end, write each character who has changed back to their own file.")
_FROM_START = ("--apart", "--max-rounds", "--game", "--seed", "--house-rules")
_ANSWER = re.compile(
    r'(?P<field>\w+)=(?:"(?P<quoted>[^"]*)"|(?P<word>\S+))|(?P<shift>[-+]\d{1,3})(?!\S)|(?P<other>\S+)'
)


def flags() -> list[Flag]:
    start = [flag for flag in flags_of(find_operation("scene.start")) if flag.name in _FROM_START]
    start = [replace(f, help="Text that fixes the dice.") if f.name == "--seed" else f for f in start]
    return [SIDE, AUTO, *start, _WRITE_BACK, _SAVE, _RESUME, OVERWRITE, URL, API_KEY]


def play(given: Given) -> int:
    settings, limits = settings_in(given), limits_here()
    call = caller(settings, limits)
    reader = Reader(find_operation("scene.start"), limits)
    first, fields = _opening(given, reader)
    files = FightFiles(
        {each["id"]: source for each, (_, source) in zip(fields.get("combatants", ()), sides_in(given), strict=True)},
        reader.contents,
        resume=settings.get(_RESUME.name),
        save=settings.get(_SAVE.name),
        write_back=_WRITE_BACK.name in settings,
        overwrite=OVERWRITE.name in settings,
    )
    seed = next((text for flag, text in given if flag.key == "seed"), None)
    history = [orjson.loads(call(find_operation(first), fields))]
    strays = files.begin(history[-1]["scene"])
    news = [plain(f"{name} has no file of their own, and will not be written back.") for name in strays]
    news += event_lines(history[-1].get("events", []))
    while True:
        scene = history[-1]["scene"]
        # Before printing, which a closed pipe would cut short.
        failures = files.write(scene)
        try:
            show([*news, "", *combatant_lines(scene), "", *(() if scene["prompt"] else _ending(history))])
        finally:
            status = max(map(complain, failures), default=0)
        if failures or not scene["prompt"]:
            return status
        news = []
        show(option_lines(scene, numbered=True))
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or line.strip().lower() in ("q", "quit"):
            show([plain(_stopped(settings))])
            return 0 if line else 1
        if line.strip().lower() in ("u", "undo"):
            history = history[:-1] or history
            continue
        try:
            dice = {} if seed is None else {"seed": f"{seed}/{len(history)}"}
            fields = {"scene": {"document": scene["document"]}, **_answer(line, scene["prompt"]), **dice}
            history.append(orjson.loads(call(find_operation("scene.act"), fields)))
            news = ["", *event_lines(history[-1]["events"])]
        except FeatrollError as error:
            complain(error)


def _opening(given: Given, reader: Reader) -> tuple[str, Json]:
    """The first call: a new scene, or a look at a saved one."""
    resume = settings_in(given).get(_RESUME.name)
    if resume is None:
        if not sides_in(given):
            raise Misuse(f"Say who fights, as in: {EXAMPLE}", SIDE.name)
        return "scene.start", reader.fields(given)
    for flag, _ in given:
        if flag in (SIDE, AUTO) or flag.key not in ("", "seed"):
            raise Misuse(f"It has no use with {_RESUME.name}, since the saved scene already says that.", flag.name)
    try:
        return "scene.show", {"scene": reader.scene(resume)}
    except FeatrollError as error:
        raise error.under(_RESUME.name) from None


def _stopped(settings: dict[str, str]) -> str:
    if (save := settings.get(_SAVE.name)) is None:
        return f"Stopped. Without {_SAVE.name}, no file was written."
    write_back = [_WRITE_BACK.name] if _WRITE_BACK.name in settings else []
    return f"Stopped. Go on with {shlex.join([_RESUME.name, save, _SAVE.name, save, *write_back])}"


def _answer(line: str, prompt: Json) -> Json:
    """`2 +1 distance="3 areas"` as the fields of `scene.act`."""
    choice, _, rest = (line.strip() or "1").partition(" ")
    numbered = {str(number): option["id"] for number, option in enumerate(prompt["options"], 1)}
    for number, option in enumerate(prompt["options"], 1):
        numbered |= {f"{number}.{n}": each["id"] for n, each in enumerate(option["alike"], 1)}
    if choice not in numbered:
        raise Misuse(f"Type a number from 1 to {len(prompt['options'])}, undo or quit.")
    shift, further = 0, {}
    for part in _ANSWER.finditer(rest):
        if part["other"]:
            raise Misuse(f"{quoted(part['other'])} is neither a modifier, such as +2, nor field=value.")
        if part["shift"]:
            shift += int(part["shift"])
        else:
            further[part["field"]] = part["quoted"] if part["word"] is None else _typed(part["word"])
    return {"option": numbered[choice], "shift": shift, "input": further}


def _typed(word: str) -> object:
    if word.startswith(("{", "[")):
        try:
            return orjson.loads(word)
        except orjson.JSONDecodeError:
            raise Misuse(f'{quoted(word)} is not JSON. Write it with no spaces, as in to={{"x":3,"y":4}}.') from None
    number = from_text(Shape("integer"), word)
    return number if isinstance(number, int) else from_text(Shape("boolean"), word)


def _ending(history: list[Json]) -> Iterator[str]:
    yield paint(plain(history[-1]["summary"]), BOLD)
    if caveats := sorted({name for result in history for name in result["caveats"]}):
        yield plain(f"It rests on reconstructed or unconfirmed values in: {', '.join(caveats)}.")
