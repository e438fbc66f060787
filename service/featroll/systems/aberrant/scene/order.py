"""The order of play. Initiative is rolled once, and each combatant keeps their place."""

from itertools import groupby

from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter, Turn
from featroll.scenes.words import Secret
from featroll.systems.aberrant.combat.order import break_ties, initiative_of
from featroll.systems.aberrant.dice import SIDES
from featroll.systems.aberrant.scene.kit import kit_of
from featroll.systems.aberrant.scene.states import Holding, Initiative, TieBreak
from featroll.systems.aberrant.sheet import Sheet


def order_of_play(fight: Fight[Sheet]) -> list[Turn]:
    standing = [fighter for fighter in fight.contenders if not fighter.sheet.incapacitated]
    for fighter in standing:
        if not fighter.state(Initiative):
            _roll(fight, fighter)
    counts = {fighter: fighter.get(Initiative).total for fighter in standing}
    if len(set(counts.values())) < len(counts):
        _settle_ties(fight, counts)
    queue = sorted(standing, key=lambda fighter: (-counts[fighter], fighter.get(TieBreak).place))
    if holding := [fighter for fighter in queue if fighter.state(Holding)]:
        queue = holding + [fighter for fighter in queue if fighter not in holding]
        for fighter in holding:
            fighter.lose(Holding)
    return [Turn(fighter.id, counts[fighter]) for fighter in queue]


def _roll(fight: Fight[Sheet], fighter: Fighter[Sheet]) -> None:
    entrant = kit_of(fight, fighter).entrant
    rolls = fight.rolling(fighter).roll_many(entrant.dice, SIDES, "initiative")
    fighter.gain(Initiative(total := initiative_of(fight.judge, entrant, rolls)))
    fighter.lose(TieBreak)
    if fight.narrated:
        shown = " + ".join(map(str, rolls))
        fight.tell(
            "initiative",
            fighter,
            "{} rolls {} for Initiative{}.",
            fighter.name,
            shown,
            Secret(", at {:+}: {}", entrant.modifier, total),
        )


def _settle_ties(fight: Fight[Sheet], counts: dict[Fighter[Sheet], int]) -> None:
    """Give a place to each of those who share an Initiative. A tie is settled anew only when someone joins it."""

    def is_unsettled(count: int) -> bool:
        places = [fighter.get(TieBreak).place for fighter, own in counts.items() if own == count]
        return len(places) > 1 and (0 in places or len(set(places)) < len(places))

    def roll_off(positions: list[int]) -> list[int]:
        return [fight.rolling(tied[position]).roll(SIDES, "roll-off") for position in positions]

    tied = [fighter for fighter, count in counts.items() if is_unsettled(count)]
    entrants = [kit_of(fight, fighter).entrant for fighter in tied]
    order = [tied[position] for position in break_ties(fight.judge, entrants, [counts[f] for f in tied], roll_off)]
    for _, group in groupby(order, counts.__getitem__):
        settled = list(group)
        for place, fighter in enumerate(settled, 1):
            fighter.gain(TieBreak(place))
        names = ", then ".join(each.name for each in settled)
        teller = next((each for each in settled if each.hidden), settled[0])  # so that a hidden name stays hidden
        fight.tell("initiative", teller, "A tie is settled: {}.", names)
