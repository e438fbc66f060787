"""The Nth Edition's chat lines."""

from collections.abc import Iterable, Iterator, Sequence

from featroll.chat.deeds import everyone
from featroll.chat.feat_deeds import STUNT, FeatDeeds, lift
from featroll.chat.feats import Subject
from featroll.chat.forms import Verb
from featroll.chat.line import Line, Words, joined, written
from featroll.chat.played import Played, Rehearse
from featroll.chat.request import Offer, Request
from featroll.chat.seat import Seat
from featroll.core.errors import InvalidInput
from featroll.core.model import Json
from featroll.core.text import nearest, quoted
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.ranks import RANKS
from featroll.systems.nth.sheet import Attributes, Sheet
from featroll.systems.nth.world.intensities import INTENSITIES, named_intensity
from featroll.systems.nth.world.movement import MovementMode

_COLORS = ("BLUE", "WHITE", "GREEN", "YELLOW", "RED")
_MOST_INVOKES_TRIED = 3
_MOST_DISTINCTIONS = 4


class Forms(FeatDeeds):
    examples = (
        ("amazing vs good +1cs", "a FEAT; with a character, name an attribute or a power in place of a rank"),
        ("remarkable vs tornado", "a FEAT against an entry in the catalog"),
        ("excellent vs good attack invoke 1", "a FEAT on a column of the Results Table, with an Invoke"),
        ("odds good vs excellent", "the chance, without rolling"),
        ("throw 4 tons with uncanny", "how far it goes"),
        ("speed amazing flight", "how fast a rank moves"),
        ("buy good with excellent", "a purchase; add `on credit` to owe it"),
        ("intensity cobra venom", "look up the catalog, or a weight"),
    )
    more_examples = (
        "initiative good",
        "lift 1 ton with remarkable",
        "good dodge",
        "good punch vs good",
        "rest 1 hour",
        "heal 1 day",
    )
    commands = (STUNT,)
    verbs = (
        Verb("punch kick hit smash strike slug attack fight fighting", "attack", {}, "ATTACK"),
        Verb("shoot fire blast zap", "attack", {"reach": "RANGED"}, "ATTACK", arm="ranged"),
        Verb("throw hurl", "attack", {"reach": "RANGED"}, "ATTACK", arm="thrown"),
        Verb("dodge duck", "dodge", column="DODGE"),
        Verb("block parry", "block", column="BLOCK"),
        Verb("catch", "catch", column="CATCH"),
        Verb("grapple wrestle hold", "grapple", column="GRAPPLE"),
        Verb("grab snatch", "grab", column="GRAB"),
        Verb("escape", "escape", column="ESCAPE"),
        Verb("trip", "trip", column="TRIP"),
        Verb("shove", "shove"),
        Verb("lift", "feat", read=lift),
        Verb("initiative init", "initiative", read=everyone),
        Verb("recover", "feat", column="RECOVER"),
        Verb("rest heal", "heal", is_done_to_target=True),
        Verb("take", "damage"),
        Verb("wake", "wake", is_done_to_target=True),
    )
    ability_names = tuple(Attributes.model_fields)
    strength, initiative = "Might", "initiative"
    purse = "drama_points"
    ladder, actions, modes = RANKS, Action, MovementMode

    def abilities(self, sheet: Sheet) -> Sequence[str]:
        own = [name.title() for name, rank in (*sheet.attributes, ("resources", sheet.resources)) if rank]
        return [*own, *(power.name for power in sheet.powers)]

    def read(self, words: Words, line: Line, seat: Seat) -> Request:
        if words[0].key == "intensity" and not self.claims(words, seat):
            return Request("intensity", {"name": joined(words[1:])})
        return super().read(words, line, seat)

    def intensity(self, typed: str, seat: Seat) -> Json:
        try:
            return super().intensity(typed, seat)
        except InvalidInput as no_rank:
            try:
                named_intensity(seat.judge.for_another_call(seat.judge.cup, seat.judge.house), typed, "text")
            except InvalidInput as no_entry:
                if not no_rank.detail.endswith("not a rank."):
                    raise no_rank from None
                if no_entry.detail.startswith("There is no"):
                    no_entry.detail = f"{quoted(typed)} is not a rank, nor an intensity in the catalog."
                no_entry.suggestions = [*nearest(typed, RANKS.names, least=70), *no_entry.suggestions][:6]
                raise
        return {"intensityName": typed}

    def throw(self, weight: str, thrower: Subject, seat: Seat) -> Request:
        if thrower.owner and thrower.ability not in (None, "Might"):
            thrower = Subject(thrower.owner.sheet.ability(thrower.ability, "character", "text").text)
        field = "weightRank" if RANKS.named(weight) else "weight"
        return thrower._replace(ability=None).request("throw", "might", **{field: weight})

    def weight_rank(self, weight: str, seat: Seat) -> str:
        return str(seat.ask("intensity", weight=weight)["rank"]["text"])

    def usual_ability(self, verb: Verb) -> Json:
        return {"ability": "Shoot" if verb.arm else "Endurance" if verb.column == "RECOVER" else "Fighting"}

    def phrases(self, seat: Seat) -> Iterable[str]:
        yield from super().phrases(seat)
        labels = [row.label.lower() for row in seat.judge.rows(INTENSITIES).values()]
        yield from (f"{word} {label}" for word in ("vs", "against", "v", "intensity") for label in labels)

    def offers(self, played: Played, rehearse: Rehearse) -> Iterable[Offer]:
        if played.find("roll") is None or not played.takes("invokes") or played.color not in _COLORS:
            return
        yield from _invokes(played, rehearse)
        if played.success is False and (text := played.again("negativeSuccess=true", ["negativeSuccess"])):
            extent = "major" if played.color == "BLUE" else "minor"
            yield Offer(f"Negative Success, at a {extent} cost", text, must_succeed=True)


def _invokes(played: Played, rehearse: Rehearse) -> Iterator[Offer]:
    """A character with Drama Points Invokes a Distinction and pays. Anyone else is offered the fewest that help."""
    if played.color == "RED":
        return
    actor = played.request.actor
    if actor and actor.sheet.distinctions and actor.sheet.drama_points is not None:
        unused = [name for name in actor.sheet.distinctions if name not in played.input.get("distinctions", ())]
        for name in unused[:_MOST_DISTINCTIONS]:
            if text := played.again(written("distinctions", name)):
                yield Offer(f"Invoke {name}", text)
        return
    for more in range(1, _MOST_INVOKES_TRIED + 1):
        text = played.again(f"invoke {played.input.get('invokes', 0) + more}", ["invokes"])
        tried = rehearse(text) if text else None
        if text and tried and tried.color and _COLORS.index(tried.color) > _COLORS.index(played.color):
            yield Offer(f"Invoke{f' {more} times' if more > 1 else ''} for {tried.color.title()}", text)
            return


FORMS = Forms()
