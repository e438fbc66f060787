"""A text's lines, and each without its markup."""

import html
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from featroll.importing.shared.drafts import Findings

LONGEST_LINE = 20_000
_LINES_PER_ROW = 50

_TAGS = (
    "b|i|u|s|em|strong|p|br|div|span|font|h[1-6]|li|ul|ol|td|th|tr|table|tbody|thead|pre|code|center|size|color"
    "|quote|list|spoiler|url|a|hr"
)
# HTML and BBCode tags, Markdown and wiki emphasis, and link targets. A lone `*` is a value, so it stays.
_MARKUP = re.compile(
    rf"</?(?:{_TAGS})(?:\s[^<>]{{0,300}}+)?/?>|\[/?(?:{_TAGS})(?:=[^\[\]]{{0,300}}+)?\]|\*{{2,}}+|'{{2,}}+|`++"
    r"|(?<![^\W_])_++|_++(?![^\W_])|(?<=[\w:).])\*|\*(?=\w)|\[\[|\]\]|[\u00ae\u2122]",
    re.IGNORECASE,
)
_BREAK = re.compile(r"</?(?:br|p|div|h\d|li|t[dhr])\b", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]]{1,200}+)\]\((?:https?:|/|#)[^()\s]{0,500}+\)|\(([A-Z])\)(?=[a-z]{3})")
_LEADER = re.compile(
    r"[\s>|]*+(?:(?P<hashes>#{1,6}(?!\d)|={2,6})|(?P<bullet>[-*+]\s|[-\u2013\u2022\u00b7\u25aa\u25e6](?!\d)|\[\*\]"
    r"|\d{1,2}[.)]\s))?\s*+"
)
_BOLD = re.compile(r"\s*+(?:\*\*|__|'''|\[b\]|\[size|<b>|<strong>|<h\d)", re.IGNORECASE)
_BLOCK_END = re.compile(r"\n|<br ?/?>|</(?:p|div|h\d|li|tr)>", re.IGNORECASE)
_HEADING = re.compile(r"<h([1-6])", re.IGNORECASE)
_INK = re.compile(r"[^\W_]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_UNSEEN = re.compile("[\0\u00ad\u200b\u200e\u200f\u2060\ufeff]")


class Part(NamedTuple):
    """A label's key and the text after it. What comes before a line's first label has no key."""

    key: str | None
    text: str
    label: str = ""  # as written, with its colon

    @property
    def whole(self) -> str:
        return self.label + self.text


@dataclass(slots=True)
class Line:
    """A line that is not blank. `parts` is its text cut at each label. `heading` is its level, from 1."""

    row: int
    text: str
    heading: int = 0
    bold: bool = False
    bullet: bool = False
    opens_paragraph: bool = False
    parts: list[Part] = field(default_factory=list)
    reported: bool = False

    @property
    def key(self) -> str | None:
        return self.parts[0].key

    def again(self, row: int) -> "Line":
        return Line(row, self.text, self.heading, self.bold, self.bullet, parts=self.parts)


def is_blank(text: str) -> bool:
    """Rules and empty rows are blank too."""
    return _INK.search(text) is None


def with_plain_spaces(text: str) -> str:
    """A word processor's spaces look like any other, and its other marks cannot be seen at all."""
    return _ODD_SPACE.sub(" ", _UNSEEN.sub("", text))


def plain(text: str) -> str:
    """`text` without markup. A tag between two words leaves a space."""
    if "&" in text:
        text = with_plain_spaces(re.sub(r"&#?\w{2,6};", lambda entity: html.unescape(entity[0]), text))
    if "(" in text:
        text = _LINK.sub(lambda link: link[1] or link[2], text)
    return _MARKUP.sub(lambda mark: "  " if _BREAK.match(mark[0]) else "", text).strip()


def paragraphs(text: str) -> str:
    """A field of HTML, as Foundry's editors save one, as plain lines."""
    if "<" not in text and "&" not in text:
        return text.strip()
    return "\n".join(filter(None, map(plain, _BLOCK_END.split(text))))


def read_line(row: int, raw: str) -> Line:
    leader = _LEADER.match(raw)
    assert leader  # it matches nothing at all, too
    body = raw[leader.end() : LONGEST_LINE]
    text = plain(body).replace("|", "\t")
    if text.startswith('"') and re.search(r'"[,;\t]|"$', text):  # a spreadsheet's quotes
        text = text.replace('"', "")
    heading = len(leader["hashes"] or "") or (int(tag[1]) if (tag := _HEADING.match(body)) else 0)
    bullet = bool(leader["bullet"]) or (body.startswith("*") and body.count("*") == 1)
    return Line(row, text.strip("#= \t"), heading, bool(_BOLD.match(body)), bullet)


def without_color_codes(text: str) -> str:
    """Text copied from a terminal. The replacement is Python, so that other threads run between matches."""
    return re.sub(r"\x1b\[[0-9;]*+m", lambda _: "", text) if "\x1b" in text else text


class Lines:
    """A place in a text. `row` counts as a spreadsheet does: a cell with line breaks is still in one row."""

    def __init__(self, text: str, findings: Findings) -> None:
        findings.check_count(text.count("\n"), _LINES_PER_ROW, "lines")
        self.all = without_color_codes(text).split("\n")
        self.at = 0
        self.folded = 0

    @property
    def row(self) -> int:
        return self.at + 1 - self.folded

    def ahead(self, count: int) -> list[tuple[int, str]]:
        """The position and plain text of up to `count` lines after this one, leaving out the blank."""
        found = []
        for at in range(self.at + 1, min(self.at + 1 + 3 * count, len(self.all))):
            if not is_blank(text := self.all[at][:200]):
                whole = len(self.all[at]) <= 200  # a line that is cut short here must not pass for a value
                found.append((at, read_line(0, text).text if whole else f"{text} \u2026"))
                if len(found) == count:
                    break
        return found
