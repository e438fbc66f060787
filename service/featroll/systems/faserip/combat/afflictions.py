"""Powers that are saved against, and what a failed save leaves."""

from typing import NamedTuple

from featroll.core.errors import need
from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.model import Effect, Inflicted, PowerKind
from featroll.systems.faserip.combat.means import AIMED
from featroll.systems.faserip.feats.talents import Knack, has_knack
from featroll.systems.faserip.figures import POWER_RULES, TALENTS
from featroll.systems.faserip.form import Form, in_place_of
from featroll.systems.faserip.injury.armor import Armor, ward_against
from featroll.systems.faserip.known_powers import strongest
from featroll.systems.faserip.ranks import RANKS, Rank

IN_WORDS = {
    Inflicted.UNCONSCIOUS: "out cold",
    Inflicted.BLIND: "blind",
    Inflicted.POWERLESS: "powerless",
    Inflicted.TRANSFORMED: "transformed",
    Inflicted.CONTROLLED: "under control",
    Inflicted.AFRAID: "too afraid to fight",
    Inflicted.CALMED: "too calm to fight",
}


class Affliction(NamedTuple):
    """What a failed save has left. Control of a mind has no `rounds`: it lasts until a later save is made."""

    state: Inflicted
    rounds: int | None

    def __str__(self) -> str:
        return IN_WORDS[self.state] + (f" for {counted(self.rounds, 'round')}" if self.rounds else "")


def saving_rank(judge: Judge, effect: Effect, harm: DamageType | None, target: Form, armor: Armor) -> Rank | None:
    """The ability that saves, or the best that may take its place. None if they have neither."""
    ability = need(effect.save, "power")
    own: Rank | None = getattr(target.sheet.abilities, ability.lower())
    if harm is DamageType.MENTAL:
        if own and has_knack(judge, target.sheet, Knack.STEADY_MIND):
            own = RANKS.shift_noted(judge, own, look_up(judge, TALENTS, "usual"))
        minds = (each for each in target.powers if _is_mental(each.effect))
        own = in_place_of(judge, own, strongest(minds), ability.label)
        if effect.kind is PowerKind.AFFLICTION:
            fields = (each for each in target.powers if each.effect.kind is PowerKind.FIELD)
            own = in_place_of(judge, own, strongest(fields), ability.label)
    return in_place_of(judge, own, ward_against(armor, PowerKind.RESISTANCE, harm), ability.label)


def _is_mental(effect: Effect) -> bool:
    """Telepathy is one, though it attacks only by a stunt."""
    uses = (effect,) if effect.kind in AIMED else effect.stunts
    return any(each.damage_type is DamageType.MENTAL for each in uses)


def afflict(judge: Judge, effect: Effect) -> Affliction:
    """Roll for how long it lasts. A drain that is saved against takes a power."""
    state, is_emotion = effect.state or Inflicted.POWERLESS, effect.damage_type is DamageType.EMOTION
    if state is Inflicted.CONTROLLED and not is_emotion:
        return Affliction(state, None)
    rounds = judge.roll(look_up(judge, POWER_RULES, "affliction-die"), "rounds that it lasts")
    if effect.kind is PowerKind.CONTROL:
        rounds *= look_up(judge, POWER_RULES, "emotion-rounds")
    elif state is Inflicted.TRANSFORMED:
        rounds *= look_up(judge, POWER_RULES, "transformed-rounds")
    return Affliction(state, rounds)
