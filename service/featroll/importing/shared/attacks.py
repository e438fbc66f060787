"""What a description says that a power or a weapon does in a fight: `Rm Edge`, `Am Fire, 5 areas`."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from featroll.core.text import listed
from featroll.importing.shared.hints import MATERIAL, Hints
from featroll.mechanics.names import words_of
from featroll.mechanics.powers.damage import BROAD, TYPE_OF_WORD, DamageType
from featroll.mechanics.powers.finding import usual_row
from featroll.mechanics.powers.model import CLOSE_COLUMNS, AttackColumn, PowerKind
from featroll.mechanics.powers.table import shared_rows


class Stated(NamedTuple):
    """What a file says of a power or a weapon, besides its name and its rank."""

    column: AttackColumn | None = None
    damage_type: DamageType | None = None
    areas: int | None = None
    acts_as: str | None = None
    no_attack: bool = False


class Harm(NamedTuple):
    """A rank of harm in a description. It `opens` the description if only a material or `up to` comes first."""

    rank: re.Match[str] | None
    stated: Stated
    opens: bool


NOTHING_STATED = Stated()
MAY_ATTACK = frozenset(
    {None, PowerKind.ATTACK, PowerKind.AFFLICTION, PowerKind.SNARE, PowerKind.JUDGED, PowerKind.OUT_OF_COMBAT}
)

_COLUMNS = {column.lower(): column for column in AttackColumn if "_" not in column}
_COLUMNS |= dict.fromkeys(("edge", "slashing"), AttackColumn.EDGED) | {"concussive": AttackColumn.FORCE}
_THROWN = {AttackColumn.BLUNT: AttackColumn.THROWING_BLUNT, AttackColumn.EDGED: AttackColumn.THROWING_EDGED}
_THROWING = frozenset({"thrown", "throwing"})
_NOUNS = frozenset({"damage", "dmg", "attack", "attacks", "column"})
_KNOWN_WORD = "|".join(sorted({*_COLUMNS, *_THROWING, *_NOUNS, *TYPE_OF_WORD, "corrosive", "electricity"}))
_VERB = r"(?:inflict|caus|do|deal|deliver|fir|shoot|project|emit)(?:e?s?|ing)"
_HARM = re.compile(
    rf"(?P<gap>[\s)\]:,.-]*+)(?:(?:rank|intensity|(?:it )?{_VERB}|on the|an?) ){{0,2}}"
    rf"(?P<words>(?:(?:{_KNOWN_WORD})\b(?: |, (?=throw))?){{1,4}}+)"
    r"(?=$|[^\w-]|\d|(?:or|and|at|to|with|in|on|upon|up|from|per|each|if|that|range|blasts?|bolts?|beams?)\b)",
    re.IGNORECASE,
)
_OPENING = re.compile(
    rf"(?:\W*?\([^()]{{1,12}}\))?(?:[^.]{{0,30}}material(?: \w+)?)?\W*+(?:(?:it )?{_VERB} )?(?:up to )?", re.IGNORECASE
)
_DOES_HARM = re.compile(rf"(?:[^.]*\b(?:{_VERB}|for|capable of)|[^.]{{0,60}},)(?: up to| an?)? ", re.IGNORECASE)
_SUFFERS = re.compile(
    r"\b(?:absor|resist|protect|immun|vulnerab|weakness|withstand|stor(?:e|age)|armou?r\b|self-destruct|receiv|suffer"
    r"|tak(?:es?|ing)\b|if\b|when\b|barrier|screen\b|field\b)",
    re.IGNORECASE,
)
_AREAS = re.compile(
    r"[^.]{0,25}?(?:[,(]|\bat|\brange(?: of|:)?|\bup to|\bwithin) ?(\d{1,3})[ -]?areas?\b(?! radius)", re.IGNORECASE
)
_END_OF_CLAUSE = re.compile(r"(?<!vs)\.\s|;|\b(?:except|but|save|not|only|although|though|unless|however)\b", re.I)
_DEFENDS = re.compile(r"\W*+(?:\w++ is )?(?:immune|invulnerable|resistant|to|vs|against)\b", re.IGNORECASE)
_GRANTS = re.compile(
    r"[^.]*\b(?:(?:acts?|counts?|serves?|works?) as|(?:giv|grant|provid)\w{0,3}(?: him| her| them)?(?: with)?) ", re.I
)
_POWER = re.compile(r" (?:air ?speed\b|((?:[A-Z][a-z-]++ ?){1,3}+)(?=$|[,.;(]|and |with |that |which ))")
_OF_OTHERS = re.compile(r"\b(?:others?|form|forms|mode|vehicle|ship|not|if)\b", re.IGNORECASE)
_GRANTED = (PowerKind.FIELD, PowerKind.MOVEMENT, PowerKind.CONCEALMENT, PowerKind.HEALING, PowerKind.TELEKINESIS)
_MOST_READ = 400


def usual_figures(name: str) -> Mapping[str, Any]:
    """The row of the power that usually goes by this name. It is empty for a name that is not known."""
    return shared_rows()[row] if (row := usual_row(name)) else {}


def kind_of(name: str) -> PowerKind | None:
    return PowerKind(kind) if (kind := usual_figures(name).get("kind")) else None


def usual_column(name: str) -> AttackColumn | None:
    return AttackColumn(column) if (column := usual_figures(name).get("column")) else None


def stated_by(words: list[str]) -> Stated:
    """What words such as `thrown edged` or `energy fire` come to."""
    column = next((_COLUMNS[word] for word in words if word in _COLUMNS), None)
    if column in _THROWN and _THROWING.intersection(words):
        column = _THROWN[column]
    return Stated(column, next((kind for kind in _types_in(" ".join(words)) if kind not in BROAD), None))


def follows_rank(text: str) -> bool:
    """Whether `text`, which comes after a rank, says what harm it does."""
    return (said := _HARM.match(text)) is not None and stated_by(said["words"].lower().split()).column is not None


def _first_rank(text: str, hints: Hints) -> re.Match[str] | None:
    """A material's strength is not the power's rank."""
    return next((each for each in hints.ranks(text) if not MATERIAL.match(text, each.end())), None)


def harm_in(name: str, description: str, hints: Hints) -> Harm | None:
    """Only the first rank counts: in `Un airspeed, and the jets do In Energy`, the power is no attack."""
    text = description[:_MOST_READ]
    rank = _first_rank(text, hints)
    end = rank.end() if rank else 0
    if not (said := _HARM.match(text, end)):
        return None
    before, words = text[: rank.start()] if rank else "", said["words"].lower().replace(",", "").split()
    opens = _OPENING.fullmatch(before) is not None
    if not (opens or _DOES_HARM.fullmatch(before)) or _SUFFERS.search(f"{name} {before}"):
        return None
    adjoins = rank and not said["gap"].strip()
    if kind_of(name) not in MAY_ATTACK or not (adjoins or _NOUNS.intersection(words) or said.end() == len(text)):
        return None
    if usual_column(name) not in (None, *CLOSE_COLUMNS):
        words.append("thrown")  # snowballs that do Blunt damage are still missiles
    return Harm(rank, stated_by(words)._replace(areas=areas_in(text, said.end())), opens)


def areas_in(text: str, start: int) -> int | None:
    """The range that comes soon after `start`."""
    return int(found[1]) if (found := _AREAS.match(text, start)) else None


def stated_in(name: str, description: str, hints: Hints) -> Stated:
    """What a power's description adds to its name."""
    if kind_of(name) in (PowerKind.RESISTANCE, PowerKind.ABSORPTION):
        return _stopped(name, description[:_MOST_READ], hints)
    if not (harm := harm_in(name, description, hints)):
        return Stated(acts_as=None if kind_of(name) else _granted(name, description[:_MOST_READ], hints))
    stated = harm.stated
    if stated.column in _THROWN and (stated.areas or 0) > 1:
        return stated._replace(column=_THROWN[stated.column])
    if stated.damage_type and stated.areas and not stated.column and not kind_of(name):
        return stated._replace(column=usual_column(f"{stated.damage_type} blast"))
    return stated if stated.column or kind_of(name) is PowerKind.ATTACK else NOTHING_STATED


