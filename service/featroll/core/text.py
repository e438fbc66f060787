"""Users' text: decoding it, matching it loosely, and keeping it to one line when it is echoed."""

import re
import unicodedata
from collections.abc import Iterable

# Control characters, line separators, bidirectional overrides and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
_NOT_A_WORD = re.compile(r"[\W_]+")
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# What text in another charset looks like when it is read as Windows-1252, or when letters were lost in saving it.
_GARBLED = re.compile(
    "[À-ÖØ-öø-ÿ]{3}|^[À-ÿ]{2}$"  # Cyrillic, Greek and Hebrew
    "|[ÂÃÄÅÐÑ][\x80-\xbf\u0152-\u0192\u2013-\u2122]|â€"  # UTF-8
    "|[\x80-\x9f¤¦¨¬¯\xb8\u0192\u02c6\u02dc\u201a\u2030]|[a-z][ŠŒŽŸ¡¢£¥§±¿\u2018]"  # Macintosh, DOS and Asian
    "|[a-z][³¹¼¾\u2020\u2021][a-z]|[a-z]{2}a³|[£¥][a-z]"  # Central European
    "|\ufffd|[?]{2}|[a-z][?][a-z]"
)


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


def looks_garbled(name: str) -> bool:
    """Whether a name was probably read in the wrong charset. One that only has another accent cannot be told."""
    return _GARBLED.search(name) is not None


def decode(data: bytes, charset: str | None = None) -> str:
    """A file's text, in the `charset` that its sender declared, or else in Unicode or Windows-1252.

    No more are told apart, since a few names are too little to go by: with Windows-1251 too, Zoë would become Zoл.
    """
    if not charset:
        import chardet  # only files need it, so it stays off the start-up path

        charset = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    try:
        return data.decode(charset or "utf-8").removeprefix("\ufeff")
    except (LookupError, ValueError):
        raise UnicodeError(
            f"This is not text in {quoted(charset or 'utf-8')}. Declare its charset, or save it as UTF-8."
        ) from None
