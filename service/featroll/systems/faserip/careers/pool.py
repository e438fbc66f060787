"""A team's Karma pool. It belongs to the client, as a character does."""

from enum import auto
from typing import Annotated

from pydantic import Field

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Model, Name, Positive
from featroll.core.operation import Input, Result, mutation
from featroll.core.text import fold
from featroll.mechanics.figures import figures, look_up
from featroll.systems.faserip import GAME
from featroll.systems.faserip.sheet import MOST_POINTS, Points, Sheet
from featroll.systems.faserip.status import called, check_alive

KARMA_POOL = figures(GAME, "karma-pool")
_MOST_MEMBERS = 100


class Pool(Model):
    """The Karma that a team shares. Keep it, and send it with the next call."""

    karma: Points = 0
    """The Karma in it."""
    members: Annotated[list[Name], Field(max_length=_MOST_MEMBERS)] = []
    """The names of those who share it."""
    leader: Name | None = None
    """The member whose Leadership has added to it."""


class PoolAction(Choice):
    """JOIN makes a hero a member. GIVE puts Karma in, and DRAW takes some to spend on rolls. LEAVE takes a share."""

    JOIN = auto()
    GIVE = auto()
    DRAW = auto()
    LEAVE = auto()


class KarmaPoolInput(Input):
    """A hero, and what they do with their team's pool."""

    character: CharacterInput[Sheet]
    """The hero."""
    action: PoolAction
    """What they do."""
    karma: Positive | None = None
    """The Karma that they give or draw, or that they join with."""
    pool: Pool = Field(default_factory=Pool)
    """The pool as the last call returned it. Without it, a new and empty one."""


class KarmaPoolResult(Result):
    """The pool and the hero afterward."""

    pool: Pool
    """The pool."""
    character: Character[Sheet]
    """The hero."""


def check_member(pool: Pool, sheet: Sheet) -> None:
    if sheet.name not in pool.members:
        raise RuleViolation(f"{called(sheet)} is not a member of this pool, and must JOIN it first.", "pool")


def after_loss(judge: Judge, pool: Pool, unpaid: int, *, killed: bool) -> Pool:
    """The pool pays what a member could not, and a killing empties it."""
    share = look_up(judge, KARMA_POOL, "killing-percent" if killed else "loss-percent") if killed or unpaid else 0
    lost = min((pool.karma if killed else unpaid) * share // 100, pool.karma)
    if lost:
        judge.note("The team's pool loses {:,} Karma.", lost)
    return pool.but(karma=pool.karma - lost)


def _added(held: int, more: int) -> int:
    if held + more > MOST_POINTS:
        raise RuleViolation(f"Nobody holds more than {MOST_POINTS:,} Karma.", "karma")
    return held + more


def _join(judge: Judge, pool: Pool, sheet: Sheet) -> Pool:
    if sheet.name in pool.members:
        raise RuleViolation(f"{called(sheet)} is already a member of this pool.", "action")
    if len(pool.members) == _MOST_MEMBERS:
        raise RuleViolation(f"A pool has at most {_MOST_MEMBERS} members.", "pool")
    pool = pool.but(members=[*pool.members, sheet.name])
    if pool.leader or not any(fold(talent.name) == "leadership" for talent in sheet.talents):
        return pool
    bonus = look_up(judge, KARMA_POOL, "leadership")
    judge.note("Leadership adds {} Karma to the pool.", bonus)
    return pool.but(karma=_added(pool.karma, bonus), leader=sheet.name)


def _leave(judge: Judge, pool: Pool, sheet: Sheet) -> tuple[Pool, int]:
    """A leader's bonus goes with the post, or joining and leaving would make Karma out of nothing."""
    if pool.leader == sheet.name:
        pool = pool.but(karma=max(pool.karma - look_up(judge, KARMA_POOL, "leadership"), 0), leader=None)
        judge.note("The pool loses what Leadership added.")
    shared = max(pool.karma - (look_up(judge, KARMA_POOL, "leadership") if pool.leader else 0), 0)
    share = min(shared // len(pool.members) * look_up(judge, KARMA_POOL, "share-percent") // 100, shared)
    return pool.but(karma=pool.karma - share, members=[name for name in pool.members if name != sheet.name]), share


@mutation(example={"character": {"sheet": Sheet.example}, "action": "JOIN", "karma": 20})
def karma_pool(given: KarmaPoolInput, judge: Judge) -> KarmaPoolResult:
    """Join a team's Karma pool, give to it, draw on it or leave it."""
    sheet, pool, action = judge.sheet(given.character), given.pool, given.action
    held = sheet.points("karma")
    if action is not PoolAction.LEAVE:
        check_alive(sheet)
    if action is PoolAction.JOIN:
        pool = _join(judge, pool, sheet)
    check_member(pool, sheet)
    if action is PoolAction.LEAVE:
        if given.karma:
            raise InvalidInput("Someone who leaves takes an equal share, so give no `karma`.", "karma")
        pool, share = _leave(judge, pool, sheet)
        sheet, did = sheet.but(karma=_added(held, share)), f"leaves the pool with {share:,} Karma"
    elif action is PoolAction.DRAW:
        if (karma := need(given.karma, "karma")) > pool.karma:
            raise RuleViolation(f"The pool has {pool.karma:,} Karma, not {karma:,}.", "karma")
        sheet = sheet.but(karma=_added(held, karma), karma_from_pool=min(sheet.karma_from_pool, held) + karma)
        pool, did = pool.but(karma=pool.karma - karma), f"draws {karma:,} Karma from the pool"
    else:
        karma = given.karma or 0 if action is PoolAction.JOIN else need(given.karma, "karma")
        if karma > held:
            raise RuleViolation(f"{called(sheet)} has {held:,} Karma, not {karma:,}.", "karma")
        sheet, pool = sheet.with_karma_spent(karma), pool.but(karma=_added(pool.karma, karma))
        did = f"joins the pool with {karma:,} Karma" if action is PoolAction.JOIN else f"gives the pool {karma:,} Karma"
    judge.note("{} has {:,} Karma in hand.", called(sheet), sheet.points("karma"))
    summary = f"{called(sheet)} {did}, and it holds {pool.karma:,}."
    return KarmaPoolResult(pool=pool, character=judge.keep(sheet), **judge.report(summary))
