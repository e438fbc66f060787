"""Playing a line, for real or as a rehearsal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from featroll.chat.dice import LineCup
from featroll.chat.forms import forms_of
from featroll.chat.line import LONGEST, Line, read_line, unreadable
from featroll.chat.party import Member
from featroll.chat.played import Played
from featroll.chat.reading import read_request
from featroll.chat.request import Request, as_input
from featroll.chat.seat import Seat
from featroll.core.budget import Budget
from featroll.core.characters import BaseSheet, Character
from featroll.core.dice import Cup
from featroll.core.errors import FeatrollError
from featroll.core.judge import Judge
from featroll.core.model import Json, Model
from featroll.core.operation import Result
from featroll.core.shapes import members


def play(line: Line, seat: Seat) -> Played:
    request, purse = read_request(line, seat), forms_of(seat).purse
    operation = seat.book.operations[request.operation]
    cup = LineCup(line.rolled, seat.judge.cup)
    data = as_input(_refunded(request, line.paid, purse) if line.paid else request.fields)
    result = seat.run(operation, data, cup)
    if operation.rolls:
        data["rolls"] = [die.value for die in cup.rolled]
    returned = list(_returned(request, result))
    changed = [(member, sheet) for member, sheet in returned if member is None or sheet != member.sheet]
    played = Played(seat, line, request, operation, data, result.model_dump(mode="json"), cup, changed, purse)
    if line.paid:
        _check_paid(played, line.paid, [sheet for member, sheet in returned if member is request.actor])
    return played


def rehearse(text: str, seat: Seat) -> Played | None:
    """How a line would play, on dice that count for nothing. None if it would be refused."""
    if len(text) > LONGEST:
        return None
    seat.judge.check_time()
    judge = Judge(Cup(seed=""), seat.judge.house, {}, Budget(seat.judge.limits), seat.judge.installed)
    try:
        return play(read_line(text, forms_of(seat).keywords), replace(seat, judge=judge))
    except (FeatrollError, ValidationError):  # the second: a sheet would be pushed past its bounds
        return None


def _refunded(request: Request, paid: int, purse: str | None) -> Json:
    """The fields, with the actor as they were before they paid, so that the whole line is charged just once."""
    actor = request.actor
    held = getattr(actor.sheet, purse) if actor and purse else None
    if not (actor and purse) or held is None:
        raise unreadable(f"`paid {paid}` needs the character who paid.")
    try:
        before = Member(actor.index, actor.sheet.but(**{purse: held + paid}))
    except ValidationError:
        raise unreadable(f"The character cannot have paid {paid}: no sheet holds {held + paid} points.") from None
    return {key: before if value is actor else value for key, value in request.fields.items()}


def _check_paid(played: Played, paid: int, actor_after: list[BaseSheet]) -> None:
    """`paid` only lessens the price of bettering a roll that was made. It never leaves anyone with more."""
    actor, purse = played.request.actor, played.purse
    if not (actor and purse and actor_after):
        raise unreadable(f"The line charges nothing, so `paid {paid}` has nothing to count against.")
    cost = getattr(actor.sheet, purse) + paid - max(getattr(sheet, purse) or 0 for sheet in actor_after)
    if paid > cost:
        raise unreadable(f"`paid {paid}` is more than the whole line costs, which is {cost}.")
    if not (played.line.rolled and played.cup.rolled):
        raise unreadable(f"`paid {paid}` is for a roll that has been made. Give its dice too, as in `rolled 38`.")


def _returned(request: Request, result: Result) -> Iterator[tuple[Member | None, BaseSheet]]:
    """Each character in a result, with the one of the party that it was."""
    for key, sheet in _characters_in(result):
        sent = [*_members_in(request.fields.get(key))] or [*_members_in(request.fields)]
        yield next((member for member in sent if member.name == sheet.name), None), sheet


def _characters_in(model: Model) -> Iterator[tuple[str, BaseSheet]]:
    for key, member in members(type(model)).items():
        value = getattr(model, member.name) if member.shape.item.kind == "object" else None
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, Character):
                yield key, item.sheet
            elif isinstance(item, Model):
                yield from _characters_in(item)


def _members_in(value: Any) -> Iterator[Member]:
    if isinstance(value, Member):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _members_in(item)
