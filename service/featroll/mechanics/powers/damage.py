"""What harm is made of, and the words that players have for each kind."""

from enum import StrEnum, auto
from typing import Annotated

from featroll.core.errors import InvalidInput
from featroll.core.model import Written
from featroll.core.text import nearest, quoted
from featroll.mechanics.names import words_of


class DamageType(StrEnum):
    """PHYSICAL and ENERGY are broad: see `Effect.stops_harm`. The last five are mostly saved against, not taken."""

    PHYSICAL = auto()
    ENERGY = auto()
    FIRE = auto()
    COLD = auto()
    ELECTRICITY = auto()
    RADIATION = auto()
    LIGHT = auto()
    SONIC = auto()
    CORROSIVE = auto()
    DARKFORCE = auto()
    MAGIC = auto()
    TOXIN = auto()
    DISEASE = auto()
    EMOTION = auto()
    MENTAL = auto()
    BLINDING = auto()


BROAD = frozenset({DamageType.PHYSICAL, DamageType.ENERGY})

_WORDS = {
    DamageType.PHYSICAL: "kinetic impact",
    DamageType.FIRE: "flame flaming heat burning hellfire lava magma molten thermal",
    DamageType.COLD: "cryo frost freeze freezing ice",
    DamageType.ELECTRICITY: "electric electrical electro electrostatic lightning shock shocking",
    DamageType.RADIATION: "gamma microwave nuclear radioactivity",
    DamageType.LIGHT: "laser photon",
    DamageType.SONIC: "sound vibration",
    DamageType.CORROSIVE: "acid acidic corrosion",
    DamageType.MAGIC: "eldritch magical mystic mystical sorcery",
    DamageType.TOXIN: "drug gas gases poison toxic venom",
    DamageType.DISEASE: "illness infection sickness",
    DamageType.EMOTION: "emotional fear",
    DamageType.MENTAL: "mind psi psionic psychic telepathic telepathy",
    DamageType.BLINDING: "blindness",
}
TYPE_OF_WORD = {word: kind for kind in DamageType for word in words_of(f"{kind} {_WORDS.get(kind, '')}")}


def read_damage_type(text: str) -> DamageType:
    if kind := TYPE_OF_WORD.get(" ".join(words_of(text))):
        return kind
    near = list(dict.fromkeys(str(TYPE_OF_WORD[word]) for word in nearest(text, TYPE_OF_WORD)))
    detail = f"{quoted(text)} is not a type of damage. The types are {', '.join(DamageType)}."
    raise InvalidInput(detail, suggestions=near or [str(kind) for kind in DamageType][:5])


DamageTypeText = Annotated[DamageType, Written(DamageType, read_damage_type, "damage type", "fire")]
