"""What a hit does besides damage: an affliction to resist, a snare, a drain, or a burn that goes on."""

from featroll.core.judge import Judge
from featroll.mechanics.powers.model import Inflicted, PowerKind
from featroll.scenes.words import Words
from featroll.systems.nth.feats.attempt import Feat, name_of, told
from featroll.systems.nth.injury.harm import Harm
from featroll.systems.nth.powers.known import Powers
from featroll.systems.nth.powers.table import POWERS, power_figure
from featroll.systems.nth.ranks import RANKS, TYPICAL, Rank
from featroll.systems.nth.sheet import Sheet, size

_FATES = {
    Inflicted.UNCONSCIOUS: "They are knocked out",
    Inflicted.BLIND: "They are blinded",
    Inflicted.POWERLESS: "Their powers are gone",
    Inflicted.TRANSFORMED: "They are transformed",
    Inflicted.CONTROLLED: "Their mind is taken over",
    Inflicted.AFRAID: "They are terrified",
    Inflicted.CALMED: "They lose the will to fight",
}


def saving_rank(judge: Judge, sheet: Sheet, powers: Powers, own: Rank | None, harm: Harm) -> Rank:
    """Their `own` attribute, or a better resistance to that type of harm. One that the sheet lacks is Typical."""
    best = own or TYPICAL
    for each in powers.of_kind(PowerKind.RESISTANCE, PowerKind.ARMOR):
        if each.effect.stops_harm(harm.type) and size(each.rank) > size(best):
            judge.cite(POWERS, each.effect)
            judge.note("{} resists with {}, at {}.", sheet.name, each.power.name, each.rank)
            best = each.rank
    return best


def has_a_mind_for(sheet: Sheet, save: str) -> bool:
    """What Will resists does nothing to something that has none."""
    return save != "will" or sheet.attributes.will is not None


def save_in_words(sheet: Sheet | None, power: str, state: Inflicted, feat: Feat) -> Words:
    return told(name_of(sheet), f"tries to resist {power}", feat, fate_in_words(state, feat))


def fate_in_words(state: Inflicted, feat: Feat) -> str:
    return "It has no effect" if feat.success else _FATES[state]


def lingering(judge: Judge, damage: Rank) -> list[Rank]:
    """The damage in each of the Pages that follow a hit."""
    step, pages = power_figure(judge, "lingering-ranks"), power_figure(judge, "lingering-pages")
    return [rank for page in range(pages) if (rank := RANKS.shift(damage, -step * (page + 1))).index]
