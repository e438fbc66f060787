"""Users' text: decoding it, matching it loosely, and keeping it to one line when it is echoed."""

import math
import re
import unicodedata
from collections.abc import Iterable

# Control characters, line separators, bidirectional overrides and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
_NOT_A_WORD = re.compile(r"[\W_]+")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def one_line(text: str, limit: int = 299) -> str:
    """`text` with nothing that could start a new line or drive a terminal, cut to `limit` characters."""
    if len(text) > limit:
        text = text[: limit - 1] + "…"
    return text if text.isprintable() else _UNSAFE.sub(" ", text)


def worded(template: str, values: tuple[object, ...]) -> str:
    """As in `logging`, a template with no values is plain text. Users' text goes in the values."""
    return template.format(*values) if values else template


def quoted(text: object) -> str:
    """A user's value as an error may echo it."""
    return f'"{one_line(str(text), 60)}"'


def fold(text: str) -> str:
    """`text` as lower-case words, so that case, punctuation and spacing do not tell two names apart."""
    return _NOT_A_WORD.sub(" ", unicodedata.normalize("NFKC", text).casefold()).strip()


def nearest(text: str, names: Iterable[str], limit: int = 3, least: int = 60) -> list[str]:
    """The names that `text` may be a slip for, best first. Each is at least `least` percent like it."""
    from rapidfuzz import fuzz, process  # only errors need it, so it stays off the start-up path

    found = process.extract(text[:100], list(names), scorer=fuzz.ratio, processor=fold, limit=limit, score_cutoff=least)
    return [name for name, score, _ in found if score >= found[0][1] - 15]


def listed(items: Iterable[str], conjunction: str = "or") -> str:
    """`a, b or c`."""
    *rest, last = items
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def counted(count: float, noun: str, plural: str | None = None) -> str:
    """`1 Area`, `2.5 Areas`, `1,650 yards`."""
    return f"{figure(count)} {noun if count == 1 else plural or noun + 's'}"


def figure(number: float) -> str:
    """A number for a sentence: grouped, with at most two decimals."""
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def decode(data: bytes) -> str:
    """A file's text, as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252, or UTF-32 with a BOM."""
    from charset_normalizer import from_bytes  # only files need it, so it stays off the start-up path

    # Tables look like noise and names are in no one language, so neither counts against an encoding. Only the opening
    # is judged, since an emoji further on can look messier than its bytes do as Windows-1252. All of it must decode.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=32,
        threshold=math.inf,
        language_threshold=1,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,  # a pasted XML declaration may be stale
    ).best()
    if match is None:
        raise UnicodeError("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match)
