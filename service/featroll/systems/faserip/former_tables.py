"""House rules for tables that this game no longer has."""

from featroll.core.model import Json, Model
from featroll.mechanics.powers.former import with_former_rows
from featroll.mechanics.powers.model import HARMFUL, Effect, PowerKind, Reach
from featroll.systems.faserip.powers import POWERS
from featroll.systems.faserip.sheet import PowerAttack


class _AttackPower(Model):
    attack: PowerAttack


def _convert(word: str, old: _AttackPower, ours: Effect | None) -> Json:
    if old.attack is PowerAttack.NONE:
        return {"kind": PowerKind.JUDGED} if ours is None or ours.kind in HARMFUL else {}
    kept = {"damageType": ours.damage_type, "weapon": ours.weapon} if ours and ours.kind is PowerKind.ATTACK else {}
    reach = Reach.THROWN if old.attack.startswith("THROWING") else None
    return {"kind": PowerKind.ATTACK, "column": old.attack.value, "reach": reach, "aim": None, "shift": 0} | kept


def migrate(sections: Json) -> Json:
    return with_former_rows(sections, "attack-powers", POWERS, _AttackPower, _convert)
