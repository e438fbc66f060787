"""A FEAT in a scene, where a player may spend Karma after seeing the die."""

from collections.abc import Iterator
from itertools import chain

from featroll.core.judge import Judge
from featroll.scenes.fighters import Spend
from featroll.scenes.prompts import Move, PromptKind
from featroll.scenes.words import Words
from featroll.systems.faserip.feats.attempt import Attempt, FeatRoll
from featroll.systems.faserip.feats.karma import karma_costs, pay_karma
from featroll.systems.faserip.feats.reports import roll_in_words
from featroll.systems.faserip.feats.universal import HIGHEST_ROLL
from featroll.systems.faserip.scene.combatants import Battle, Combatant
from featroll.systems.faserip.scene.states import Controlled
from featroll.systems.faserip.scene.wording import at_rank


def karma_in_hand(fighter: Combatant) -> int | None:
    return fighter.sheet.abilities.total("karma") if fighter.sheet.karma is None else fighter.sheet.karma


def roll_feat(
    fight: Battle, fighter: Combatant, attempt: Attempt, purpose: str, *, blindsided: bool = False
) -> FeatRoll:
    judge = fight.rolling(fighter)
    roll = judge.roll(HIGHEST_ROLL, purpose) if attempt.needed else None
    if fighter.auto or blindsided or roll is None or fighter.has(Controlled):
        return fight.once(("roll", id(attempt), roll), Attempt.read, attempt, judge, roll)
    as_rolled = attempt.read(fight.silent_judge, roll)
    if fighter.orders.spend is Spend.ASK and any(_karma_moves(fight.silent_judge, as_rolled, fighter)):
        news = Words("{}'s {}{}: {}.", fighter, purpose, at_rank(attempt.rank), roll_in_words(as_rolled))
        fight.tell("roll", fighter, "{}", news, color=as_rolled.color)
        keep = Move("pass", f"Keep the roll: {_result(as_rolled)}", "pass", 0)
        moves = chain([keep], _karma_moves(fight.silent_judge, as_rolled, fighter))
        attempt = attempt._replace(
            karma=fight.ask(fighter, PromptKind.CHOICE, Words("{} Spend Karma?", news), moves).move.value
        )
    feat = attempt.read(judge, roll)
    fighter.sheet = pay_karma(fighter.sheet, feat.karma_spent)
    return feat


def _karma_moves(judge: Judge, as_rolled: FeatRoll, fighter: Combatant) -> Iterator[Move[int]]:
    """The cheapest way to each different result that they can afford."""
    attempt, last, held = as_rolled.attempt, as_rolled, karma_in_hand(fighter) or 0
    if attempt.thresholds is None or as_rolled.roll is None:
        return
    costs = karma_costs(judge, attempt.thresholds, as_rolled.roll)
    for cost in (costs.green, costs.yellow, costs.red):
        if 0 < cost <= held:
            feat = attempt._replace(karma=cost).read(judge, as_rolled.roll)
            if (feat.effect, feat.success) != (last.effect, last.success):
                label = f"Spend {cost} Karma: {_result(feat)}"
                yield Move(f"karma:{feat.color.lower()}", label, "karma", cost, spends=True)
                last = feat


def _result(feat: FeatRoll) -> str:
    return f"{feat.color.label} ({feat.meaning.label if feat.meaning else 'success' if feat.success else 'failure'})"
