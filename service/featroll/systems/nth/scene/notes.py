"""What each power on a combatant's sheet does in a scene."""

from collections.abc import Iterator

from featroll.mechanics.powers.model import Effect, Mode, PowerKind
from featroll.scenes.results import Power, PowerUse
from featroll.systems.nth import sheet
from featroll.systems.nth.combat.weapons import weapon_of
from featroll.systems.nth.powers.known import Known
from featroll.systems.nth.powers.table import effect_of
from featroll.systems.nth.powers.wording import AIMED, row_in_words
from featroll.systems.nth.scene.fighters import NthFight, NthFighter
from featroll.systems.nth.scene.kit import attack_with, lacking

_BY_FEAT = "Roll it with the option `feat`, and the Judge says what comes of it."
_CHOSEN = (Mode.OTHERS, Mode.PHASED, Mode.FLIGHT, Mode.GLIDING, Mode.LEVITATION)


def powers_in_words(fight: NthFight, fighter: NthFighter) -> Iterator[Power]:
    for power in fighter.sheet.powers:
        effect = effect_of(fight.silent_judge, power)
        use, note = PowerUse.UNKNOWN, f"No rule here knows it. {_BY_FEAT} Or give it `actsAs`."
        if effect and effect.lacks_damage_type:
            note = "It stops nothing until the sheet gives its `damageType`."
        elif effect and (lacks := _lacks(fight, fighter, power, effect)):
            note = f"It is not offered, since it needs {lacks}."
        elif effect:
            use, note = _use_of(effect), row_in_words(effect, power.aimed_with, power.track)
            note += f" {_BY_FEAT}" * (use is PowerUse.UNKNOWN)
        if power.stunts and use in (PowerUse.UNKNOWN, PowerUse.OUT_OF_COMBAT):
            use, note = PowerUse.ACTION, "It fights by its stunts."
        yield Power(name=power.name, acts_as=effect.name if effect else None, use=use, note=note)


def _lacks(fight: NthFight, fighter: NthFighter, power: sheet.Power, effect: Effect) -> str | None:
    if effect.kind not in AIMED or (power.rank.number is not None and all(fighter.sheet.attributes.__dict__.values())):
        return None
    weapon = weapon_of(fight.silent_judge, Known("", power, effect))
    return lacking(fighter.sheet, attack_with(fight.silent_judge, "", weapon)) if weapon else None


def _use_of(effect: Effect) -> PowerUse:
    if effect.kind in AIMED or effect.mode in _CHOSEN or (effect.kind is PowerKind.OUT_OF_COMBAT and effect.stunts):
        return PowerUse.ACTION
    if effect.kind is PowerKind.OUT_OF_COMBAT or effect.mode is Mode.SWIMMING:
        return PowerUse.OUT_OF_COMBAT
    return PowerUse.UNKNOWN if effect.kind is PowerKind.JUDGED else PowerUse.PASSIVE
