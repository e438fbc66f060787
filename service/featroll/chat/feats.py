"""The short forms of games that roll a rank against an intensity. Each such game says what its words are."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from featroll.chat.forms import ShortForms
from featroll.chat.line import VERSUS, Line, Words, around, joined, squeezed, unreadable
from featroll.chat.party import Member, Trait, called, fits_several
from featroll.chat.request import Request
from featroll.chat.seat import Seat
from featroll.core.errors import InvalidInput
from featroll.core.model import Choice, Json
from featroll.core.shapes import members
from featroll.core.text import nearest, quoted
from featroll.mechanics.ranks import Ladder

_MOST_LISTED_FIRST = 20  # only so many suggestions are tried, and a long sheet must not crowd out `vs`


class Subject(NamedTuple):
    """What is rolled: a rank as typed, or a character's ability. A name may stand before a rank too."""

    rank: str | None = None
    owner: Member | None = None
    ability: str | None = None

    def __str__(self) -> str:
        return f"{self.owner.name if self.owner else ''} {self.ability or self.rank or ''}".strip()

    def request(self, operation: str, rank_field: str = "rank", **fields: Any) -> Request:
        if self.rank is None:
            ability = {"ability": self.ability} if self.ability else {}
            return Request(operation, {"character": self.owner, **ability, **fields})
        unread = [f"The rank is given, so none is read from {self.owner.name}'s sheet."] if self.owner else []
        return Request(operation, {rank_field: self.rank, **fields}, unread, payer=self.owner)


