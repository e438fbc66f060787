"""The operation that deals damage from any source."""

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import at_most_one, exactly_one
from featroll.core.judge import Judge
from featroll.core.operation import Input, Result, mutation
from featroll.mechanics.powers.damage import DamageTypeText
from featroll.systems.nth.characters import kept, stand_in
from featroll.systems.nth.feats.aftermath import Aftermath, Consequences
from featroll.systems.nth.feats.attempt import name_of
from featroll.systems.nth.follow_up import Who
from featroll.systems.nth.injury.harm import Wound, harm_of, wound_in_words
from featroll.systems.nth.injury.protection import Protection, deal_damage
from featroll.systems.nth.injury.tracks import SIDES
from featroll.systems.nth.ranks import RankText, number_of
from featroll.systems.nth.sheet import Sheet, Track
from featroll.systems.nth.status import note_states


class DamageInput(Protection, Input):
    """Damage from any source, and who takes it."""

    damage: RankText
    """The damage before armor, as a rank or a number."""
    track: Track = Track.HEALTH
    """What it wears down. A sheet's `armor` protects only Health."""
    damage_type: DamageTypeText | None = None
    """What it is made of, such as fire, for a resistance to stop. Without it, it is physical, or mental to Sanity."""
    character: CharacterInput[Sheet] | None = None
    """Who takes it, in place of `current` and `agony`."""
    current: RankText | None = None
    """Health or Sanity now, in place of a character."""
    agony: RankText | None = None
    """With `current`: any Agony that they already have."""


class DamageResult(Wound, Consequences, Result):
    """What damage did."""

    character: Character[Sheet] | None
    """The character afterward, when one was given."""


@mutation(example={"current": "30", "damage": "Amazing", "armor": "Poor"})
def damage(given: DamageInput, judge: Judge) -> DamageResult:
    """Deal damage to Health or Sanity, through armor. What goes past zero is Agony."""
    exactly_one(character=given.character, current=given.current)
    at_most_one(character=given.character, agony=given.agony)
    at_most_one(current=given.current, armorPower=given.armor_power)
    side, after = SIDES[given.track], Aftermath()
    if given.character:
        sheet = judge.sheet(given.character)
        note_states(judge, sheet)
    else:
        sheet = stand_in(**{side.score: given.current, side.agony: given.agony})
    wound, changed = deal_damage(
        judge,
        after,
        Who.CHARACTER,
        sheet,
        number_of(given.damage, "damage"),
        given,
        harm_of(given.track, given.damage_type),
    )
    return DamageResult(
        **wound.__dict__,
        **after.fields(),
        character=kept(judge, changed),
        **judge.report(f"{name_of(changed)} takes {wound_in_words(wound, given.track)}."),
    )
