"""The character that a command names: one of the game's stock, or one in an attached file."""

from contextlib import suppress
from typing import Any, NamedTuple

import orjson

from featroll.api.discord.asking import Asking
from featroll.api.discord.interactions import Attachment
from featroll.api.discord.table import look_at
from featroll.chat.party import meant
from featroll.core.errors import InvalidInput
from featroll.core.model import Json
from featroll.core.rulebook import open_rulebook
from featroll.core.text import counted, decode, fold, quoted
from featroll.runner.registry import declaration

_MOST_PROBLEMS = 8


class Found(NamedTuple):
    name: str
    character: Json
    problems: list[str]


async def stock_sheets(asking: Asking, game: str) -> list[Json]:
    has_stock = declaration(game).part("stock", "stock")
    return list((await asking.call(f"{game}.stock"))["sheets"]) if has_stock else []


async def stock_names(asking: Asking) -> list[str]:
    typed = fold(asking.interaction.text("character"))
    sheets = await stock_sheets(asking, (await look_at(asking)).game)
    return [sheet["name"] for sheet in sheets if typed in fold(sheet["name"])]


async def text_of(asking: Asking, file: Attachment) -> str:
    try:
        return decode(await asking.discord.download(file, asking.engine.settings.max_scene_bytes))
    except UnicodeError:
        raise InvalidInput(f"{quoted(file.filename)} is not text. Save it as UTF-8.") from None


async def find(asking: Asking, game: str, name: str, file: Attachment | None = None) -> Found:
    """With a file, `name` picks one of several."""
    if not (name or file):
        raise InvalidInput("Give a stock `character`, or attach a `file`.")
    text = await text_of(asking, file) if file else None
    kept, problems = _as_json(text), []
    given: Json = {}
    if text is None:
        sheets = await stock_sheets(asking, game)
    elif isinstance(kept, dict) and kept.keys() >= {"system", "format"}:
        sheets, given = [], {"document": text}
    elif "import" in open_rulebook(declaration(game)).operations:
        imported = await asking.call(f"{game}.import", text=text)
        sheets, problems = imported["sheets"], [each["message"] for each in imported["problems"][:_MOST_PROBLEMS]]
        if imported["problemCount"] > len(problems):
            problems.append(f"The file has {counted(imported['problemCount'], 'problem')} in all.")
    elif isinstance(kept, dict):
        sheets = [kept]
    else:
        raise InvalidInput("This game reads only a character's document or sheet, as JSON.")
    given = given or {"sheet": _one_of(sheets, name, problems)}
    saved = (await asking.call(f"{game}.saveCharacter", **given))["character"]
    return Found(saved["sheet"]["name"], {"snapshot": saved["snapshot"]}, problems)


def _as_json(text: str | None) -> Any:
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(text or "")


def _one_of(sheets: list[Json], name: str, problems: list[str]) -> Json:
    if not sheets:
        raise InvalidInput(f"No character was found. {' '.join(problems)}".strip())
    names = [str(sheet.get("name")) for sheet in sheets]
    found = meant(name, names) if name else range(len(sheets))
    if len(found) != 1:
        detail = (
            f"No one character is called {quoted(name)}." if name else "The file has several. Name the `character`."
        )
        raise InvalidInput(detail, "character", [names[n] for n in found][:10] or names[:10])
    return sheets[found[0]]
