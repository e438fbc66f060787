"""The keys of a JSON or YAML object, as the text that a person would write for them."""

from collections.abc import Iterator
from typing import Any

from featroll.importing.shared.documents import Object
from featroll.importing.shared.lines import plain
from featroll.importing.shared.vocabulary import squeeze

HOLDERS = frozenset({"system", "data", "sheet", ""})  # the last is YAML's `<<`
# What Foundry keeps on every actor and item for its own use. The notes name these keys, and leave their values out.
BOOKKEEPING = frozenset(
    {"folder", "id", "img", "key", "ownership", "permission", "prototypetoken", "sort", "token", "uuid"}
)
_RANKS = ("rank", "currentrank", "powerrank", "rankname", "resrank", "protectionrank", "level")
_NUMBERS = ("value", "current", "number", "ranknumber", "rankvalue", "currentvalue", "score", "protection")
_DEEPEST = 12


def text_of(value: Any) -> str:
    if value is None or isinstance(value, str):
        return (value or "").strip()
    return "{…}" if isinstance(value, dict) else "[…]" if isinstance(value, list) else str(value).lower()


def is_empty(value: Any) -> bool:
    """What a blank form holds. It says nothing, and so is not kept."""
    return not value or value in ("0", "0.0")


def squeezed(holder: Object) -> dict[str, str]:
    """Each key by its squeezed form. The first wins."""
    return {squeeze(key): key for key in reversed(holder)}


def take(holder: Object, keys: dict[str, str], names: tuple[str, ...]) -> str:
    """Remove and give the first of the `names` that has text."""
    for name in names:
        if name in keys and isinstance(value := holder.get(keys[name]), str) and (text := value.strip()):
            del holder[keys[name]]
            return text
    return ""


def take_value(holder: Object) -> str:
    """Remove `{rank, value}`, `{rank, number}` or the like from `holder`, and give it as one text."""
    keys = squeezed(holder)
    for name in ("rank", "current", "powerrank"):
        if name in keys and isinstance(inner := holder[keys[name]], dict):
            holder[keys[name]] = inner = dict(inner)
            return take_value(inner) if "name" not in inner else take_value(_as_rank(inner))
    # A blank form has an empty rank beside `number: 0`, which says nothing.
    is_blank = holder.get(keys.get("rank", "")) == "" and holder.get(keys.get("number", "")) == "0"
    rank, number = take(holder, keys, _RANKS), take(holder, keys, _NUMBERS).removesuffix(".0")
    if holder.get(keys.get("isnegative", "")) is True and number.isdecimal():
        number = f"-{number}"
        del holder[keys["isnegative"]]
    if rank and number not in ("", "0", rank) and squeeze(rank) != "beyond":
        return f"{rank} ({number})"
    return "" if is_blank and not rank and number == "0" else rank or number


def _as_rank(rank: Object) -> Object:
    rank.setdefault("rank", rank.pop("name"))
    return rank


def leaves(value: Any, path: str = "", depth: int = 0) -> Iterator[str]:
    """`path: text` for everything in `value` that is not empty."""
    if isinstance(value, dict | list) and depth > _DEEPEST:
        yield f"{path}: {_flat(value)}"
    elif isinstance(value, dict):
        for key, item in value.items():
            if len(key) > 60:
                yield key
            if not is_empty(item):
                step = "" if squeeze(key) in HOLDERS else key[:60]
                yield from leaves(item, f"{path[-120:]}.{step}".strip("."), depth + 1)
            elif " " in key:
                yield key  # not a form's blank, but something that a person wrote
    elif isinstance(value, list):
        for item in value:
            yield from leaves(item, path, depth + 1)
    elif not is_empty(value):
        text = plain(value) if isinstance(value, str) and ("<" in value or "&" in value) else text_of(value)
        yield f"{path}: {text}" if path else text


def _flat(value: Any) -> str:
    """Every key and text of a value that is nested too deeply to give their paths."""
    texts, waiting = [], [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict):
            item = [each for pair in item.items() for each in pair]
        if isinstance(item, list):
            waiting += reversed(item)
        else:
            texts.append(text_of(item))
    return " ".join(texts)