def _granted(name: str, description: str, hints: Hints) -> str | None:
    """The usual power that this one is said to be: `Acts as Am Force Field`, `Gd airspeed`."""
    rank = _first_rank(description, hints)
    if not rank or not (said := _POWER.match(description, rank.end())):
        return None
    before = description[: rank.start()]
    if not (_OPENING.fullmatch(before) or _GRANTS.fullmatch(before)) or _OF_OTHERS.search(f"{name} {before}"):
        return None
    power = said[1] or "Flight"
    return usual_row(power) if kind_of(power) in _GRANTED else None


def _stopped(name: str, description: str, hints: Hints) -> Stated:
    """What a bare Resistance stops, by the first thing that is said of it. A second rank is for something else."""
    clause = _END_OF_CLAUSE.split(description, maxsplit=1)[0]
    ranks = list(hints.ranks(clause))
    types, named = _types_in(clause[: ranks[1].start()] if ranks[1:] else clause), _types_in(name)
    row = usual_row(name) or name
    narrows = named == [DamageType.ENERGY] and DamageType.ENERGY not in types
    is_list = _DEFENDS.match(clause) or len(clause.split()) < 3 * len(types)
    if not types or not (ranks or is_list) or not (narrows or not (named or usual_figures(name).get("stops"))):
        return NOTHING_STATED
    if len(types) == 1:
        return Stated(damage_type=types[0])
    acts_as = f"{row.split()[-1]} to {listed(map(str.title, types), 'and')}"
    return Stated(acts_as=acts_as) if usual_row(acts_as) else NOTHING_STATED


def _types_in(text: str) -> list[DamageType]:
    """`Heat and energy` is two types, and `heat energy` one."""
    types: list[DamageType] = []
    for piece in re.split("[,/&]", text):
        last = None
        for word in words_of(piece):
            if (kind := TYPE_OF_WORD.get(word)) and not (last and kind is DamageType.ENERGY):
                types.append(kind)
            last = kind
    return list(dict.fromkeys(types))
