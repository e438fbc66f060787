"""What changes any pool, whatever it is rolled for: wounds, circumstances and Willpower."""

from featroll.core.judge import Judge
from featroll.core.model import Shift
from featroll.systems.aberrant.charts import modifier
from featroll.systems.aberrant.dice import Tally, ThrowOptions
from featroll.systems.aberrant.health import track_of
from featroll.systems.aberrant.sheet import Nova


class Effort(ThrowOptions):
    modifier: Shift = 0
    """Any other dice added or taken away."""
    willpower: bool = False
    """Whether a Willpower point is spent for three more dice."""


def add_effort(judge: Judge, tally: Tally, given: Effort, nova: Nova | None) -> Nova | None:
    """Add them to `tally`, and return the roller less any Willpower spent."""
    if nova and nova.sheet.damage:
        tally.add_any("Wound penalty", track_of(judge, nova.health, nova.sheet.damage).wound_penalty)
    tally.add_any("Modifier", given.modifier)
    if not given.willpower:
        return nova
    tally.add("Willpower", modifier(judge, "willpowerDice"))
    return nova.spending_willpower("willpower") if nova else None
