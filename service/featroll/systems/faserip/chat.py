"""The Advanced Set's chat lines."""

from collections.abc import Iterable, Iterator, Sequence

from featroll.chat.feats import FeatForms, Subject
from featroll.chat.line import written
from featroll.chat.played import Played, Rehearse
from featroll.chat.request import Offer, Request
from featroll.chat.seat import Seat
from featroll.systems.faserip.feats.results import CHECKS, Action
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.world.movement import MovementMode

_COLORS = ("WHITE", "GREEN", "YELLOW", "RED")


class Forms(FeatForms):
    examples = (
        ("amazing vs good +1cs", "a FEAT; with a character, name an ability or a power in place of a rank"),
        ("remarkable blunt karma 10", "a FEAT on a column of the Effects Table, with Karma"),
        ("excellent stun", "a Stun check; `slam` and `kill` are the others"),
        ("odds good vs excellent", "the chance, without rolling"),
        ("throw 200 lbs with remarkable", "how far it goes"),
        ("speed amazing flight", "how fast a rank moves"),
        ("buy good with excellent", "a purchase; add `on credit` for a loan"),
    )
    purse = "karma"
    ladder, actions, modes = RANKS, Action, MovementMode
    actions_have_abilities = True

    def abilities(self, sheet: Sheet) -> Sequence[str]:
        own = [name.title() for name, rank in (*sheet.abilities, ("resources", sheet.resources)) if rank]
        return [*own, *(power.name for power in sheet.powers)]

    def throw(self, weight: str, thrower: Subject, seat: Seat) -> Request:
        if thrower.owner and thrower.ability not in (None, "Strength"):
            thrower = Subject(thrower.owner.sheet.ability(thrower.ability, "character").text)
        request = thrower._replace(ability=None).request("throw", "strength")
        if weight:
            lift = seat.ask("lift", **request.fields, weight=weight)
            request.notes.append(f"The range goes by Strength alone, once the thing is lifted. {lift['summary']}")
        return request

    def offers(self, played: Played, rehearse: Rehearse) -> Iterable[Offer]:
        yield from _karma(played)
        yield from _checks(played)


def _karma(played: Played) -> Iterator[Offer]:
    costs = played.find("karmaCosts")
    if not costs or not played.takes("karma") or played.color not in _COLORS:
        return
    # The least that may be spent can pass one color and reach the next.
    best = {costs[color.lower()]: color for color in _COLORS[_COLORS.index(played.color) + 1 :]}
    spent = played.find("karmaSpent") or 0
    for cost, color in best.items():
        if text := played.again(f"karma {cost}", ["karma"]):
            label = f"Spend {cost - spent}{' more' if spent else ''} Karma for {color.title()}"
            yield Offer(label, text, must_succeed=True)


def _checks(played: Played) -> Iterator[Offer]:
    """A bare FEAT has no target, so any of the other characters may be the one who checks."""
    effect, action = played.result.get("effect"), played.input.get("action", "").upper()
    if played.operation.name != "feat" or effect not in CHECKS or action in CHECKS:
        return
    cause = [written("cause", action)] if effect == "KILL" else []
    for member in played.seat.party.members:
        if member is not (played.request.actor or played.seat.party.first):
            parts = ["faserip.resist", f"action={effect}", f"character={member.handle}", *cause, *played.house_rules()]
            yield Offer(f"{effect.title()} check for {member.name}", played.line.labeled(parts))


FORMS = Forms()
