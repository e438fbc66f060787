"""What a roll's button must remember. Nothing is kept of a roll, so all of it travels in the message."""

import re
from typing import NamedTuple

from featroll.api.discord.messages import size
from featroll.core.errors import InvalidInput

LONGEST_ID = 100
LONGEST_FOOTER = 2048

# The button's number, which keeps ids apart; who rolled; whether in secret; the game; and the line or where it is.
_ID = re.compile(r"[0-9]+ (?P<user>[0-9]*) (?P<secret>[sp]) (?P<game>[a-z0-9]+)(?: (?P<text>.+)|@(?P<row>[0-9]{1,2}))")


class Roll(NamedTuple):
    """A line, and who plays it how."""

    user: str
    secret: bool
    game: str
    text: str


def custom_id(number: int, roll: Roll, footer: list[str]) -> str | None:
    """A button's id. A line that is too long for one joins the card's `footer`. None if that is full too."""
    start = f"{number} {roll.user} {'s' if roll.secret else 'p'} {roll.game}"
    if size(whole := f"{start} {roll.text}") <= LONGEST_ID:
        return whole
    if size("\n".join([*footer, roll.text])) > LONGEST_FOOTER:
        return None
    footer.append(roll.text)
    return f"{start}@{len(footer) - 1}"


def pressed(custom_id: str, footer: str) -> Roll:
    found, rows = _ID.fullmatch(custom_id), footer.split("\n") if footer else []
    if not found or (found["row"] and int(found["row"]) >= len(rows)):
        raise InvalidInput("This button no longer works. Type the roll again.")
    return Roll(found["user"], found["secret"] == "s", found["game"], found["text"] or rows[int(found["row"])])
