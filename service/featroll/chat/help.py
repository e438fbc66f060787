"""The answers to `help`."""

from itertools import islice

from featroll.chat.cards import Card
from featroll.chat.commands import commands_of
from featroll.chat.forms import Refusing, forms_of
from featroll.chat.line import Words, joined, unreadable, written
from featroll.chat.playing import rehearse
from featroll.chat.reading import operation_called
from featroll.chat.seat import Seat
from featroll.core.operation import Operation
from featroll.core.shapes import members
from featroll.core.text import nearest, one_line, quoted

_MOST_STARTERS = 2


def asks_for_help(text: str, seat: Seat) -> Words | None:
    """The words after `help`, if the line starts with it."""
    forms = forms_of(seat)
    for line in forms.phrasing(seat).readings(text) if "help" in text.lower() else ():
        if line.words and line.words[0].key == "help":
            if forms.claims(line.words, seat):
                return None
            if len(line.typed) > len(line.words):
                raise unreadable("`help` takes nothing but an operation's name.")
            return line.words[1:]
    return None


def help_card(about: Words, seat: Seat) -> Card:
    """The answer to `help`, or to `help OPERATION`."""
    slugs = [operation.slug for operation in seat.book.operations.values()]
    if not about:
        lines = [*(f"{text}: {what}" for text, what in _examples(seat)), f"Operations: {', '.join(slugs)}."]
        outcome = "Type a line like one of these."
        return Card(title=seat.book.title, outcome=outcome, color=None, lines=lines, buttons=[])
    operation = operation_called(about, seat)
    if operation is None:
        raise unreadable(f"There is no operation {quoted(joined(about))}.", nearest(joined(about), slugs))
    example, fields = example_line(operation), members(operation.input)
    lines = [f"{example}: an example"] if len(example) < 200 and rehearse(example, seat) else []
    lines += [f"{key}: {_first_line(each.description)}" for key, each in fields.items() if key not in ("rolls", "seed")]
    return Card(title=operation.slug, outcome=_first_line(operation.description), color=None, lines=lines, buttons=[])


def example_line(operation: Operation) -> str:
    fields = [written(key, value) for key, value in operation.example.items() if key not in ("rolls", "seed")]
    return " ".join([operation.slug, *fields])


def _first_line(description: str | None) -> str:
    return one_line((description or "").partition("\n")[0])


def _examples(seat: Seat) -> list[tuple[str, str]]:
    """Lines that play as they stand, for this speaker."""
    forms = forms_of(seat)
    own = [text for text in list(forms.starters(seat))[:_MOST_STARTERS] if rehearse(text, seat)]
    verbs = ", ".join(verb.words.split()[0] for verb in forms.verbs if not isinstance(verb.read, Refusing))
    deeds = (text for text in forms.deeds(seat) if rehearse(text, seat))
    usual = forms.examples[0][0] if forms.examples else "d20"
    return [
        *((text, "a roll on the speaker's own sheet") for text in own[:1]),
        *((text, f"what the speaker does; the verbs are {verbs}") for text in islice(deeds, 1)),
        *forms.examples,
        *((each.example, each.what) for each in commands_of(forms.commands, seat) if rehearse(each.example, seat)),
        ("d100", "plain dice"),
        (f"3x {usual}", "one roll several times"),
        (f"{usual} # Over the girder", "give the card a title"),
        ("d20 rolled 17", "use dice that you rolled yourself, in any line"),
        ("help tables", "an operation's fields, to type after its name as `field=value`"),
    ]
