"""What verbs mean in games that roll a rank against an intensity."""

from collections.abc import Iterable
from typing import cast

from featroll.chat.commands import Command, speaker
from featroll.chat.feats import FeatForms
from featroll.chat.forms import Deed, Verb, forms_of
from featroll.chat.line import VERSUS, Line, Words, around, joined, unreadable
from featroll.chat.request import Request
from featroll.chat.seat import Seat
from featroll.core.model import Json
from featroll.core.shapes import members
from featroll.core.text import quoted


def _stunt(said: Json, seat: Seat) -> Request:
    return Request("powerStunt", {"character": speaker(seat), **said})


_A_STUNT = r"(?:power )?stunt (?P<stunt>.+) with (?P<power>.+)"
STUNT = Command(_A_STUNT, "powerStunt", "stunt NAME with POWER", "try a power stunt", _stunt)


class FeatDeeds(FeatForms):
    """A rank or an ability may stand beside a verb, and an intensity after `vs`."""

    units = {
        **{each: (unit, "{}") for unit in ("hours", "days") for each in (unit, unit[:-1])},
        **dict.fromkeys(("areas", "area"), ("distance", "{} areas")),
        **dict.fromkeys(("damage", "dmg"), ("damage", "{}")),
    }
    stand_ins = frozenset({"rank", "character", "attacker", "strength", "endurance", "health", "current", "popularity"})
    near_and_far = ({}, {"distance": "1 area"})
    strength = "Strength"  # the ability that lifts
    initiative = "intuition"  # a combatant's field for a bare rank

    def weight_rank(self, weight: str, seat: Seat) -> str:
        """The intensity of lifting a weight."""
        raise NotImplementedError

    def is_score(self, typed: str) -> bool:
        return self.is_rank(typed)

    def take_score(self, deed: Deed, words: Words, seat: Seat) -> bool:
        if not self._subjects(words, seat):
            return False
        subject = self._subject(words, seat)
        if subject.owner is not seat.party.first or not deed.actor:
            deed.actor = subject.owner or deed.actor
        deed.put("rank" if subject.rank else "ability", subject.rank or subject.ability)
        return True

    def opposition(self, words: Words, seat: Seat) -> Json:
        return self._against(words, seat)

    def bare_combatant(self, typed: str) -> Json | None:
        return {self.initiative: typed} if self.is_rank(typed) else None

    def instead(self, deed: Deed, line: Line, seat: Seat) -> Request | None:
        """Without the figures for the whole deed, its column of the table can still be rolled."""
        verb, fields = deed.verb, deed.fields
        if verb.operation == "heal" and deed.target and not line.fields:  # with no time given, it is the power
            return Request("healOther", {"character": deed.actor, "target": deed.target})
        given = {*fields, *(name.lower() for name, _ in line.fields)}
        deals_nothing = verb.operation == "attack" and not given & {"damage", "damagerank", "power", "weapon"}
        lacks_figures = "rank" in fields or verb.arm
        has_no_use = given & {"intensity", "intensityName"} - members(seat.operation(verb.operation).input).keys()
        if not (verb.operation == "feat" or (verb.column and (has_no_use or (deals_nothing and lacks_figures)))):
            return None
        if not (deed.actor or "rank" in fields):
            raise unreadable(f"To {verb.words.split()[0]}, give a rank or send a character.", ["good"])
        if deed.target:
            deed.notes.append(f"Only the FEAT is rolled, so {deed.target.name}'s sheet is neither read nor changed.")
        own = {} if "rank" in fields else {"character": deed.actor, **self.usual_ability(verb)}
        return Request("feat", {**own, **fields, "action": verb.column}, deed.notes, payer=deed.actor)

    def usual_ability(self, verb: Verb) -> Json:
        """What a character rolls on a verb's column, if the FEAT's operation does not know."""
        return {}

    def lift(self, deed: Deed, words: Words, line: Line, seat: Seat) -> Request:
        """`lift 2 tons` is a FEAT against that weight. Anything else that is lifted is left to the Judge."""
        load, lifter = around(words, ["with"])
        load, against = around(load, VERSUS)
        if lifter is not None and not self.take_score(deed, lifter, seat):
            raise self._unknown(lifter, seat)
        if not (deed.actor or "rank" in deed.fields):
            raise unreadable("To lift, give a rank or send a character.", ["with good"])
        own = {} if "rank" in deed.fields else {"character": deed.actor, "ability": self.strength}
        fields, typed = own | deed.fields, joined([word for word in load if word.key not in ("a", "an", "the")])
        if against is not None:
            fields |= self._against(against, seat)
        if against is None and any(map(str.isdigit, typed)):
            fields["intensity"] = self.weight_rank(typed, seat)
        elif against is None and self.is_rank(typed):
            fields["intensity"] = typed
        elif typed:
            deed.notes.append(f"No weight is read from {quoted(typed)}: the Judge says what it takes to lift.")
        return Request("feat", fields, deed.notes, payer=deed.actor)

    def known_words(self, seat: Seat) -> Iterable[str]:
        return [*self.starters(seat), *super().known_words(seat), *self.ladder.names, *self.keywords]


def lift(deed: Deed, words: Words, line: Line, seat: Seat) -> Request:
    return cast("FeatDeeds", forms_of(seat)).lift(deed, words, line, seat)
