"""The card that a host shows for a line, and its buttons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from featroll.chat.forms import forms_of
from featroll.chat.line import LONGEST, Word, written
from featroll.chat.listing import listing
from featroll.chat.party import Member
from featroll.chat.played import Played
from featroll.chat.playing import rehearse
from featroll.chat.request import Offer
from featroll.chat.seat import Seat
from featroll.core.budget import Budget
from featroll.core.dice import Cup
from featroll.core.errors import FeatrollError
from featroll.core.judge import NO_HOUSE_RULES, Judge
from featroll.core.model import Json, Model
from featroll.core.operation import Operation
from featroll.core.shapes import members
from featroll.core.text import listed, one_line, quoted

_MOST_BUTTONS = 10
_MOST_OFFERS = 40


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


def card_of(rolls: Sequence[Played]) -> Card:
    first, after = rolls[0], rolls[-1].afterward()
    line, is_one = first.line, len(rolls) == 1
    lines = [*dict.fromkeys(note for played in rolls for note in played.request.notes), *first.cup.notes()]
    offers: list[Offer] = []
    if is_one:
        lines += [*_house_notes(first), *listing(first), *first.result["steps"]]
        offers += forms_of(after).offers(first, lambda text: rehearse(text, after))
    else:
        for number, played in enumerate(rolls, 1):
            lines += [f"{number}: {played.result['summary']}", *_house_notes(played)]
    if line.paid:
        lines.append(f"What was already paid for this roll, {line.paid}, is not charged again.")
    offers += [played.request.then for played in rolls if played.request.then and played.success][:1]
    buttons = [_button(offer) for offer in offers[:_MOST_OFFERS] if _is_sound(offer, after)]
    for played, step in islice(((each, step) for each in rolls for step in _follow_ups(each.result)), _MOST_OFFERS):
        offer = Offer(step["reason"], line.labeled(_follow_up_parts(step, played)))
        if step["when"] == "NOW" and _is_sound(offer, after):
            buttons.append(_button(offer))
        else:
            lines.append(_reminder(step, played))
    if caveats := sorted({caveat for played in rolls for caveat in played.result["caveats"]}):
        titles = [quoted(table.file.title if (table := after.book.tables.get(each)) else each) for each in caveats]
        lines.append(f"It rests on reconstructed or unconfirmed values in {listed(titles, 'and')}.")
    return Card(
        title=one_line(line.title or _title(first), 200),
        outcome=first.result["summary"] if is_one else one_line(_tally(rolls)),
        color=first.color if is_one else None,
        lines=[one_line(each, 500) for each in lines],
        buttons=buttons[:_MOST_BUTTONS],
    )


def _title(played: Played) -> str:
    return played.seat.party.in_words(str(played.line).removeprefix(played.seat.book.name + "."))


def _tally(rolls: Sequence[Played]) -> str:
    def in_brief(played: Played) -> str:
        die, verdict = played.find("roll", "total", "successes", "stun"), {True: "success", False: "failure", None: ""}
        outcome = played.color.title() if played.color else verdict[played.success]
        return f"{die if isinstance(die, int) else ''} {outcome}".strip() or "done"

    return f"{len(rolls)} rolls: {', '.join(map(in_brief, rolls))}."


def _house_notes(played: Played) -> list[str]:
    """Whether house rules changed a result, found by playing the same dice by the book."""
    seat, data = played.seat, played.input
    house = seat.house(data.get("houseRules"))
    if not any(table.game == seat.book.game for table in house.tables):
        return []
    changed = f"The house rules {quoted(house.name)} changed"
    apart = replace(seat, judge=Judge(Cup(), house, {}, Budget(seat.judge.limits), seat.judge.installed))
    try:
        plain = apart.run(played.operation, data, Cup(data.get("rolls")), NO_HOUSE_RULES).model_dump(mode="json")
    except FeatrollError:
        return [f"{changed} this."]
    if plain["summary"] != played.result["summary"]:
        return [f"{changed} this. Without them: {plain['summary']}"]
    same = all(plain[key] == played.result[key] for key in plain.keys() - {"steps", "caveats", "dice"})
    return [] if same else [f"{changed} the figures behind this, but not its outcome."]


def _button(offer: Offer) -> Button:
    return Button(label=one_line(offer.label, 80), text=one_line(offer.text, LONGEST))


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
    if isinstance(who := played.request.fields.get(step["who"].lower()), Member):
        slug = _operation_of(step, played).slug
        parts[0] = parts[0] if forms_of(played.seat).claims([Word(slug)], played.seat) else slug
        named = written("", played.seat.party.spelled(who))
        return f"{said} Type: {' '.join(part.replace('=' + who.handle, named) for part in parts)}"
    takes_rank = "rank" in members(_operation_of(step, played).input) and "rank" not in step["input"]
    return f"{said} With their rank, type: {' '.join(parts)} rank=RANK" if takes_rank else said


def _operation_of(step: Json, played: Played) -> Operation:
    return played.seat.book.operations[step["operation"].partition(".")[2]]
