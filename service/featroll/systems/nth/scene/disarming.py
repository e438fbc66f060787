"""Who has whose weapons. A Grab takes all the weapons that its target has in hand."""

from collections.abc import Iterator

from featroll.mechanics.powers.model import Mode
from featroll.scenes.states import State
from featroll.systems.nth.combat.weapons import weapon_of
from featroll.systems.nth.feats.results import Effect
from featroll.systems.nth.powers.known import powers_of
from featroll.systems.nth.scene.fighters import NthFight, NthFighter
from featroll.systems.nth.scene.kit import Attack, attack_with, kit_of, lacking
from featroll.systems.nth.scene.states import Armed, Disarmed, Drained, Powerless, Unready
from featroll.systems.nth.sheet import size
from featroll.systems.nth.status import why_out

_TAKEN = (Armed, Unready)


def held_weapons(fight: NthFight, owner: NthFighter) -> list[Attack]:
    return [each for each in kit_of(fight, owner).attacks if each.weapon.held]


def _owners(fight: NthFight, fighter: NthFighter, *kinds: type[State]) -> list[NthFighter]:
    """Those whose weapons a fighter has taken. The Judge may since have given them back, by clearing DISARMED."""
    owners = (fight.fighter(state.other) for state in fighter.states if type(state) in kinds and state.other)
    return [owner for owner in owners if owner.state(Disarmed)]


def weapons_at_hand(fight: NthFight, fighter: NthFighter) -> list[Attack]:
    weapons = kit_of(fight, fighter).attacks
    if not fighter.states:
        return weapons
    if fighter.state(Disarmed):
        weapons = [each for each in weapons if not each.weapon.held]
    taken = [
        each._replace(id=f"{each.id}@{owner.id}")
        for owner in _owners(fight, fighter, Armed)
        for each in held_weapons(fight, owner)
        if lacking(fighter.sheet, each) is None
    ]
    return [*weapons, *taken]


def borrowed_powers(fight: NthFight, fighter: NthFighter) -> list[Attack]:
    """The attacks of those whose powers they have drained, at no more than the rank of the power that did it."""
    if (drain := kit_of(fight, fighter).powers.modes.get(Mode.POWERS)) is None:
        return []
    borrowed = []
    for owner in (each for each in fight.fighters if each.state(Drained, fighter) and each.state(Powerless)):
        for known in powers_of(fight.silent_judge, owner.sheet).known:
            weaker = known._replace(power=known.power.but(rank=min(known.rank, drain.rank, key=size)))
            if (weapon := weapon_of(fight.silent_judge, weaker)) and not weapon.held:
                borrowed.append(attack_with(fight.judge, f"{known.id}@{owner.id}", weapon))
    return [each for each in borrowed if lacking(fighter.sheet, each) is None]


def in_their_hands(fight: NthFight, fighter: NthFighter) -> list[NthFighter]:
    """The owners of all that a Grab would take from a fighter."""
    own = [fighter] if held_weapons(fight, fighter) and not fighter.state(Disarmed) else []
    return [*own, *_owners(fight, fighter, *_TAKEN)]


def unready(fight: NthFight, fighter: NthFighter) -> list[NthFighter]:
    return _owners(fight, fighter, Unready)


def can_pick_up(fight: NthFight, fighter: NthFighter) -> bool:
    """Whether their own weapons lie on the ground, or with someone who has fallen."""
    if not (fighter.state(Disarmed) and held_weapons(fight, fighter)):
        return False
    return not any(not why_out(each.sheet) for each in _takers(fight, fighter))


def _takers(fight: NthFight, owner: NthFighter) -> Iterator[NthFighter]:
    return (each for each in fight.fighters if any(each.state(kind, owner) for kind in _TAKEN))


def disarm(fight: NthFight, grabber: NthFighter, target: NthFighter, effect: Effect | None) -> None:
    for owner in in_their_hands(fight, target):
        _drop(fight, owner)
        owner.gain(Disarmed())
        if effect is Effect.READY:
            _arm(grabber, owner)
        elif effect is Effect.UNREADY:
            grabber.gain(Unready(owner.id))


def ready(fight: NthFight, fighter: NthFighter) -> None:
    for owner in unready(fight, fighter):
        _drop(fight, owner)
        _arm(fighter, owner)
    fight.tell("ready", fighter, "{} readies what they have Grabbed.", fighter)


def pick_up(fight: NthFight, fighter: NthFighter) -> None:
    _drop(fight, fighter)
    _arm(fighter, fighter)
    fight.tell("pickUp", fighter, "{} picks up their weapons.", fighter)


def _drop(fight: NthFight, owner: NthFighter) -> None:
    for each in _takers(fight, owner):
        each.lose(*_TAKEN, other=owner)


def _arm(fighter: NthFighter, owner: NthFighter) -> None:
    if owner is fighter:
        fighter.lose(Disarmed)
    else:
        fighter.gain(Armed(owner.id))
