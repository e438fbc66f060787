"""The Force Walls and Entangles in a blow's way, and what it leaves of them."""

from dataclasses import replace
from typing import NamedTuple

from featroll.systems.hero.combat.screens import Screen, wall_screen
from featroll.systems.hero.combat.strikes import Strike
from featroll.systems.hero.endurance.spending import turn_off
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.states import Entangled
from featroll.systems.hero.scene.ties import tidy, wall_maker


class Obstacle(NamedTuple):
    """`maker` is the owner of a Force Wall, and None for an Entangle."""

    screen: Screen
    inside: Contender
    maker: Contender | None = None

    def __str__(self) -> str:
        return f"the {'Force Wall around' if self.maker else 'Entangle on'} {self.inside.name}"

    def become(self, left: Screen | None) -> str:
        """Leave it as a blow has, and say how that is."""
        if self.maker is None:
            entangle(self.inside, left)
        elif left is None and self.maker.kit.wall:
            self.maker.become(turn_off(self.maker.hero, self.maker.kit.wall))
            tidy(self.maker.fight)
        if left is None:
            return "breaks"
        return "holds" if left == self.screen else f"holds, with {left.body:,} BODY left"


def entangle_on(victim: Contender) -> Screen | None:
    state = victim.fighter.state(Entangled) if victim.fighter.states else None
    return Screen(state.defense, max(state.body, 1)) if state else None


def entangle(victim: Contender, screen: Screen | None) -> None:
    if screen is None:
        victim.fighter.lose(Entangled)
    else:
        old = victim.fighter.get(Entangled)
        victim.fighter.gain(replace(old, body=screen.body or 1, defense=screen.defense))


def wall_around(inside: Contender, strike: Strike) -> Obstacle | None:
    if (maker := wall_maker(inside)) is None or maker.kit.wall is None:
        return None
    kit = maker.kit
    screen = wall_screen(kit.judge, kit.hero, maker.kit.wall, strike.damage_type, piercing=strike.blow.piercing)
    return Obstacle(screen, inside, maker)


def between(user: Contender, foe: Contender, strike: Strike) -> list[Obstacle]:
    """In the order in which a blow meets them."""
    if not (user.fighter.states or foe.fighter.states or user.kit.wall or foe.kit.wall):
        return []
    walls = [wall_around(each, strike) for each in (user, foe)] if user is not foe else []
    held = entangle_on(foe)
    return [each for each in (*walls, Obstacle(held, foe) if held else None) if each]
