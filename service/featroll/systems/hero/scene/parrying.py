"""Defending with a Phase: a Dodge, a Block or Missile Deflection, in their own time or by aborting."""

from collections.abc import Iterator
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.scenes.words import Words
from featroll.systems.hero.checks import Check
from featroll.systems.hero.combat.maneuvers import levels_with
from featroll.systems.hero.effects.parries import deflects, parry_check
from featroll.systems.hero.figures import COMBAT
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.names import roll_in_words, short
from featroll.systems.hero.scene.shots import Shot
from featroll.systems.hero.scene.states import Aborted, Blocking, Deflecting, Dodging, Entangled, Grabbed, Guarding
from featroll.systems.hero.sheet import OwnedPower
from featroll.systems.hero.training import ManeuverKind


class Defense(NamedTuple):
    """`dcv` is what it adds beyond a plain Dodge, or for a parry in all. `ocv` is what a parry adds to its roll."""

    id: str
    name: str
    state: type[Dodging | Deflecting]
    dcv: int = 0
    ocv: int = 0
    power: OwnedPower | None = None

    def meets(self, shot: Shot) -> bool:
        """Whether it is any help against an attack."""
        if shot.attack.mental or shot.at_hex:
            return False
        if self.power:
            return deflects(self.power, shot.attack.missile)
        return self.state is Dodging or not shot.attack.ranged

    def check(self, judge: Judge, shot: Shot, earlier: int = 0) -> Check:
        return parry_check(judge, shot.foe.kit.ocv + self.ocv, shot.ocv, earlier)


def defenses_of(kit: Kit) -> list[Defense]:
    """Their best Dodge, and then their best of each parry that they have."""
    return kit.powers.keep(defenses_of, lambda: list(_defenses(kit)))


def _defenses(kit: Kit) -> Iterator[Defense]:
    hero, sheet = kit.hero, kit.hero.sheet
    if dodges := [each for each in sheet.maneuvers if each.kind is ManeuverKind.DODGE]:
        best = max(dodges, key=lambda each: each.dcv)
        more = best.dcv - look_up(kit.judge, COMBAT, "dodgeDcv") + levels_with(hero, None, best)
        yield Defense("dodge", short(best.name), Dodging, more)
    else:
        yield Defense("dodge", "Dodge", Dodging)
    if blocks := [each for each in sheet.maneuvers if each.kind is ManeuverKind.BLOCK]:
        best = max(blocks, key=lambda each: each.ocv)
        yield Defense("block", short(best.name), Blocking, best.dcv, best.ocv + levels_with(hero, None, best))
    if owned := [each for each in sheet.powers if each.kind is Kind.DEFLECTION]:
        power = max(owned, key=lambda each: each.power.row.options.index(each.option or ""))
        yield Defense("deflect", short(power.label), Deflecting, 0, levels_with(hero, power), power)


def is_free_to_defend(user: Contender) -> bool:
    return not user.fighter.has(Entangled, Grabbed)


def defend(user: Contender, defense: Defense, attacker: Contender | None = None) -> None:
    """With an `attacker`, they abort to it."""
    fighter = user.fighter
    fighter.gain(defense.state())
    fighter.lose(Guarding)
    if defense.dcv:
        fighter.gain(Guarding(defense.dcv))
    told = {"power": defense.power.label if defense.power else None, "states": [defense.state, attacker and Aborted]}
    if attacker:
        fighter.gain(Aborted())
        line = Words("aborts their next Phase to {}", defense.name)
    else:
        line = Words("{} until their next Phase", "Dodges" if defense.name == "Dodge" else f"readies {defense.name}")
    user.tell(defense.id, "{} {}.", user.name, line, target=attacker, **told)


def parry(shot: Shot) -> Defense | None:
    """Roll the parry that they have ready against an attack that has hit, and give it if it worked."""
    foe = shot.foe
    state = next((each for each in foe.fighter.states if isinstance(each, Deflecting)), None)
    defense = state and next((each for each in defenses_of(foe.kit) if each.state is type(state)), None)
    if not state or not defense or not defense.meets(shot) or not is_free_to_defend(foe):
        return None
    judge = foe.fight.rolling(foe.fighter)
    roll = defense.check(judge, shot, state.earlier).roll(judge, "parry")
    foe.fighter.lose(type(state))
    if roll.success:
        foe.fighter.gain(type(state)(state.earlier + 1))
    outcome = "Turned aside" if roll.success else "It gets through"
    told = {"success": roll.success, "power": defense.power.label if defense.power else None}
    foe.tell(
        defense.id, "{}'s {}: {}. {}.", foe.name, defense.name, roll_in_words(roll), outcome, target=shot.user, **told
    )
    return defense if roll.success else None
