"""The characters that came with a line, and finding a name by its beginning."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from featroll.chat.line import Misread, Words, joined, unreadable
from featroll.core.errors import InvalidInput
from featroll.core.text import fold, listed, nearest, quoted

_MOST_NAME_WORDS = 12


@dataclass(frozen=True, eq=False)
class Member:
    """One of the characters, and where it stands among them."""

    index: int
    sheet: Any

    @property
    def name(self) -> str:
        return str(self.sheet.name)

    @property
    def handle(self) -> str:
        """How a button names them: it is short, and two characters may share a name."""
        return f"@{self.index + 1}"


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    """Folding drops marks, but a word that is nothing else must not vanish."""
    return " ".join(fold(word) or word for word in re.sub("[-_]", " ", name).split())


def called(typed: str, names: Sequence[str]) -> list[int]:
    """The places of the names that are just `typed`: letter for letter, or else in any case."""
    exact = [n for n, name in enumerate(names) if name == typed]
    key = _key(typed)
    return exact or [n for n, name in enumerate(names) if key and _key(name) == key]


def fitting(typed: str, names: Sequence[str]) -> list[int]:
    """As `called`, or else the places of the names that start with `typed`."""
    key = _key(typed)
    return called(typed, names) or [n for n, name in enumerate(names) if key and _key(name).startswith(key)]


def meant(typed: str, names: Sequence[str]) -> list[int]:
    """As `fitting`, or else the places of the names that end with those words, as Cinder Jack does with `jack`."""
    key = _key(typed)
    return fitting(typed, names) or [n for n, name in enumerate(names) if key and _key(name).endswith(" " + key)]


def fits_several(typed: str, names: Iterable[str]) -> InvalidInput:
    found = list(names)[:6]
    return Misread(f"{quoted(typed)} could be {listed(map(quoted, found))}.", "text", list(dict.fromkeys(found)))


class Trait(NamedTuple):
    """Something that one character can roll. `is_named` says whether the line named the character."""

    owner: Member
    name: str
    is_named: bool

    def __str__(self) -> str:
        return f"{self.owner.name} {self.name}" if self.is_named else self.name


class Party:
    """The characters of one call, in the order that they were sent."""

    def __init__(self, sheets: Iterable[Any]) -> None:
        self.members = [Member(index, sheet) for index, sheet in enumerate(sheets)]
        self.names = [member.name for member in self.members]

    @property
    def first(self) -> Member | None:
        return self.members[0] if self.members else None

    def fitting(self, typed: str) -> list[Member]:
        if re.fullmatch("@[0-9]{1,3}", typed):
            return [member for member in self.members if member.handle == typed]
        return [self.members[n] for n in fitting(typed, self.names)]

    def meant(self, typed: str) -> list[Member]:
        return self.fitting(typed) or [self.members[n] for n in meant(typed, self.names)]

    def named(self, typed: str) -> Member:
        return self.one_of(self.meant(typed), typed)

    def one_of(self, found: Sequence[Member], typed: str) -> Member:
        if len(found) > 1:
            refusal = fits_several(typed, (f"{member.name} ({member.handle})" for member in found))
            refusal.suggestions = [self.spelled(member) for member in found[:6]]
            raise refusal
        if not found:
            raise self.stranger(typed, ())
        return found[0]

    def stranger(self, typed: str, others: Iterable[str]) -> InvalidInput:
        """The refusal for a name that is nobody's. It may be a slip for one of the `others`."""
        close = nearest(typed, [*self.names, *others]) or self.names[:5]
        return unreadable(f"No character called {quoted(typed)} came with the line.", close)

    def spelled(self, member: Member) -> str:
        """Their name, if a line can say it and nobody shares it. Otherwise their handle."""
        is_plain = re.fullmatch(r"\w[\w .'-]*", member.name) and self.fitting(member.name) == [member]
        return member.name if is_plain else member.handle

    def in_words(self, text: str) -> str:
        """`text` with a name in the place of each handle."""
        names = {member.handle: member.name for member in self.members}
        return re.sub(r"@[0-9]+", lambda found: names.get(found[0], found[0]), text)

    def splits(self, words: Words) -> Iterator[tuple[Member, Words]]:
        """Each character whose name the words may start with, and the words after it."""
        for count in range(1, min(len(words), _MOST_NAME_WORDS) + 1):
            for member in self.fitting(joined(words[:count])):
                yield member, words[count:]

    def traits(self, words: Words, names_of: Callable[[Any], Sequence[str]]) -> list[Trait]:
        """All that `[NAME] TRAIT` may mean. A trait that is spelled out hides those that are only begun."""
        splits = [(self.first, words, False)] if self.first else []
        splits += [(member, rest, True) for member, rest in self.splits(words) if rest]
        for match in (called, fitting):
            found: dict[tuple[int, int], Trait] = {}
            for member, rest, is_named in splits:
                names = names_of(member.sheet)
                for n in match(joined(rest), names):
                    found.setdefault((member.index, n), Trait(member, names[n], is_named))
                if found and not is_named and match is called:
                    break
            if found:
                return list(found.values())
        return []

    def trait(self, words: Words, names_of: Callable[[Any], Sequence[str]], what: str) -> Trait:
        """The one thing that `[NAME] TRAIT` means. `what` says what a trait is, for the error."""
        found = self.traits(words, names_of)
        if len(found) > 1:
            raise fits_several(joined(words), map(str, found))
        if not found:
            raise self.lacking(words, names_of, what)
        return found[0]

    def lacking(self, words: Words, names_of: Callable[[Any], Sequence[str]], what: str) -> InvalidInput:
        """The refusal for words that are nobody's trait."""
        if not self.first:
            return unreadable(f"{quoted(joined(words))} cannot be read. To roll {what}, send a character.")
        owner, rest = [(self.first, words), *self.splits(words)][-1]
        names, typed = names_of(owner.sheet), joined(rest)
        if not rest:
            return unreadable(f"Say what {quoted(owner.name)} rolls.", names[:8])
        return unreadable(f"{quoted(typed)} is not {what} that {quoted(owner.name)} has.", nearest(typed, names))
