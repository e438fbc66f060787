"""Messages, laid out within Discord's limits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from featroll.core.errors import FeatrollError
from featroll.core.model import Json
from featroll.core.text import listed

MOST_CHOICES = 25
LONGEST_CHOICE = 100
LONGEST_CONTENT = 2000
LONGEST_DESCRIPTION = 4096
LONGEST_EMBEDS = 6000  # in all
BUTTONS_A_ROW = 5
ONLY_TO_THE_CALLER = 64
COLORS = {"BLUE": 0x2F6FDE, "WHITE": 0xF2F2F2, "GREEN": 0x2E9E4F, "YELLOW": 0xF2C318, "RED": 0xD63030}

_ROW, _BUTTON, _MENU = 1, 2, 3
_BLUE, _GRAY = 1, 2
# Styles, mentions, links and emoji anywhere; and what would start a list.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=\S)|^[-+]|(?:(?<=^\d)|(?<=^\d\d))\.(?= )")


class File(NamedTuple):
    name: str
    text: str


class Message(NamedTuple):
    """`token` is another interaction's, for a secret that is meant for whoever made that one."""

    content: str = ""
    embeds: Sequence[Json] = ()
    rows: Sequence[Json] = ()
    is_secret: bool = False
    file: File | None = None
    token: str | None = None

    @property
    def payload(self) -> Json:
        """Every part is given, since an edit keeps those that are not."""
        return {
            "content": self.content,
            "embeds": list(self.embeds),
            "components": list(self.rows),
            "allowed_mentions": {"parse": []},
            **({"flags": ONLY_TO_THE_CALLER} if self.is_secret else {}),
        }


class Reply(NamedTuple):
    """A new message, or one that `replaces` that of the pressed button. Only those that come `after` may have files."""

    message: Message
    replaces: bool = False
    after: Sequence[Message] = ()


def size(text: str) -> int:
    """In UTF-16 units, which is the most that Discord may count."""
    return len(text.encode("utf-16-le")) // 2


def cut(text: str, room: int) -> str:
    if size(text) <= room:
        return text
    return text.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def escaped(line: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", line)


def pages(lines: Iterable[str], room: int) -> Iterator[str]:
    """Whole lines, as many to a page as fit."""
    page = ""
    for line in (cut(each, room) for each in lines):
        if page and size(f"{page}\n{line}") > room:
            yield page
            page = ""
        page = f"{page}\n{line}" if page else line
    yield page


def latest(lines: Sequence[str], room: int) -> str:
    """The last lines that fit."""
    return "\n".join(reversed(next(pages(reversed(lines), room)).split("\n")))


def secret(*lines: str, file: File | None = None) -> Message:
    """Plain words for the caller alone."""
    return Message(cut("\n".join(map(escaped, lines)), LONGEST_CONTENT), is_secret=True, file=file)


def file_called(name: str, document: str) -> File:
    return File(f"{re.sub('[^a-z0-9]+', '-', name.lower()).strip('-')[:60] or 'character'}.json", document)


def refusal(error: FeatrollError) -> Message:
    return secret(error.detail + (f" Did you mean {listed(error.suggestions)}?" if error.suggestions else ""))


def button(label: str, custom_id: str, *, stands_out: bool = False) -> Json:
    return {"type": _BUTTON, "style": _BLUE if stands_out else _GRAY, "label": cut(label, 80), "custom_id": custom_id}


def button_rows(buttons: Sequence[Json]) -> list[Json]:
    starts = range(0, len(buttons), BUTTONS_A_ROW)
    return [{"type": _ROW, "components": list(buttons[start : start + BUTTONS_A_ROW])} for start in starts]


def menu_row(placeholder: str, custom_id: str, labels: dict[str, str]) -> Json:
    """`labels` go by their values."""
    options = [{"label": cut(label, LONGEST_CHOICE), "value": value} for value, label in labels.items()]
    menu = {"type": _MENU, "custom_id": custom_id, "placeholder": placeholder, "options": options[:MOST_CHOICES]}
    return {"type": _ROW, "components": [menu]}
