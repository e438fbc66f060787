"""The Advanced Set's chat lines."""

import re
from collections.abc import Iterable, Iterator, Sequence

from featroll.chat.commands import COST, RAISE, Command, advance, new_number, speaker
from featroll.chat.deeds import everyone
from featroll.chat.feat_deeds import STUNT, FeatDeeds, lift
from featroll.chat.feats import Subject
from featroll.chat.forms import Deed, Verb
from featroll.chat.line import VERSUS, Line, Words, joined, unreadable, written
from featroll.chat.party import fitting
from featroll.chat.played import Played, Rehearse
from featroll.chat.request import Offer, Request
from featroll.chat.seat import Seat
from featroll.core.model import Json
from featroll.systems.faserip.feats.karma import declare_karma, pay_karma
from featroll.systems.faserip.feats.results import CHECKS, Action
from featroll.systems.faserip.ranks import RANKS
from featroll.systems.faserip.sheet import Abilities, Sheet
from featroll.systems.faserip.world.movement import MovementMode

_COLORS = ("WHITE", "GREEN", "YELLOW", "RED")


def _raise(said: Json, seat: Seat) -> Request:
    sheet = speaker(seat).sheet
    names = [*FORMS.abilities(sheet), "Popularity"]
    found = fitting(said["trait"], names)
    trait = names[found[0]] if len(found) == 1 else said["trait"]
    if rank := None if said.get("to", "0").isdecimal() else RANKS.named(said["to"]):
        said = said | {"to": str(RANKS.rows[rank.index].low)}  # a rank is reached at its lowest number
    now = sheet.ability(trait).number if len(found) == 1 and trait != "Popularity" else sheet.popularity
    return advance(said, seat, {"trait": trait, "to": new_number(said, (now or 0) + 1)})


def _gain(said: Json, seat: Seat) -> Request:
    kind = said["kind"].title()
    rank = {"resources" if kind == "Contact" else "rank": said["rank"]} if "rank" in said else {}
    return advance(said, seat, {f"new{kind}": {"name": said["name"], **rank}})


def _fund(said: Json, seat: Seat) -> Request:
    fields = {"character": speaker(seat), "karma": int(said["karma"]), "purpose": said["purpose"]}
    return Request("fundAdvancement", fields)


def _persuade(deed: Deed, words: Words, line: Line, seat: Seat) -> Request:
    """`popularity neutral`, or `popularity 20 vs friendly`. The attitude is the Judge's to give."""
    numbers = [int(word.key) for word in words if re.fullmatch("[0-9]{1,6}", word.key)]
    attitude = joined([word for word in words if not word.key.isdecimal() and word.key not in (*VERSUS, "with")])
    if not attitude or len(numbers) > 1:
        raise unreadable("Say how the other side feels about them.", ["neutral", "friendly", "unfriendly"])
    asker = {"popularity": numbers[0]} if numbers else {"character": deed.actor}
    return Request("persuade", {**asker, "attitude": attitude})


class Forms(FeatDeeds):
    examples = (
        ("remarkable vs excellent -1cs", "a FEAT; with a character, name an ability or a power in place of a rank"),
        ("remarkable punch", "a FEAT on a column of the Effects Table; add `10 karma` to spend that"),
        ("excellent stun", "a Stun check; `slam` and `kill` are the others"),
        ("odds good vs excellent", "the chance, without rolling"),
        ("throw 200 lbs with remarkable", "how far it goes"),
        ("speed amazing flight", "how fast a rank moves"),
        ("buy good with excellent", "a purchase; add `on credit` for a loan"),
    )
    more_examples = ("initiative good", "lift 1 ton with remarkable", "good dodge", "good shoot", "good grapple")
    commands = (
        STUNT,
        Command(
            rf"{COST}(?:an? )?(?:new|learn|gain) (?P<kind>power|talent|contact) (?P<name>.+?)(?: at (?P<rank>.+))?",
            "advance",
            "cost of new power Flight at good",
            "without `cost of` it is paid; `new talent Law` and `new contact NAME at RESOURCES` are the others",
            _gain,
        ),
        Command(RAISE, "advance", "cost to raise reason to 100", "without `cost to` it is paid", _raise),
        Command(
            r"fund (?P<karma>[0-9]{1,6})(?: karma)? for (?P<purpose>.+)",
            "fundAdvancement",
            "fund 10 for agility",
            "put Karma by",
            _fund,
        ),
        Command(
            r"(?:prices?|cost|how much is)(?: of| for)?(?: an?| the)? (?P<query>.+?)\??",
            "prices",
            "price handgun",
            "what it costs; `buy handgun` buys it",
        ),
    )
    verbs = (
        Verb("punch kick hit smash strike slug blunt", "attack", {"action": "BLUNT"}, "BLUNT"),
        Verb("attack fight fighting", "attack", {}, "BLUNT"),
        Verb("shoot fire shooting", "attack", {"action": "SHOOTING"}, "SHOOTING", arm="ranged"),
        Verb("blast zap energy", "attack", {"action": "ENERGY"}, "ENERGY", arm="ranged"),
        Verb("force", "attack", {"action": "FORCE"}, "FORCE", arm="ranged"),
        Verb("slash stab cut claw edged", "attack", {"action": "EDGED"}, "EDGED", arm="close"),
        Verb("throw hurl", "attack", {"action": "THROWING_BLUNT"}, "THROWING_BLUNT", arm="thrown"),
        Verb("charge ram charging", "attack", {"action": "CHARGING"}, "CHARGING"),
        Verb("dodge duck dodging", "dodge", column="DODGING"),
        Verb("evade evading", "evade", column="EVADING"),
        Verb("block blocking", "block", column="BLOCKING"),
        Verb("catch catching", "feat", column="CATCHING"),
        Verb("grapple wrestle hold grappling", "grapple", column="GRAPPLING"),
        Verb("grab snatch grabbing", "grab", column="GRABBING"),
        Verb("escape escaping", "escape", column="ESCAPING"),
        Verb("popularity persuade pop", "persuade", read=_persuade),
        Verb("lift", "feat", read=lift),
        Verb("initiative init", "initiative", read=everyone),
        Verb("recover recovery", "recover"),
        Verb("rest heal", "heal", is_done_to_target=True),
        Verb("take", "damage"),
        Verb("wake", "wake", is_done_to_target=True),
        Verb("leap jump", "leap"),
    )
    checks = CHECKS
    ability_names = tuple(Abilities.model_fields)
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

    def weight_rank(self, weight: str, seat: Seat) -> str:
        return str(seat.ask("lift", strength="Typical", weight=weight)["weightRank"]["text"])

    def held(self, sheet: Sheet) -> int | None:
        return sheet.abilities.total("karma") if sheet.karma is None else sheet.karma

    def charge(self, sheet: Sheet, points: int, seat: Seat) -> Sheet:
        return pay_karma(sheet, declare_karma(seat.judge, points, sheet, field="text"))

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
        if member is not played.request.spender:
            parts = ["faserip.resist", f"action={effect}", f"character={member.handle}", *cause, *played.house_rules()]
            yield Offer(f"{effect.title()} check for {member.name}", played.line.labeled(parts))


FORMS = Forms()
