"""A Presence Attack in a scene. It takes no time, reaches every foe, and is made once in a fight."""

from featroll.scenes.states import State
from featroll.scenes.words import Secret
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.effects.presence import Impression, impression, needed_for, own_nerve, presence_dice
from featroll.systems.hero.odds import totals
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.kits import Kit
from featroll.systems.hero.scene.states import Awed, Cowed, HasSpoken, Hesitating

_STATES: dict[Impression, type[State]] = {
    Impression.COWED: Cowed,
    Impression.AWED: Awed,
    Impression.HESITATING: Hesitating,
}


def dice_of(kit: Kit, extra: int = 0) -> DiceCode:
    presence = kit.hero.value(Characteristic.PRE)
    return kit.keep((dice_of, extra), lambda: presence_dice(kit.judge, presence, extra, in_combat=True))


def chance_to_shake(user: Kit, foe: Kit, effect: Impression) -> float:
    def work_out() -> float:
        needed, dice = needed_for(user.judge, effect, own_nerve(foe.hero)), dice_of(user)
        return totals(dice).chance(lambda total: total >= needed) if dice.whole * 6 >= needed else 0

    return user.keep((chance_to_shake, foe, effect), work_out)


def presence_attack(user: Contender, foes: list[Contender], extra: int) -> None:
    judge, dice = user.fight.rolling(user.fighter), dice_of(user.kit, extra)
    total = dice.roll(judge, "Presence Attack").total
    user.fighter.gain(HasSpoken())
    effects = [(foe, impression(judge, total, own_nerve(foe.hero))) for foe in foes if not foe.condition]
    shaken = {state: [foe for foe, each in effects if each is effect] for effect, state in _STATES.items()}
    outcome = "" if any(shaken.values()) else " Nobody is shaken."
    line, figures = "{} makes a Presence Attack{}.{}", Secret(" of {}, and rolls {:,}", dice, total)
    user.tell("presence", line, user.name, figures, outcome, success=not outcome)
    for state, victims in shaken.items():
        for victim in victims:
            victim.fighter.gain(state())
            user.tell("effect", "{} is {}.", victim.name, state.label.lower(), target=victim, states=[state])
