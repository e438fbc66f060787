"""Playing a line, for real or as a rehearsal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from featroll.chat.dice import LineCup
from featroll.chat.forms import forms_of
from featroll.chat.line import LONGEST, Line, unreadable
from featroll.chat.party import Member
from featroll.chat.played import Played
from featroll.chat.reading import understand
from featroll.chat.request import Request, as_input
from featroll.chat.seat import Seat
from featroll.core.budget import Budget
from featroll.core.characters import BaseSheet, Character
from featroll.core.dice import Cup
from featroll.core.errors import FeatrollError, RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.operation import Result
from featroll.core.shapes import members
from featroll.core.text import counted


def play(text: str, seat: Seat) -> list[Played]:
    """Each roll of a line. One that is made several times finds the characters as the last roll left them."""
    line, request = understand(text, seat)
    if line.times and line.paid:
        raise unreadable("`paid` is for one roll, not for several.")
    if line.times and not seat.operation(request.operation).rolls:
        raise unreadable(f"The line rolls no dice, so it has no use for `{line.times}x`.")
    cup = LineCup(line.rolled, seat.judge.cup)
    rolls = [_play(line, request, seat, cup)]
    while len(rolls) < (line.times or 1):
        seat = rolls[-1].afterward()
        seat.judge.check_time()
        try:
            rolls.append(_play(*understand(text, seat), seat, cup))
        except RuleViolation as error:
            rolls[0].request.notes.append(f"It stops after {counted(len(rolls), 'roll')}. {error.detail}")
            break
    return rolls


def _play(line: Line, request: Request, seat: Seat, cup: LineCup) -> Played:
    operation, purse, first_die = seat.operation(request.operation), forms_of(seat).purse, len(cup.rolled)
    charged = _refunded(request, line.paid, seat) if line.paid else request
    _charge(charged, charged.fields.get(purse or "") if operation.rolls else 0, seat)  # refuse before a die falls
    data, held = as_input(charged.fields), forms_of(seat).held(request.spender.sheet) if request.spender else None
    result = seat.run(operation, data, cup)
    if operation.rolls:
        data["rolls"] = [die.value for die in cup.rolled[first_die:]]
    played = Played(seat, line, request, operation, data, result.model_dump(mode="json"), cup, [], purse, held)
    returned = list(_returned(request, result))
    if (spent := played.find(f"{purse}Spent")) and not request.actor:
        paid = _charge(charged, spent, seat)
        returned += [(request.payer, paid)] if paid else []
        who = f"{paid.name} pays" if paid else "The line has no character to charge, so nobody paid"
        request.notes.append(f"{who} the {spent} {(purse or '').title()}.")
    if line.paid:
        _check_paid(played, line.paid, [sheet for member, sheet in returned if member is request.spender])
    return replace(played, changed=[(who, sheet) for who, sheet in returned if who is None or sheet != who.sheet])


def _charge(request: Request, points: object, seat: Seat) -> BaseSheet | None:
    """The payer's sheet after a bare rank's roll. An operation charges only a character whom it is given."""
    forms, payer = forms_of(seat), request.payer
    if request.actor or not (payer and forms.purse and points and isinstance(points, int)):
        return None
    is_someone_else = any(payer.index == each.index for each in _members_in(request.fields))
    if is_someone_else or forms.held(payer.sheet) is None:
        return None
    paid: BaseSheet = forms.charge(payer.sheet, points, seat)
    return paid


def attempt(text: str, seat: Seat) -> Played | FeatrollError:
    """How a line would play, on dice that count for nothing, or why it would not."""
    if len(text) > LONGEST:
        return unreadable("The line is too long.")
    seat.judge.check_time()
    judge = Judge(Cup(seed=""), seat.judge.house, {}, Budget(seat.judge.limits), seat.judge.installed)
    try:
        return play(text, replace(seat, judge=judge))[0]
    except FeatrollError as error:
        return error
    except ValidationError:
        return unreadable("A sheet would be pushed past its bounds.")


def rehearse(text: str, seat: Seat) -> Played | None:
    played = attempt(text, seat)
    return played if isinstance(played, Played) else None


def _refunded(request: Request, paid: int, seat: Seat) -> Request:
    """The request, with the spender as they were before they paid, so that the whole line is charged just once."""
    spender, purse = request.spender, forms_of(seat).purse
    held = forms_of(seat).held(spender.sheet) if spender else None
    if not (spender and purse) or held is None:
        raise unreadable(f"`paid {paid}` needs the character who paid.")
    try:
        before = Member(spender.index, spender.sheet.but(**{purse: held + paid}))
    except ValidationError:
        raise unreadable(f"The character cannot have paid {paid}: no sheet holds {held + paid} points.") from None
    fields = {key: before if value is request.actor else value for key, value in request.fields.items()}
    return replace(request, fields=fields, payer=before)


def _check_paid(played: Played, paid: int, actor_after: list[BaseSheet]) -> None:
    """`paid` only lessens the price of bettering a roll that was made. It never leaves anyone with more."""
    actor, purse = played.request.spender, played.purse
    if not (actor and purse and actor_after):
        raise unreadable(f"The line charges nothing, so `paid {paid}` has nothing to count against.")
    cost = (played.held or 0) + paid - max(getattr(sheet, purse) or 0 for sheet in actor_after)
    if paid > cost:
        raise unreadable(f"`paid {paid}` is more than the whole line costs, which is {cost}.")
    if not (played.line.rolled and played.cup.rolled):
        raise unreadable(f"`paid {paid}` is for a roll that has been made. Give its dice too, as in `rolled 38`.")


def _returned(request: Request, result: Result) -> Iterator[tuple[Member | None, BaseSheet]]:
    """Each character in a result, with the one of the party that it was."""
    if len(stock := getattr(result, "sheets", [])) == 1:
        yield None, stock[0]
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
