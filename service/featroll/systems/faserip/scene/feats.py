"""The FEAT that is left to the Judge: any ability or power, against any intensity."""

from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.model import Name
from featroll.systems.faserip.feats.acting import ability_name, shift_rank
from featroll.systems.faserip.feats.attempt import line_up
from featroll.systems.faserip.feats.reports import feat_in_words
from featroll.systems.faserip.ranks import RankText
from featroll.systems.faserip.scene.combatants import Battle, Combatant, own_shift
from featroll.systems.faserip.scene.details import Details
from featroll.systems.faserip.scene.kit import kit_of
from featroll.systems.faserip.scene.rolling import roll_feat
from featroll.systems.faserip.scene.wording import against, at_rank


class FeatDetails(Details):
    """These mean what they do in `feat`. Without an `ability` it is Endurance, which every combatant has."""

    ability: Name = "Endurance"
    intensity: RankText | None = None


def try_feat(fight: Battle, fighter: Combatant, details: FeatDetails, shift: int) -> None:
    judge, sheet = fight.judge, kit_of(fight, fighter).form.sheet
    try:
        rank, power = sheet.ability(details.ability), sheet.power(details.ability)
    except FeatrollError as error:
        raise InvalidInput(error.detail, "input.ability", error.suggestions) from None
    name = ability_name(sheet, details.ability)
    column = shift_rank(judge, rank, shift + own_shift(judge, fighter))
    feat = roll_feat(fight, fighter, line_up(judge, column.rank, details.intensity), "FEAT")
    fight.tell(
        "feat",
        fighter,
        "{}'s {} FEAT{}{}: {}. The Judge says what comes of it.",
        fighter,
        name,
        at_rank(column),
        against(details.intensity),
        feat_in_words(feat),
        success=feat.success,
        color=feat.color,
        power=power.name if power else None,
    )
