"""Hero Designer's names for the powers in the catalog."""

from functools import cache

from featroll.core.text import fold
from featroll.systems.hero.characteristics.scores import BY_NAME
from featroll.systems.hero.powers.catalog import Power, powers_by_name

# Most are a power's name or alias with the spaces left out. These are not.
_SPELT_OTHERWISE = {"KBRESISTANCE": "Knockback Resistance"}
_SENSES = """ACTIVESONAR ADJACENT ADJACENTFIXED ANALYZESENSE CONCEALED DETECT DISCRIMINATORY ENHANCEDPERCEPTION HRRP
INCREASEDARC240 INCREASEDARC360 INFRAREDPERCEPTION MAKEASENSE MENTALAWARENESS MICROSCOPIC NIGHTVISION NRAYPERCEPTION
RADAR RADIOPERCEIVETRANSMIT RADIOPERCEPTION RANGE RAPID SPATIALAWARENESS TARGETINGSENSE TELESCOPIC TRACKINGSENSE
TRANSMIT ULTRASONICPERCEPTION ULTRAVIOLETPERCEPTION"""


@cache
def _powers_by_xmlid() -> dict[str, Power]:
    catalog = powers_by_name()
    names = _SPELT_OTHERWISE | dict.fromkeys(_SENSES.split(), "Enhanced Senses")
    run_together = {name.replace(" ", "").upper(): power for name, power in catalog.items()}
    return run_together | {xmlid: catalog[fold(name)] for xmlid, name in names.items()}


def power_of(xmlid: str) -> Power | None:
    return _powers_by_xmlid().get(xmlid)


def trait_name(text: str) -> str:
    """What a Drain or its like works on, by the catalog's name. Other text may be a target's name for a power."""
    power = power_of(fold(text).replace(" ", "").upper())
    return str(BY_NAME.get(fold(text)) or power or text)
