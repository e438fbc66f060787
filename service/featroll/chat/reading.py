"""From a line to an operation and its fields."""

from typing import Any

from featroll.chat.commands import read_command
from featroll.chat.deeds import read_deed, verb_called
from featroll.chat.forms import forms_of
from featroll.chat.line import Line, Misread, Words, joined, squeezed, unreadable
from featroll.chat.party import Party
from featroll.chat.plain_dice import as_sum
from featroll.chat.request import Request
from featroll.chat.seat import Seat
from featroll.core.errors import InvalidInput
from featroll.core.flat import from_text, is_character
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.core.shapes import Shape, members
from featroll.core.text import nearest, quoted

ODDS = ("odds", "chances")


def operation_called(words: Words, seat: Seat) -> Operation | None:
    """The operation that the words spell: `payDebt`, `pay debt` or `nth.pay-debt`."""
    name = squeezed(joined(words)).removeprefix(seat.book.name + ".")
    return next((each for each in seat.book.operations.values() if each.name.lower() == name), None)


def understand(text: str, seat: Seat) -> tuple[Line, Request]:
    """The first reading of a line that makes sense. If none does, the loosest says best what is wrong."""
    refusals: dict[tuple[bool, str], InvalidInput] = {}
    for line in forms_of(seat).phrasing(seat).readings(text):
        try:
            return line, _read_request(line, seat)
        except InvalidInput as error:
            refusals.setdefault((line.is_loose, line.purpose), error)
            if isinstance(error, Misread) and line.is_loose:
                raise
    raise refusals.popitem()[1]


def _read_request(line: Line, seat: Seat) -> Request:
    request = _read_words(line.words, line, seat)
    operation = seat.operation(request.operation)
    if line.shift is not None and not request.takes_shift:
        _put(request.fields, _shift_field(line, operation, seat), line.shift)
    for name, value in line.fields:
        _add_field(request.fields, operation, name, value, seat.party)
    actor = next((key for key in ("character", "attacker") if key in members(operation.input)), None)
    if actor and "ability" in request.fields and "rank" not in request.fields and seat.party.first:
        request.fields.setdefault(actor, seat.party.first)
    request.payer = request.payer or seat.party.first
    return request


def _read_words(words: Words, line: Line, seat: Seat) -> Request:
    if words and words[0].key in ODDS and not forms_of(seat).claims(words, seat):
        request = _read_roll(words[1 + (len(words) > 2 and words[1].key in ("of", "to", "for")) :], line, seat)
        if request.operation + "Odds" not in seat.book.operations:
            raise unreadable(f"{seat.operation(request.operation).id} has no odds to work out.")
        request.operation += "Odds"
        return request
    return _read_roll(words, line, seat)


def _read_roll(words: Words, line: Line, seat: Seat) -> Request:
    """The grammar's order: an operation's name, plain dice, the game's own forms, a command, and a verb."""
    forms = forms_of(seat)
    if not words:
        raise unreadable("Say what to roll, or type `help`.")
    if not forms.claims(words, seat):
        if (operation := operation_called(words, seat)) and not _is_a_deed(words, line, seat):
            return Request(operation.name)
        if (dice := as_sum(joined(words).removesuffix(" damage"))) and not forms.owns_dice(dice):
            return Request("dice", {"dice": dice})
    try:
        return forms.read(words, line, seat)
    except InvalidInput as error:
        if isinstance(error, Misread):
            raise
        if request := read_command(forms.commands, line, seat) or (line.is_loose and read_deed(words, line, seat)):
            return request
        raise


def _is_a_deed(words: Words, line: Line, seat: Seat) -> bool:
    """`dodge` is the speaker's, but `dodge rank=good` is just the operation."""
    forms = forms_of(seat)
    verb, given = verb_called(joined(words).lower(), forms), {squeezed(name) for name, _ in line.fields}
    if verb and verb.read:
        return not given
    return bool(verb and seat.party.first and not given & forms.stand_ins)


def _shift_field(line: Line, operation: Operation, seat: Seat) -> str:
    key = next((key for key in (*forms_of(seat).shift_fields, "modifier") if key in members(operation.input)), None)
    if key is None or (line.in_columns and key != "columnShift"):
        raise unreadable(f'{operation.id} has no use for "{line.shift:+}{"cs" * line.in_columns}".')
    return key


def _put(fields: Json, key: str, value: Any) -> None:
    if key in fields:
        raise unreadable(f"`{key}` is given twice.")
    fields[key] = value


def _add_field(fields: Json, operation: Operation, name: str, value: Any, party: Party) -> None:
    known = members(operation.input)
    if name.lower() in ("rolls", "seed"):
        raise unreadable(f"A line cannot set {quoted(name)}. To give your own dice, write them like `rolled 38`.")
    key = next((key for key in known if squeezed(key) == squeezed(name)), None)
    if key is None:
        raise unreadable(f"{operation.id} has no field {quoted(name)}.", nearest(name, known))
    shape = known[key].shape
    if shape.kind != "array":
        _put(fields, key, _value(shape, value, party))
    else:  # a list is its name repeated, or JSON
        items = value if isinstance(value, list) else [value]
        fields[key] = [*fields.get(key, ()), *(_value(shape.of, item, party) for item in items)]


def _value(shape: Shape, value: Any, party: Party) -> Any:
    """A typed value as its field takes it. Wherever a character goes, text names one of the party."""
    if isinstance(value, str):
        return party.named(value) if is_character(shape) else from_text(shape, value)
    if shape.kind == "array" and isinstance(value, list):
        return [_value(shape.of, item, party) for item in value]
    if shape.kind == "object" and isinstance(value, dict):
        known = members(shape.of)
        return {key: _value(known[key].shape, item, party) if key in known else item for key, item in value.items()}
    return value
