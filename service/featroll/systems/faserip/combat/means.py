"""What an attack is made with: a power, a stunt or a weapon, in one shape."""

from dataclasses import dataclass
from functools import cached_property

from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.tables import Status
from featroll.core.text import one_line, quoted
from featroll.mechanics.powers.model import (
    CLOSE_COLUMNS,
    Aim,
    AttackColumn,
    Effect,
    Inflicted,
    PowerKind,
    Reach,
    Save,
)
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.feats.talents import Tool
from featroll.systems.faserip.known_powers import KnownPower, known
from featroll.systems.faserip.ranks import RANKS, Rank
from featroll.systems.faserip.sheet import Power, PowerAttack, Weapon
from featroll.systems.faserip.weapons import WeaponRow, figures_of

AIMED = (
    PowerKind.ATTACK,
    PowerKind.AFFLICTION,
    PowerKind.CONTROL,
    PowerKind.DRAIN,
    PowerKind.SNARE,
    PowerKind.TELEKINESIS,
)
"""The kinds of power that are used on a foe."""

_THROWN_AS = {AttackColumn.BLUNT: AttackColumn.THROWING_BLUNT, AttackColumn.EDGED: AttackColumn.THROWING_EDGED}


@dataclass(frozen=True, eq=False)
class Means:
    """`rank` gives the damage or the intensity, and a power's range. A weapon has its own `gear` for that."""

    name: str
    effect: Effect
    rank: Rank
    gear: WeaponRow | None = None
    stunt: str | None = None
    damage: int | None = None  # in place of the rank's number

    @cached_property
    def title(self) -> str:
        return one_line(self.stunt or self.name, 30)

    @property
    def action(self) -> Action:
        """What does no damage is rolled to hit as a blow is, or as a bolt."""
        if self.effect.column:
            return Action(self.effect.column)
        if self.effect.kind is PowerKind.TELEKINESIS:
            return Action.THROWING_BLUNT
        return Action.BLUNT if self.effect.reach is Reach.TOUCH else Action.FORCE

    @property
    def only_lands(self) -> bool:
        """Whether any color is simply a hit, with no Slam, Stun or Kill."""
        return self.effect.kind not in (PowerKind.ATTACK, PowerKind.TELEKINESIS)

    @property
    def tool(self) -> Tool:
        effect = self.effect
        return Tool(self.name, effect.weapon, is_natural=effect.name is not None and effect.weapon is None)


def of_known(power: KnownPower) -> Means:
    return Means(power.name, power.effect, power.rank, stunt=power.stunt)


def of_power(judge: Judge, power: Power, action: Action | None) -> Means:
    """Any power at all is an attack if the caller gives its `action`."""
    if power.attack is PowerAttack.NONE:
        raise RuleViolation(f"The sheet says that {quoted(power.name)} is no attack.", "power")
    rank, found = need(power.rank, "power"), known(judge, power)
    # Forms and generated clients send BLUNT unasked, so it gives way to what the sheet states, and to what is no blow.
    gives_way = power.attack or power.acts_as or (found and found.effect.kind in AIMED[1:])
    if gives_way and action is Action.BLUNT:
        action = None
    if found and found.effect.kind in AIMED and (action is None or str(action) == found.effect.column):
        return of_known(found)
    if action is None:
        detail = f"{quoted(power.name)} is no attack that we know. Give an `action`, or give the power an `attack`."
        raise InvalidInput(detail, "action")
    if found and found.effect.kind is PowerKind.ATTACK:
        return of_known(found._replace(effect=_on_column(found.effect, action)))
    return Means(power.name, _on_column(plain_attack(damage_type=power.damage_type), action), rank)


def of_weapon(judge: Judge, weapon: Weapon, *, thrown: bool = False) -> Means | None:
    """None if its damage is unknown, or it is not made to be `thrown`."""
    gear = figures_of(judge, weapon)
    if gear is None or (thrown and not (gear.thrown and gear.column in CLOSE_COLUMNS)):
        return None
    shared = {"weapon": gear.kind, "area": gear.area, "damage_type": gear.damage_type}
    if gear.stun or gear.column is None:
        stun = {"kind": PowerKind.AFFLICTION, "save": Save.ENDURANCE, "state": Inflicted.UNCONSCIOUS}
        effect = plain_attack(**shared, **stun, column=None)
        return Means(weapon.name, effect, gear.stun or RANKS[0], gear)
    effect = _on_column(plain_attack(**shared), Action(_THROWN_AS[gear.column] if thrown else gear.column))
    if effect.reach is Reach.RANGE and gear.range is None:
        effect = effect.but(reach=Reach.THROWN)
    return Means(weapon.name, effect, RANKS.of(gear.damage), gear)


_PLAIN = Effect(name=None, kind=PowerKind.ATTACK, column=AttackColumn.ENERGY, status=Status.PRINTED)


def plain_attack(**figures: object) -> Effect:
    """An energy bolt that is no row of the table, but for any other `figures`."""
    return _PLAIN.model_copy(update={"reach": Reach.RANGE, "aim": Aim.AGILITY} | figures)


def _on_column(effect: Effect, action: Action) -> Effect:
    if action is Action.CHARGING:
        return effect.but(reach=Reach.TOUCH, aim=None)
    close = AttackColumn(action) in CLOSE_COLUMNS
    reach = Reach.TOUCH if close else Reach.RANGE if effect.reach is Reach.TOUCH else effect.reach
    return effect.but(column=AttackColumn(action), reach=reach, aim=Aim.FIGHTING if close else Aim.AGILITY)