class FeatForms(ShortForms):
    """`[NAME] RANK or ABILITY [vs INTENSITY] [ACTION]`, `throw`, `speed` and `buy`."""

    keywords: Mapping[str, str] = {"karma": "karma", "invoke": "invokes", "invokes": "invokes"}
    fillers = frozenset({"d100", "1d100", "d%", "rank", "intensity"})
    ladder: Ladder[Any]
    actions: type[Choice]
    modes: type[Choice]
    checks: Sequence[str] = ()  # the actions that a victim rolls, so that `stun thug` is the thug's own roll
    actions_have_abilities = False  # an action alone says which ability a character rolls

    def abilities(self, sheet: Any) -> Sequence[str]:
        """The names that an operation's `ability` takes for this character."""
        raise NotImplementedError

    def throw(self, weight: str, thrower: Subject, seat: Seat) -> Request:
        raise NotImplementedError

    def intensity(self, typed: str, seat: Seat) -> Json:
        """The fields for what follows `vs`. It raises InvalidInput if the words are no intensity."""
        self.ladder.parse(typed)
        return {"intensity": typed}

    def starters(self, seat: Seat) -> Iterable[str]:
        own = self.abilities(seat.party.first.sheet) if seat.party.first else ()
        return [name for name in own if name != "Resources"][:_MOST_LISTED_FIRST]

    def is_rank(self, typed: str) -> bool:
        try:
            self.ladder.parse(typed)
        except InvalidInput:
            return False
        return True

    def claims(self, words: Words, seat: Seat) -> bool:
        """A power is rolled by its whole name, even if that is `Speed` or `Ward against Fire`."""
        first = seat.party.first
        return bool(first and called(joined(around(words, VERSUS[:2])[0]), self.abilities(first.sheet)))

    def read(self, words: Words, line: Line, seat: Seat) -> Request:
        if self.claims(words, seat):
            return self._feat(*around(words, VERSUS[:2]), seat)
        verb, rest = words[0].key, words[1:]
        if verb == "throw" and not any(word.key == "at" for word in rest):
            weight, thrower = around(rest, ["with"])
            return self.throw(joined(weight), self._user(thrower, seat, "throw 4 tons with amazing"), seat)
        if verb == "speed" and rest:
            return self._speed(rest, seat)
        if verb == "buy":
            return self._buy(rest, seat)
        said = [word for word in words if not (line.is_loose and word.key in ("on", "column"))]
        return self._feat(*around(said, VERSUS), seat)

    def phrases(self, seat: Seat) -> Iterable[str]:
        yield from self.abilities(seat.party.first.sheet)[:_MOST_LISTED_FIRST] if seat.party.first else ()
        ranks = [name.lower() for name in self.ladder.names]
        yield from (choice.label.lower() for choice in self.actions)
        yield from (f"vs {rank}" for rank in ranks)
        yield from ranks
        yield from (choice.label.lower() for choice in self.modes)
        yield from (f"with {rank}" for rank in ranks)
        yield "on credit"
        for member in seat.party.members:
            yield from self.abilities(member.sheet)
            yield from (f"{member.name} {ability}" for ability in self.abilities(member.sheet))

    def _feat(self, head: Words, against: Words | None, seat: Seat) -> Request:
        if not head or (against is not None and not against):
            raise unreadable("`vs` needs a rank on each side, as in `amazing vs good`.")
        fields: Json = {}
        if against:
            fields = self._against(against, seat)
        subject, action = self._subject_and_action(head, seat, fields.get("action"))
        return subject.request("feat", **fields | ({"action": action} if action else {}))

    def _against(self, words: Words, seat: Seat) -> Json:
        readings = [
            ({}, words),
            *(({"action": named}, rest) for named, rest in _choices_in(words, self.actions) if rest),
        ]
        for fields, rest in readings:
            try:
                return self.intensity(joined(rest), seat) | fields
            except InvalidInput as error:
                refusal = unreadable(error.detail, error.suggestions)
        raise refusal

    def _subject_and_action(self, words: Words, seat: Seat, action: str | None) -> tuple[Subject, str | None]:
        readings: list[tuple[Subject, str | None]] = [(each, action) for each in self._subjects(words, seat)]
        if not (self.is_rank(joined(words)) or any(_is_spelled_out(each, words) for each, _ in readings)):
            if action and not readings and self.actions_have_abilities:
                readings = [(Subject(owner=member), action) for member in seat.party.fitting(joined(words))]
            for named, rest in () if action else _choices_in(words, self.actions):
                is_after = bool(rest) and rest[0] is not words[0] and named not in self.checks
                readings += [(each, named) for each in self._subjects(rest, seat) or self._owners(rest, is_after, seat)]
        if len(readings) > 1:
            raise fits_several(joined(words), (f"{each} {(named or '').lower()}".strip() for each, named in readings))
        if not readings:
            raise self._unknown(next((rest for _, rest in _choices_in(words, self.actions) if rest), words), seat)
        return readings[0]

    def _owners(self, words: Words, is_after: bool, seat: Seat) -> list[Subject]:
        """Who may be meant by a name alone, or by no name, beside an action. Another's name after it is a target."""
        found = seat.party.fitting(joined(words)) if words else seat.party.members[:1]
        if is_after and found != seat.party.members[:1]:
            return []
        return [Subject(owner=member) for member in found if self.actions_have_abilities]

    def _subjects(self, words: Words, seat: Seat) -> list[Subject]:
        """All that the words may mean. A whole ability comes first, then a rank, then an ability's beginning."""
        if not words:
            return []
        traits: list[Trait] = seat.party.traits(words, self.abilities)
        own = [Subject(owner=trait.owner, ability=trait.name) for trait in traits]
        if any(_is_spelled_out(each, words) for each in own):
            return own
        if self.is_rank(joined(words)):
            return [Subject(joined(words))]
        splits = seat.party.splits(words)
        return (
            [Subject(joined(rest), member) for member, rest in splits if self.is_rank(joined(rest))]
            or own
            or self._named_rank(words)
        )

    def _named_rank(self, words: Words) -> list[Subject]:
        """`agility remarkable`, from a player who reads the rank off a sheet of their own."""
        for name, rest in ((words[0], words[1:]), (words[-1], words[:-1])):
            rank = re.sub(r"^\((.*)\)$", r"\1", joined(rest))
            if (
                len(name.key) > 2
                and any(each.startswith(name.key) for each in self.ability_names)
                and self.is_rank(rank)
            ):
                return [Subject(rank)]
        return []

    def _subject(self, words: Words, seat: Seat, *, name_will_do: bool = False) -> Subject:
        found = self._subjects(words, seat)
        if name_will_do and not found:
            found = [Subject(owner=member) for member in seat.party.fitting(joined(words))]
        if len(found) > 1:
            raise fits_several(joined(words), map(str, found))
        if not found:
            raise self._unknown(words, seat)
        return found[0]

    def _unknown(self, words: Words, seat: Seat) -> InvalidInput:
        typed = joined(words)
        if typed and next(seat.party.splits(words), None):
            return seat.party.lacking(words, self.abilities, "an ability or a power")
        for count in range(min(len(words) - 1, 4), 0, -1):
            if self._subjects(words[:count], seat) and words[count].text[:1] not in "0123456789([":
                stray = joined(words[count:])
                known = [*(action.label.lower() for action in self.actions), *self.verb_words, "vs"]
                return unreadable(f"{quoted(stray)} is no action or modifier. Type `help`.", nearest(stray, known))
        try:
            self.ladder.parse(typed)
            detail, close = "", []
        except InvalidInput as error:
            detail, close = error.detail, error.suggestions
        if not detail.endswith("not a rank."):
            return unreadable(detail, close)
        if first := seat.party.first:
            detail = f"{detail[:-1]}, nor an ability or a power that {quoted(first.name)} has."
            close = [*nearest(typed, [*self.abilities(first.sheet), *self.verb_words]), *close]
        elif not close:
            detail += " To roll an ability, send a character."
        return unreadable(detail, close or nearest(typed, [each.slug for each in seat.book.operations.values()]))

    def _user(self, words: Words | None, seat: Seat, example: str) -> Subject:
        """Who or what follows `with`. Without it, the first character."""
        if words is None and seat.party.first:
            return Subject(owner=seat.party.first)
        if not words:
            raise unreadable(f"Say with what, as in `{example}`.")
        return self._subject(words, seat, name_will_do=True)

    def _speed(self, words: Words, seat: Seat) -> Request:
        if not self._subjects(words, seat):
            for mode, rest in _choices_in(words, self.modes):
                if rest:
                    return self._subject(rest, seat).request("movement", mode=mode)
        subject = self._subject(words, seat)
        # `speed flight` with a power called Flight says how they move, too.
        modes = [mode for mode in self.modes if squeezed(mode) == squeezed(subject.ability or "")]
        return subject.request("movement", **({"mode": modes[0].value} if modes else {}))

    def _buy(self, words: Words, seat: Seat) -> Request:
        keys = [word.key for word in words]
        at = next((n for n in range(len(keys)) if keys[n : n + 2] == ["on", "credit"]), None)
        cost, buyer = around(words if at is None else [*words[:at], *words[at + 2 :]], ["with"])
        subject = self._user(buyer, seat, "buy good with excellent")
        if subject.ability and subject.ability.lower() != "resources":
            raise unreadable(f"Things are bought with Resources, not with {quoted(subject.ability)}.")
        is_item = "item" in members(seat.operation("purchase").input) and not self.is_rank(joined(cost))
        price = {"item": re.sub("^(?:an?|the|some) ", "", joined(cost))} if is_item else {"cost": joined(cost)}
        fields = price | ({} if at is None else {"onCredit": True})
        return subject._replace(ability=None).request("purchase", "resources", **fields)


def _is_spelled_out(subject: Subject, words: Words) -> bool:
    ability = subject.ability
    count = len((ability or "").split())
    return bool(ability and (called(joined(words), [ability]) or called(joined(words[-count:]), [ability])))


def _choices_in(words: Words, choices: type[Choice]) -> Iterator[tuple[str, Words]]:
    """The choice that the words end with and the one that they start with, each with the other words."""
    known = {squeezed(choice): choice.value for choice in choices}
    ends = [[(words[-n:], words[:-n]) for n in (2, 1)], [(words[:n], words[n:]) for n in (2, 1) if n < len(words)]]
    for splits in ends:
        for taken, rest in splits:
            key = squeezed("".join(word.key or '"' for word in taken))
            if key in known:
                yield known[key], rest
                break
