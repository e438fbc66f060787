"""Lines that say what someone does: `[NAME] VERB [TARGET] [with WEAPON or POWER] [vs INTENSITY]`."""

from collections.abc import Iterator
from dataclasses import replace

from featroll.chat.forms import Deed, ShortForms, Verb, forms_of, take_switches
from featroll.chat.line import VERSUS, Line, Words, around, joined, unreadable
from featroll.chat.party import Member, called, fits_several, meant
from featroll.chat.phrasing import FILLERS, PURPOSES
from featroll.chat.request import Request
from featroll.chat.seat import Seat
from featroll.core.errors import InvalidInput
from featroll.core.model import Json
from featroll.core.shapes import members
from featroll.core.text import listed, nearest, quoted

WITH = ("with", "using")
AT = ("at", "on")

_MOST_WORDS = 16
_MOST_ARMS_TRIED = 30
_LIKE_A_SLIP = 75  # how like a known word another must be, in percent, to be refused as a slip for it


def verb_called(word: str, forms: ShortForms) -> Verb | None:
    """`punch`, or `punches`."""
    spellings = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((verb for each in spellings for verb in forms.verbs if each in verb.words.split()), None)


def read_deed(words: Words, line: Line, seat: Seat) -> Request | None:
    """None if the words have no verb, weapon or power."""
    forms = forms_of(seat)
    if len(words) > _MOST_WORDS or joined(words).lower() in forms.ability_names:
        return None
    if deed := _armed(words, seat):
        return _request(deed, line, seat)
    refusal = None
    for at, word in enumerate(words):
        # `throw 4 tons` is no attack, until it is thrown at someone.
        if (verb := verb_called(word.key, forms)) and (verb.arm != "thrown" or around(words, ["at"])[1]):
            deed = Deed(verb, seat.party.first)
            if at and not (_as_doer(deed, words[:at], seat) or forms.take_score(deed, words[:at], seat)):
                refusal = refusal or _out_of_place(joined(words[:at]), word.text, seat)
                continue
            if verb.read:
                return verb.read(deed, words[at + 1 :], line, seat)
            _read_rest(deed, words[at + 1 :], seat)
            return _request(deed, line, seat)
    if refusal:
        raise refusal
    return None


def _out_of_place(typed: str, verb: str, seat: Seat) -> InvalidInput:
    known = [*seat.party.names, *forms_of(seat).known_words(seat)]
    return unreadable(f"{quoted(typed)} does not say who or what rolls for {quoted(verb)}.", nearest(typed, known))


def _armed(words: Words, seat: Seat) -> Deed | None:
    """`[NAME] WEAPON or POWER [at] [TARGET]`, which is an attack."""
    forms = forms_of(seat)
    if not (seat.party.first and (attack := verb_called("attack", forms))):
        return None
    for actor, rest in [(seat.party.first, words), *seat.party.splits(words)]:
        arms = forms.arms(actor.sheet)
        for count in range(len(rest), 0, -1):
            typed = joined(rest[:count])
            found = called(typed, list(arms)) if verb_called(rest[0].key, forms) else meant(typed, list(arms))
            after = rest[count + (count < len(rest) and rest[count].key in (*AT, *VERSUS)) :]
            targets = [each for each in seat.party.meant(joined(after)) if each is not actor]
            if len(found) == 1 and (len(targets) == 1 or (count == len(rest) and called(typed, list(arms)))):
                name = list(arms)[found[0]]
                return Deed(attack, actor, next(iter(targets), None), {arms[name]: name})
    return None


def _as_doer(deed: Deed, words: Words, seat: Seat) -> bool:
    if found := seat.party.meant(joined(words)):
        deed.actor = seat.party.one_of(found, joined(words))
    return bool(found)


def _read_rest(deed: Deed, words: Words, seat: Seat) -> None:
    """What follows the verb. Each part runs from its own first word to the next part's."""
    forms = forms_of(seat)
    words, switches = take_switches(words, seat.operation(deed.verb.operation))
    deed.fields |= switches
    words = words[1:] if words and words[0].key == "attack" else words  # `energy attack`
    for lead, part in _parts(words):
        if not part:
            raise unreadable(f"Something must follow `{lead}`.")
        if lead in WITH:
            if not (_as_arm(deed, part, seat) or forms.take_score(deed, part, seat)):
                owned = forms.arms(deed.actor.sheet) if deed.actor else {}
                whose = f"that {quoted(deed.actor.name)} has" if deed.actor else "of any sheet that came"
                detail = f"{quoted(joined(part))} is no weapon or power {whose}."
                raise unreadable(detail, nearest(joined(part), owned) or list(owned))
        elif lead in VERSUS:
            if forms.is_score(joined(part)) or not _as_target(deed, part, seat):
                deed.fields |= forms.opposition(part, seat)
        elif not (
            (forms.is_score(joined(part)) and forms.take_score(deed, part, seat))
            or _as_target(deed, part, seat)
            or _as_arm(deed, part, seat)
            or forms.take_score(deed, part, seat)
        ):
            _as_bystander(deed, part, seat)


def _parts(words: Words) -> Iterator[tuple[str, Words]]:
    leads = [n for n, word in enumerate(words) if word.key in (*WITH, *AT, *VERSUS)]
    if first := words[: leads[0] if leads else None]:
        yield "", first
    for at in leads:
        yield words[at].key, around(words[at + 1 :], (*WITH, *AT, *VERSUS))[0]


def _unfilled(words: Words) -> list[str]:
    """The words, and then the same without `the` or `my`."""
    return [joined(words), joined([word for word in words if word.key not in (*FILLERS, "his", "her", "their")])]


