"""A fighter's protection as it stands: their force field or a friend's, phasing, and cover."""

from featroll.mechanics.powers.model import PowerKind
from featroll.systems.nth.injury.harm import Guard, Harm, Wound
from featroll.systems.nth.injury.protection import PLAIN_HARM, UNTOUCHABLE, strained
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, is_out
from featroll.systems.nth.scene.kit import kit_of
from featroll.systems.nth.scene.states import FieldDown, FieldStrained, Phased, Shielded
from featroll.systems.nth.sheet import Track


def guard_of(fight: NthFight, fighter: NthFighter, harm: Harm = PLAIN_HARM) -> Guard:
    guard = kit_of(fight, fighter).guard(harm)
    if fighter.states and harm.passes_through and fighter.state(Phased):
        return UNTOUCHABLE
    if harm.track is Track.HEALTH and (guard.field is not None or (fighter.states and fighter.state(Shielded))):
        return guard._replace(field=_field_left(fight, _field_owner(fight, fighter)))
    return guard


def has_field(fight: NthFight, fighter: NthFighter) -> bool:
    return kit_of(fight, fighter).guard(PLAIN_HARM).field is not None


def can_shield(fight: NthFight, fighter: NthFighter) -> bool:
    fields = kit_of(fight, fighter).powers.of_kind(PowerKind.FIELD)
    return any(each.effect.reach for each in fields) and _field_left(fight, fighter) is not None


def _field_left(fight: NthFight, owner: NthFighter) -> int | None:
    if is_out(owner) or owner.state(FieldDown):
        return None
    return strained(kit_of(fight, owner).guard(PLAIN_HARM), owner.get(FieldStrained).damage).field


def _field_owner(fight: NthFight, fighter: NthFighter) -> NthFighter:
    """Of their own field and those that cover them, the one that can take the most is struck."""
    makers = [fight.fighter(state.other) for state in fighter.states if type(state) is Shielded and state.other]
    return max([fighter, *makers], key=lambda each: _field_left(fight, each) or 0) if makers else fighter


def strain_field(fight: NthFight, fighter: NthFighter, wound: Wound) -> None:
    owner = _field_owner(fight, fighter)
    if wound.breached:
        owner.lose(FieldStrained)
        owner.gain(FieldDown())
    else:
        owner.gain(FieldStrained(owner.get(FieldStrained).damage + wound.field_damage, last_round=fight.round))
