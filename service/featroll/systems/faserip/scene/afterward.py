"""What the table does for each combatant once a fight is finished."""

from collections.abc import Iterator
from math import ceil

from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.scenes.fighters import Exit
from featroll.systems.faserip.feats.awards import Deed
from featroll.systems.faserip.figures import KARMA_AWARDS
from featroll.systems.faserip.follow_up import FollowUp, When, Who, follow_up
from featroll.systems.faserip.injury.body import body_of
from featroll.systems.faserip.injury.healing import ROUNDS_AN_HOUR, why_no_recovery
from featroll.systems.faserip.ranks import RANKS, Rank
from featroll.systems.faserip.scene.combatants import Battle, Combatant, is_dying
from featroll.systems.faserip.scene.rolling import karma_in_hand
from featroll.systems.faserip.scene.states import Rescuer
from featroll.systems.faserip.sheet import Condition, Sheet

_MOST_LISTED = 100


def follow_ups(fight: Battle, fighter: Combatant) -> Iterator[FollowUp]:
    if fight.is_dead(fighter):
        return
    if not fighter.bystander and karma_in_hand(fighter) is not None:
        yield from _karma(fight, fighter)
    body = body_of(fighter.sheet)
    if is_dying(fighter):
        yield _call("aid", f"Aid for {fighter}, who is dying")
        return
    if not why_no_recovery(body):
        yield _call("recover", f"A Recovery for {fighter}, after a minute's rest")
    if body.ranks_lost:
        yield _call("heal", f"A week's healing for {fighter}", days=7)
    elif body.is_hurt or Condition.UNCONSCIOUS in body.conditions:
        hours = max(ceil(body.rest.until_waking / ROUNDS_AN_HOUR), 1)
        yield _call("heal", f"{counted(hours, 'hour')} of healing for {fighter}", hours=min(hours, 8784))


def _karma(fight: Battle, fighter: Combatant) -> Iterator[FollowUp]:
    """A scene does not know who is a hero, nor what the crime was, so it offers losses only to those with a player."""
    winner = fight.position.winner
    foes = [each for each in fight.fighters if each.side != fighter.side and not each.bystander]
    least = look_up(fight.silent_judge, KARMA_AWARDS, "least-foe")
    beaten = [_highest_rank(each.sheet) for each in foes if winner == fighter.side and each.exit is not Exit.FLED]
    ranks = [rank.name for rank in beaten if (rank.number or 0) >= least][:_MOST_LISTED]
    saved = max(fighter.get(Rescuer).rescues, 0)
    if ranks or saved:
        deeds = [counted(len(ranks), "foe") + " defeated"] * bool(ranks) + [counted(saved, "rescue")] * bool(saved)
        rescues = [Deed.RESCUE] * min(saved, _MOST_LISTED)
        reason = f"Karma for {fighter}: {' and '.join(deeds)}"
        yield _call("awardKarma", reason, foes_defeated=ranks or None, deeds=rescues or None)
    if fighter.auto:
        return
    if winner not in (None, fighter.side):
        yield _call("awardKarma", f"If {fighter} is a hero: a public defeat", deeds=[Deed.PUBLIC_DEFEAT])
    if any(map(fight.is_dead, foes)):
        yield _call("awardKarma", f"If {fighter} is a hero, and killed: all Karma is lost", killed=True)


def _highest_rank(sheet: Sheet) -> Rank:
    ranks = [rank for _, rank in sheet.abilities] + [power.rank for power in sheet.powers]
    return RANKS[max((rank.index for rank in ranks if rank and rank.number is not None), default=0)]


def _call(operation: str, reason: str, **fields: object) -> FollowUp:
    return follow_up(f"faserip.{operation}", Who.CHARACTER, When.LATER, reason, **fields)
