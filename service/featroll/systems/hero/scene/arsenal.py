"""The attacks that a sheet offers in a scene."""

from collections.abc import Callable, Iterator

from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.combat.maneuvers import grab
from featroll.systems.hero.combat.plans import Plan, plan_use
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.scene.adjusting import adjusters
from featroll.systems.hero.scene.attacks import AnyAttack
from featroll.systems.hero.scene.blows import BlowAttack
from featroll.systems.hero.scene.hindrances import DarknessAttack, DrainAttack, FlashAttack, WallAttack
from featroll.systems.hero.scene.holds import Grab, Snare
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.minds import ORDERS, STOP, MindAttack
from featroll.systems.hero.scene.names import maneuver_id, power_id
from featroll.systems.hero.sheet import OwnedPower
from featroll.systems.hero.training import ManeuverKind

_HINDRANCES: dict[Kind, Callable[[str, Plan[OwnedPower]], AnyAttack]] = {
    Kind.SNARE: Snare,
    Kind.FLASH: FlashAttack,
    Kind.DARKNESS: DarknessAttack,
    Kind.WALL: WallAttack,
}


def attacks_of(kit: Kit) -> list[AnyAttack]:
    """Mental attacks, Drains, blows with a punch last, and then what hinders and holds."""
    key = (attacks_of, kit.hero.value(Characteristic.STR))
    return kit.powers.keep(key, lambda: [each for each in _attacks(kit) if not each.is_empty])


def attacks_within(kit: Kit, end: int) -> list[AnyAttack]:
    """Each attack at as much of its strength as `end` pays for, if that is any."""
    held_back = (each.within(end) for each in attacks_of(kit))
    return [each for each in held_back if not each.is_empty and each.plan.end <= end]


def blows_among(attacks: list[AnyAttack]) -> list[BlowAttack]:
    return [each for each in attacks if isinstance(each, BlowAttack)]


def grab_in(kit: Kit, place: int) -> Grab | None:
    """The Grab that a state names, or else their plain one."""
    grabs = [each for each in attacks_of(kit) if isinstance(each, Grab)]
    return next((each for each in grabs if each.place == place), next(iter(grabs), None))


def _attacks(kit: Kit) -> Iterator[AnyAttack]:
    hero, powers, maneuvers = kit.hero, kit.hero.sheet.powers, kit.hero.sheet.maneuvers
    for power in (each for each in powers if each.kind in (Kind.MIND_BLOW, Kind.MIND_HOLD)):
        plan, orders = plan_use(hero, power), ORDERS if power.power.name == "Mind Control" else [STOP]
        yield from (MindAttack(power_id(hero, power) + each.id, plan, each) for each in orders)
    yield from (DrainAttack(each.id, each.plan, each) for each in adjusters(kit, "Drain", "Transfer"))
    yield from (BlowAttack(power_id(hero, each), plan_use(hero, each)) for each in powers if each.power.row.damage)
    for each in maneuvers:
        if each.kind in (ManeuverKind.STRIKE, ManeuverKind.KILLING_STRIKE):
            yield BlowAttack(maneuver_id(hero, each), plan_use(hero, None, maneuver=each))
    yield BlowAttack("STR", plan_use(hero, None))
    for power in powers:
        if power.kind in _HINDRANCES and power.option != "other":
            yield _HINDRANCES[power.kind](power_id(hero, power), plan_use(hero, power))
    plain = grab(kit.judge)
    grips = [
        ("GRAB", None, plain),
        *((maneuver_id(hero, each), None, each) for each in maneuvers if each.kind is plain.kind),
    ]
    lifts = [(f"{power_id(hero, each)}/grab", each, plain) for each in powers if each.kind is Kind.TELEKINESIS]
    for place, (id, weapon, maneuver) in enumerate([*grips, *lifts]):
        yield Grab(id, plan_use(hero, weapon, maneuver=maneuver), place)
