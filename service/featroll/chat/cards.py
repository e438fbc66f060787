"""The card that a host shows for a line, and its buttons."""

from collections.abc import Iterator
from itertools import islice

from featroll.chat.forms import forms_of
from featroll.chat.line import Words, joined, unreadable, written
from featroll.chat.party import Member
from featroll.chat.played import Played
from featroll.chat.playing import rehearse
from featroll.chat.reading import operation_called
from featroll.chat.request import Offer
from featroll.chat.seat import Seat
from featroll.core.model import Json, Model
from featroll.core.operation import Operation
from featroll.core.shapes import members
from featroll.core.text import listed, nearest, one_line, quoted

_MOST_BUTTONS = 10
_MOST_OFFERS = 40
_ANY_GAME = (
    ("OPERATION field=value", "any operation; `help OPERATION` lists its fields"),
    ("... rolled 38", "use dice that you rolled yourself"),
    ("... # label", "give the card a title"),
)


class Button(Model):
    """Something that the rules allow next."""

    label: str
    """What it does, in at most 80 characters."""
    text: str
    """The line to send when it is pressed, with the same characters in the same order, as they now stand."""


class Card(Model):
    """What to show at the table. All of it is plain text that may quote a user, so escape it for your markup."""

    title: str
    """The line's label, or else the line."""
    outcome: str
    """What happened, in one line."""
    color: str | None
    """BLUE, WHITE, GREEN, YELLOW or RED, where the result has a color."""
    lines: list[str]
    """How it was worked out, a sentence a line."""
    buttons: list[Button]
    """At most ten. Take them off the card once one has been pressed."""


def card_of(played: Played) -> Card:
    result, line = played.result, played.line
    lines = [*played.request.notes, *played.cup.notes(), *result["steps"]]
    if line.paid:
        lines.append(f"What was already paid for this roll, {line.paid}, is not charged again.")
    after = played.afterward()
    offers = [*forms_of(after).offers(played, lambda text: rehearse(text, after))]
    if played.request.then and played.success:
        offers.append(played.request.then)
    buttons = [_button(offer) for offer in offers[:_MOST_OFFERS] if _is_sound(offer, after)]
    for step in _follow_ups(result):
        offer = Offer(step["reason"], line.labeled(_follow_up_parts(step, played)))
        if step["when"] == "NOW" and _is_sound(offer, after):
            buttons.append(_button(offer))
        else:
            lines.append(_reminder(step, played))
    if result["caveats"]:
        lines.append(f"It rests on reconstructed or unconfirmed values: {listed(result['caveats'], 'and')}.")
    return Card(
        title=one_line(line.label or str(line), 200),
        outcome=result["summary"],
        color=played.color,
        lines=[one_line(each, 500) for each in lines],
        buttons=buttons[:_MOST_BUTTONS],
    )


def _button(offer: Offer) -> Button:
    return Button(label=one_line(offer.label, 80), text=offer.text)


def _is_sound(offer: Offer, after: Seat) -> bool:
    """Every button is played once before it is shown, so none can lead to a refusal."""
    rehearsed = rehearse(offer.text, after)
    return rehearsed is not None and not (offer.must_succeed and rehearsed.success is False)


def _follow_ups(result: Json) -> Iterator[Json]:
    steps = (each for value in result.values() if isinstance(value, list) for each in value[:_MOST_OFFERS])
    found = (each for each in steps if isinstance(each, dict) and each.keys() >= {"operation", "who", "when"})
    return islice(found, _MOST_OFFERS)


def _follow_up_parts(step: Json, played: Played) -> list[str]:
    # With its game in front, the name cannot be taken for a power's.
    parts = [step["operation"], *(written(key, value) for key, value in step["input"].items())]
    operation = _operation_of(step, played)
    slot = next((key for key in ("character", "attacker", "target") if key in members(operation.input)), None)
    if slot and isinstance(who := played.request.fields.get(step["who"].lower()), Member):
        parts.append(written(slot, who.handle))
    return [*parts, *played.house_rules()]


def _reminder(step: Json, played: Played) -> str:
    """A follow-up that is no button, with the line to type for it where that lacks only a rank or its time."""
    said, parts = f"{'Next' if step['when'] == 'NOW' else 'Later'}: {step['reason']}.", _follow_up_parts(step, played)
    if isinstance(played.request.fields.get(step["who"].lower()), Member):
        return f"{said} Type: {' '.join(parts)}"
    takes_rank = "rank" in members(_operation_of(step, played).input) and "rank" not in step["input"]
    return f"{said} With their rank, type: {' '.join(parts)} rank=RANK" if takes_rank else said


def _operation_of(step: Json, played: Played) -> Operation:
    return played.seat.book.operations[step["operation"].partition(".")[2]]


def help_card(about: Words, seat: Seat) -> Card:
    """The answer to `help`, or to `help OPERATION`."""
    slugs = [operation.slug for operation in seat.book.operations.values()]
    if not about:
        lines = [f"{text}: {what}" for text, what in (*forms_of(seat).examples, *_ANY_GAME)]
        lines.append(f"Operations: {', '.join(slugs)}.")
        return Card(
            title=seat.book.title, outcome="Type a line like one of these.", color=None, lines=lines, buttons=[]
        )
    operation = operation_called(about, seat)
    if operation is None:
        raise unreadable(f"There is no operation {quoted(joined(about))}.", nearest(joined(about), slugs))
    fields = members(operation.input)
    lines = [f"{key}: {each.description}" for key, each in fields.items() if key not in ("rolls", "seed")]
    outcome = one_line(operation.description.partition("\n")[0])
    return Card(title=operation.id, outcome=outcome, color=None, lines=lines, buttons=[])