def _as_target(deed: Deed, words: Words, seat: Seat) -> bool:
    for typed in _unfilled(words):
        if found := seat.party.meant(typed):
            others = [each for each in found if each is not deed.actor]
            if deed.target or not others:
                raise unreadable(f"{quoted(typed)} cannot be the target: a line has one, who is not the one who acts.")
            deed.target = seat.party.one_of(others, typed)
            return True
    return False


def _as_arm(deed: Deed, words: Words, seat: Seat) -> bool:
    arms = forms_of(seat).arms(deed.actor.sheet) if deed.actor else {}
    for typed in _unfilled(words):
        if found := [list(arms)[n] for n in meant(typed, list(arms))]:
            if len(found) > 1:
                raise fits_several(typed, found)
            takes = members(seat.operation(deed.verb.operation).input)
            deed.put(arms[found[0]] if arms[found[0]] in takes else "ability", found[0])
            return True
    return False


def _as_bystander(deed: Deed, words: Words, seat: Seat) -> None:
    """A host need not send a sheet for each guard. But a slip for a known word, or a figure, is no guard."""
    typed, known = _unfilled(words)[1], [*seat.party.names, *forms_of(seat).known_words(seat)]
    vocabulary = {part for name in known for part in name.split()}
    if not typed or any(
        word.key in PURPOSES
        or not word.text.replace("-", "").replace("'", "").isalpha()
        or (word.key not in FILLERS and nearest(word.text, vocabulary, least=_LIKE_A_SLIP))
        for word in words
    ):
        raise seat.party.stranger(typed or joined(words), known)
    deed.notes.append(f"No sheet came with the line for {quoted(typed)}, so the Judge says what happens to them.")


def _request(deed: Deed, line: Line, seat: Seat) -> Request:
    forms, verb = forms_of(seat), deed.verb
    is_armed = any(key in deed.fields for key in ("power", "weapon"))
    given = {name.lower() for name, _ in line.fields}
    if verb.arm in ("ranged", "close") and deed.actor and not is_armed and not given & {"power", "weapon", "damage"}:
        deed.fields |= _usual_arm(deed, deed.actor, seat)
        is_armed = any(key in deed.fields for key in ("power", "weapon"))
    if request := forms.instead(replace(deed, is_armed=is_armed), line, seat):
        return request
    if verb.is_done_to_target and deed.target:
        deed.actor, deed.target = deed.target, None
    takes = members(seat.operation(verb.operation).input)
    doer = "character" if "character" in takes else "attacker"
    other = next((key for key in ("target", "attacker") if key in takes and key != doer), None)
    # A weapon or a power says for itself what kind of attack it makes.
    usual = {key: value for key, value in verb.fields.items() if not is_armed and key.lower() not in given}
    fields = usual | deed.fields
    if deed.actor and "rank" not in fields:
        fields[doer] = deed.actor
    elif not deed.actor and not (given | set(fields)) & forms.stand_ins:
        raise unreadable(f"To {verb.words.split()[0]}, send a character, or give the figures in the line.")
    if deed.target and other:
        fields[other] = deed.target
    elif deed.target:
        deed.notes.append(f"It is the same against anyone, so {deed.target.name}'s sheet is not read.")
    return Request(verb.operation, fields, deed.notes, payer=deed.actor)


def _usual_arm(deed: Deed, actor: Member, seat: Seat) -> Json:
    """The one weapon or power that suits the verb. Only the game's own operation knows which do."""
    forms, odds = forms_of(seat), deed.verb.operation + "Odds"
    arms = [{field: name} for name, field in forms.arms(actor.sheet).items()][:_MOST_ARMS_TRIED]
    near, far = forms.near_and_far
    suited = [
        arm
        for arm in arms
        if (reaches := seat.allows(odds, attacker=actor, **arm, **far)) == (deed.verb.arm == "ranged")
        and (reaches or seat.allows(odds, attacker=actor, **arm, **near))
    ]
    if len(suited) > 1:
        names = [name for arm in suited[:6] for name in arm.values()]
        raise unreadable(f"Say with what: {listed(names)}.", [f'with "{name}"' for name in names])
    return suited[0] if suited else {}


def everyone(deed: Deed, words: Words, line: Line, seat: Seat) -> Request:
    """Initiative, for all who came with the line, or for the speaker and those who are named."""
    forms, operation = forms_of(seat), seat.operation(deed.verb.operation)
    named = [each for _, part in _parts(words) for each in seat.party.meant(_unfilled(part)[1])]
    if words and not named:
        scores = [forms.bare_combatant(joined(part)) for _, part in _parts(words)]
        if not all(scores):
            raise seat.party.stranger(joined(words), forms.known_words(seat))
        combatants = [score for score in scores if score]
    elif "rank" in deed.fields:
        combatants = [forms.bare_combatant(deed.fields["rank"]) or {}]
    else:
        if len(named) != len([*_parts(words)]):
            raise seat.party.stranger(joined(words), ())
        rolling = dict.fromkeys([deed.actor, *(named or seat.party.members)]) if deed.actor else {}
        combatants = [{"character": member} for member in rolling]
    if not combatants:
        raise unreadable("To roll initiative, send a character, or give the figures in the line.")
    takes_shift = line.shift is not None and "modifier" in members(members(operation.input)["combatants"].shape.item.of)
    if takes_shift:
        combatants[0]["modifier"] = line.shift
    return Request(operation.name, {"combatants": combatants}, takes_shift=takes_shift)
