"""What a target takes off an attacker's pool: Defense and armor."""

from featroll.core.errors import RuleViolation, need
from featroll.core.judge import Judge
from featroll.systems.aberrant.charts import ATTACKS, Range, modifier
from featroll.systems.aberrant.combat.declaration import Attack, Stance
from featroll.systems.aberrant.dice import Tally


def why_no_defense(judge: Judge, attack: Attack, stance: Stance) -> str | None:
    """The end of the sentence "Defense does not apply ...", or None when it does."""
    if stance.state:
        return f"while the target is {stance.state.label.lower()}"
    row, up_close = judge.read(ATTACKS, attack.kind), attack.usual_range is Range.CLOSE
    if row.defense_up_close if up_close else row.defense_at_range:
        return None
    return f"to a {attack.kind.label.lower()} attack {'at close range' if up_close else 'from a distance'}"


def subtract_defense(judge: Judge, tally: Tally, attack: Attack, stance: Stance, defense: int) -> int:
    """Take the target's Defense off the pool, and return how much that was."""
    if reason := why_no_defense(judge, attack, stance):
        if stance.willpower:
            raise RuleViolation(f"Willpower has no Defense to raise: it does not apply {reason}.", "targetWillpower")
        judge.note("Defense does not apply {}{}.", reason, ", so dodging is no help" * stance.dodge)
        return 0
    if stance.dodge:
        defense *= modifier(judge, "dodgeMultiplier")
        judge.note("Dodging makes Defense {}.", defense)
    if stance.willpower:
        defense += modifier(judge, "willpowerResistance")
        judge.note("The target's Willpower makes Defense {}.", defense)
    if stance.earlier_attackers:
        defense = max(defense + stance.earlier_attackers * modifier(judge, "defensePerEarlierAttacker"), 0)
        judge.note("Earlier attackers ({}) make Defense {}.", stance.earlier_attackers, defense)
    tally.add("Defense", -defense)
    return defense


def subtract_armor(judge: Judge, tally: Tally, attack: Attack, armor: int, piercing: int) -> int:
    """Take the target's armor off the pool, and return how much that was."""
    if armor and attack.touch and not need(attack.armor_applies, "armorApplies", "to touch an armored target"):
        judge.note("Armor does not apply to this touch.")
        return 0
    tally.add_any("Armor", -armor)
    if piercing:
        tally.add(f"Armor piercing {piercing}", min(piercing, armor))
    return max(armor - piercing, 0)
