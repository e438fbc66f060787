"""Aberrant's figures for the battlefield."""

import re

from featroll.core.errors import InvalidInput
from featroll.core.text import quoted
from featroll.mechanics.figures import figures, look_up
from featroll.mechanics.quantities import METERS_PER_YARD
from featroll.scenes.fighters import Fighter
from featroll.scenes.ground.rules import Ground, Pace, Threat, Unit
from featroll.scenes.scenery import Hazard, Thing
from featroll.scenes.words import Secret
from featroll.systems.aberrant import GAME
from featroll.systems.aberrant.charts import AttackKind, Range
from featroll.systems.aberrant.combat.declaration import Stance
from featroll.systems.aberrant.dice import MOST_DICE, SIDES, Pool, throw
from featroll.systems.aberrant.odds import mean
from featroll.systems.aberrant.scene.kit import Kit, Means, hurt, kit_of, plan_for
from featroll.systems.aberrant.scene.states import Immobilized, Incapacitated, Prone
from featroll.systems.aberrant.scene.things import durability_of, hurling
from featroll.systems.aberrant.sheet import Sheet, find
from featroll.systems.aberrant.throwing import band_limits
from featroll.systems.aberrant.wounds import health_in_words

YARD = float(METERS_PER_YARD)
FIGURES = figures(GAME, "battlefield", never_zero=("reach", "shortRange", "fallPerTurn", "fallPerDamage"))
_BANDS = (Range.SHORT, Range.MEDIUM, Range.LONG, Range.EXTREME)
_DICE = re.compile(r"\s*([0-9]{1,4})\s*(?:d10|d|die|dice)?\s*", re.IGNORECASE)


class Street(Ground[Sheet]):
    unit = Unit("yard", "yards", YARD, "yard")

    def _figure(self, key: str) -> int:
        return look_up(self.fight.silent_judge, FIGURES, key)

    @property
    def reach(self) -> float:
        return self._figure("reach") * YARD

    @property
    def flying_height(self) -> float:
        return self._figure("flyingHeight") * YARD

    def pace(self, fighter: Fighter[Sheet]) -> Pace:
        sheet = fighter.sheet
        if sheet.incapacitated or fighter.has(Immobilized, Prone):
            return Pace()
        # Without a map nobody walks anywhere, so the result does not rest on this figure.
        base = self._figure("speed") if self.fight.position.mapped else 1
        speed = (sheet.attributes.strength or 0) + (sheet.attributes.dexterity or 0) + base
        return Pace(2 * speed * YARD, 2 * (sheet.flight or 0) * YARD)

    def bands(self, fighter: Fighter[Sheet], means: Means) -> dict[Range, float]:
        """The far edge of each band at which an attack can be made, in meters."""
        attack, sheet = means.attack, fighter.sheet
        if attack.kind.melee:
            return {Range.CLOSE: self.reach}
        if attack.kind is AttackKind.HEAVY_THROWN:
            limits = band_limits(self.fight.silent_judge, means.attacker.mega_strength, attack.object_size or 0)
            return {band: feet * YARD / 3 for band, feet in limits.items()}
        short, bands = means.attacker.weapon.range, _BANDS[: 3 if attack.kind is AttackKind.THROWN else 4]
        if not short and attack.kind is AttackKind.THROWN:
            athletics = find(sheet.skills, "Athletics")
            short = (sheet.attributes.strength or 0) + (sheet.attributes.dexterity or 0)
            short += athletics.dots if athletics else 0
        short = short or self._figure("shortRange")
        return {Range.CLOSE: self.reach} | {band: short * 2**n * YARD for n, band in enumerate(bands)}

    def threat(self, attacker: Fighter[Sheet], target: Fighter[Sheet]) -> Threat:
        mine, theirs = kit_of(self.fight, attacker), kit_of(self.fight, target)
        return self.fight.once(("threat", mine, theirs.as_target, theirs.health.boxes), self._threat, attacker, theirs)

    def _threat(self, attacker: Fighter[Sheet], theirs: Kit) -> Threat:
        best = Threat(0.0)
        for means in kit_of(self.fight, attacker).means:
            plan = plan_for(self.fight, means.attack, means.attacker, Stance(), theirs.as_target)
            worth = float(mean(plan.pool)) / theirs.health.boxes if plan else 0.0
            best = best._replace(near=max(best.near, worth))
            if not means.attack.kind.melee and worth > best.far:
                bands = self.bands(attacker, means)
                best = Threat(best.near, worth, bands[Range.SHORT], max(bands.values()))
        return best

    def drop(self, fallen: float) -> float:
        return self._figure("fallPerTurn") * YARD

    def land(self, fighter: Fighter[Sheet], fallen: float) -> None:
        damage = min(round(fallen / YARD) // self._figure("fallPerDamage"), self._figure("fallMost"))
        self._hurt(fighter, damage, "fall", f"falls {self.unit.words(fallen)} to the ground")
        if not fighter.sheet.incapacitated:
            fighter.gain(Prone())

    def throwing_range(self, fighter: Fighter[Sheet], thing: Thing) -> float:
        means = hurling(self.fight.silent_judge, fighter.sheet, thing)
        return max(self.bands(fighter, means).values()) if means else 0.0

    def check_material(self, material: str) -> None:
        durability_of(self.fight.silent_judge, material)

    def check_intensity(self, intensity: str) -> None:
        _dice_of(intensity)

    def suffer(self, fighter: Fighter[Sheet], hazard: Hazard) -> None:
        if not fighter.sheet.incapacitated:
            self._figure("reach")  # that a hazard's successes are damage is a ruling of this table's
            thrown = throw(self.fight.rolling(fighter), Pool(_dice_of(hazard.intensity), SIDES, False))
            self._hurt(fighter, thrown.successes, "hazard", f"is caught in {hazard}")

    def _hurt(self, fighter: Fighter[Sheet], damage: int, action: str, what: str) -> None:
        fight, was_up = self.fight, not fighter.sheet.incapacitated
        left = Secret(" {}.", health_in_words(fight.silent_judge, hurt(fight, fighter, damage)))
        fight.tell(action, fighter, "{} {}, and takes {} damage.{}", fighter, what, damage or "no", left, damage=damage)
        if was_up and fighter.sheet.incapacitated:
            fight.tell("fall", fighter, "{} is incapacitated, and out of the fight.", fighter, states=[Incapacitated])


def _dice_of(intensity: str) -> int:
    if not ((dice := _DICE.fullmatch(intensity)) and 1 <= int(dice[1]) <= MOST_DICE):
        raise InvalidInput(f"{quoted(intensity)} is not a pool of 1 to {MOST_DICE} dice.", suggestions=["3 dice"])
    return int(dice[1])
