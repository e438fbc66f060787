"""The shifts that two combatants' powers give to an attack or a maneuver by one on the other."""

from featroll.core.judge import Judge
from featroll.mechanics.powers.model import Mode
from featroll.systems.nth.feats.attempt import Shifts
from featroll.systems.nth.powers.known import Powers
from featroll.systems.nth.powers.table import power_figure

_GIVE_AN_EDGE = frozenset({Mode.INVISIBLE, Mode.BLENDING, Mode.FINDS_WEAKNESS, Mode.LUCK, Mode.SHRINKING, Mode.GROWTH})


def edges(
    judge: Judge, mine: Powers, theirs: Powers, *, close: bool, dazzled: bool = False, unwary: bool = False
) -> Shifts:
    """`dazzled` is whether a power has blinded the attacker, and `unwary` whether one has blinded the target."""
    if not (dazzled or unwary) and _GIVE_AN_EDGE.isdisjoint(mine.modes) and _GIVE_AN_EDGE.isdisjoint(theirs.modes):
        return ()
    shifts = []

    def add(sign: int, figure: str, cause: str) -> None:
        shifts.append((sign * power_figure(judge, figure), cause))

    if not mine.best(judge, Mode.SEES_UNSEEN):
        if dazzled or theirs.best(judge, Mode.INVISIBLE):
            add(-1, "unseen-target", "The target cannot be seen")
        elif not close and theirs.best(judge, Mode.BLENDING):
            add(-1, "blending", "The target blends in")
    if (unwary or mine.best(judge, Mode.INVISIBLE)) and not theirs.best(judge, Mode.SEES_UNSEEN, Mode.COMBAT_SENSE):
        add(1, "unseen-attacker", "The attacker cannot be seen")
    if mine.best(judge, Mode.FINDS_WEAKNESS):
        add(1, "finds-weakness", "Finding a weakness")
    if luck := bool(mine.best(judge, Mode.LUCK)) - bool(theirs.best(judge, Mode.LUCK)):
        add(luck, "luck", "Luck")
    smaller = _columns(judge, mine, Mode.SHRINKING) - _columns(judge, theirs, Mode.SHRINKING)
    if size := smaller + _columns(judge, theirs, Mode.GROWTH):
        shifts.append((size, "Size"))
    return shifts


def _columns(judge: Judge, powers: Powers, mode: Mode) -> int:
    if (power := powers.best(judge, mode)) is None:
        return 0
    return 1 + sum(power.rank.index >= power_figure(judge, key) for key in ("size-two-from", "size-three-from"))
