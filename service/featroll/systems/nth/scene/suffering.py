"""What a hit leads to: its Extras, the checks against them, dying and waking."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from featroll.core.model import Json
from featroll.core.text import listed
from featroll.scenes.ground.impacts import Knock, knock_back
from featroll.scenes.points import MOST_METERS
from featroll.scenes.prompts import Move, PromptKind
from featroll.systems.nth.combat.blows import Landing
from featroll.systems.nth.combat.holds import Hold
from featroll.systems.nth.feats.attempt import Feat, Shifts, name_of, told
from featroll.systems.nth.feats.results import Action, Effect
from featroll.systems.nth.figures import state_figure
from featroll.systems.nth.injury.checks import (
    STATE_AFTER,
    Check,
    calls_for,
    check_in_words,
    knockback_areas,
    resisting_in_words,
    roll_stunned_pages,
    strain_of,
    suffer,
    waking_in_words,
    woken,
)
from featroll.systems.nth.injury.harm import Harm, Injury, hurt, wound_in_words
from featroll.systems.nth.injury.protection import PLAIN_HARM
from featroll.systems.nth.injury.tracks import SIDES, agony_of
from featroll.systems.nth.ranks import USELESS, Rank, rank_of
from featroll.systems.nth.scene.fighters import (
    NthFight,
    NthFighter,
    attribute,
    ground_of,
    knock_down,
    let_go,
    put_in_hold,
    take_up_shift,
)
from featroll.systems.nth.scene.guarding import guard_of, strain_field
from featroll.systems.nth.scene.kit import points_left, rank_for
from featroll.systems.nth.scene.moving import AREA, YARD, field_figure
from featroll.systems.nth.scene.rolling import make_feat, task_of, tell_feat
from featroll.systems.nth.scene.states import (
    KNOCKED_OUT,
    STATES,
    Acted,
    Blocking,
    Calmed,
    Controlled,
    Dazed,
    Defended,
    Dodging,
    Exposed,
    ExposedTo,
    FieldDown,
    KnockedOut,
    MindKnockedOut,
    PanelSpent,
    Phased,
    Prone,
    Set,
    Snared,
    Stunned,
    TakenOut,
    Unconscious,
)
from featroll.systems.nth.scene.things import strength_of, weight_of
from featroll.systems.nth.sheet import Condition, Track
from featroll.systems.nth.world.crashes import crash_damage
from featroll.systems.nth.world.movement import rank_reaching

_FASTEST_CRASH = 4000  # Areas. Its rank is past that of any material


def take_injury(fight: NthFight, fighter: NthFighter, injury: Injury) -> None:
    fighter.sheet = injury.sheet or fighter.sheet
    if injury.wound.field_damage:
        strain_field(fight, fighter, injury.wound)
    if injury.wound.taken and fighter.states:
        fighter.lose(Blocking, Calmed)
    if injury.wound.taken_out:
        fall(fight, fighter)


def harm_fields(injury: Injury | None) -> Json:
    """What a wound did, as an event has it."""
    if injury is None:
        return {}
    wound = injury.wound
    return {"damage": wound.taken, "states": [TakenOut] * wound.taken_out + [FieldDown] * wound.breached}


def suffer_damage(
    fight: NthFight, fighter: NthFighter, action: str, what: str, damage: int, harm: Harm = PLAIN_HARM
) -> None:
    """Deal damage that no roll decides, and tell of it. `what` follows their name."""
    injury = hurt(fight.judge, fighter.sheet, damage, guard_of(fight, fighter, harm), harm.track)
    if fight.narrated:
        wound = wound_in_words(injury.wound, harm.track)
        fight.tell(action, fighter, "{} {}, for {}.", fighter, what, wound, **harm_fields(injury))
    take_injury(fight, fighter, injury)


def throw_back(fight: NthFight, victim: NthFighter, source: NthFighter, areas: float | Fraction) -> Knock:
    return knock_back(ground_of(fight), victim, source.at, min(float(areas) * AREA, MOST_METERS))


def crash(fight: NthFight, victim: NthFighter, knock: Knock, areas: float | Fraction) -> None:
    """What is in the way hurts them as a failed Stop would, at the speed with which they were thrown."""
    if knock.into:
        speed = rank_reaching(fight.silent_judge, Fraction(min(areas, _FASTEST_CRASH)), "option")
        damage = crash_damage(speed, strength_of(fight, knock.into) or weight_of(fight, knock.into))
        suffer_damage(fight, victim, "crash", f"crashes into {knock.into}", damage)


def fall(fight: NthFight, fighter: NthFighter) -> None:
    """Someone who is out of the fight keeps none of their tactics, and no hold."""
    fighter.lose(Dodging, Blocking, Exposed, ExposedTo, Set, PanelSpent, Stunned, Dazed, Phased)
    let_go(fight, fighter)
    for each in fight.fighters:
        if each.states:
            each.lose(Controlled, Snared, other=fighter)


def add_extras(fight: NthFight, attacker: NthFighter, target: NthFighter, landing: Landing) -> None:
    """Have the attacker choose a hit's Extras. Stun and Slam are resisted now, and Kill when the Page ends."""
    if not landing.extra_count:
        return
    question = f"Which Extras does {attacker} add to the hit on {target}?"
    track = landing.injury.track
    for extra in fight.ask(attacker, PromptKind.CHOICE, question, _extra_moves(landing, target)).move.value:
        if extra is not Action.KILL:
            _resist(fight, target, extra, landing.injury, attacker)
        elif not _is_past_harm(target, track):
            target.sheet = target.sheet.with_conditions(SIDES[track].failing)
            fight.tell(
                "extra",
                attacker,
                "{} strikes to Kill: {} must resist when the Page ends.",
                attacker,
                target,
                target=target,
                states=[STATES[SIDES[track].failing]],
            )


def _is_past_harm(fighter: NthFighter, track: Track) -> bool:
    """The Judge may have ended them, or changed their sheet, while a prompt was open."""
    conditions = fighter.sheet.conditions
    return Condition.DEAD in conditions or SIDES[track].finished in conditions or points_left(fighter, track) is None


def _extra_moves(landing: Landing, target: NthFighter) -> Iterator[Move[tuple[Action, ...]]]:
    """Those without a Kill come first."""
    gentle = [each for each in landing.extras if each is not Action.KILL]
    choices = combinations(landing.extras, landing.extra_count)
    for extras in (tuple(gentle[: landing.extra_count]), *choices):
        if extras:
            names = [each.label for each in extras]
            yield Move(f"extra:{'-'.join(names).lower()}", listed(names, "and"), "extra", extras, target)
        else:
            yield _NO_EXTRA
    yield _NO_EXTRA


_NO_EXTRA: Move[tuple[Action, ...]] = Move("pass", "No Extra", "pass", ())


def _check(
    fight: NthFight, fighter: NthFighter, action: Action, intensity: Rank, track: Track, shifts: Shifts = ()
) -> Check | None:
    side = SIDES[track]
    use = action.lower() if track is Track.HEALTH else ""
    task = task_of(fight, fighter, rank_for(fight, fighter, side.attribute, use) or USELESS, intensity, action, shifts)
    feat = make_feat(fight, fighter, task._replace(track=track), f"{action.label} FEAT")
    if side.finished in fighter.sheet.conditions or attribute(fighter, side.attribute) is None:
        return None  # by the Judge's edit, while the roll was open
    check = suffer(fight.judge, fighter.sheet, side, action, feat)
    fighter.sheet = check.sheet
    take_up_shift(fighter, feat)
    return check


def _resist(fight: NthFight, fighter: NthFighter, action: Action, injury: Injury, attacker: NthFighter) -> None:
    force, track = injury.force, injury.track
    if action is Action.STUN and Condition.UNCONSCIOUS in fighter.sheet.conditions:
        return
    if _is_past_harm(fighter, track) or (check := _check(fight, fighter, action, force, track)) is None:
        return
    feat, state, pages = check.feat, STATE_AFTER.get(check.feat.effect) if check.feat.effect else None, None
    if state is Condition.STUNNED or state is Condition.DAZED:
        stunned = state is Condition.STUNNED
        pages = roll_stunned_pages(fight.rolling(fighter)) if stunned else state_figure(fight.judge, "dazed-panels")
        if pages > (fighter.get(Stunned).panels if stunned else fighter.get(Dazed).panels):
            fighter.gain(Stunned(pages) if stunned else Dazed(pages))
    elif state:
        fighter.gain(STATES[state]())
    prone, areas, knock = state is Condition.SLAMMED and knock_down(fighter), None, Knock(0.0)
    if action is Action.SLAM and state:
        areas = _slam_areas(fight, feat, injury, attacker)
        knock = throw_back(fight, fighter, attacker, areas)
    if fight.narrated:
        outcome = check_in_words(check, SIDES[track], action, pages, knock.meters / AREA, prone=prone)
        states = [
            state and STATES[state],
            *[Prone] * prone,
            *[Unconscious] * (feat.effect is Effect.KNOCKOUT),
        ]
        tell_feat(
            fight,
            action.lower(),
            fighter,
            feat,
            told(name_of(fighter.sheet), f"resists {action.label}", feat, outcome),
            states=states,
            distance=round(knock.meters, 4) or None,
        )
    if feat.effect is Effect.KNOCKOUT:
        knock_out(fight, fighter, track, force)
    elif state:
        fighter.lose(Set)
        let_go(fight, fighter)
    if areas and state is Condition.SLAMMED:
        put_in_hold(fighter, Hold.NONE, None)
        crash(fight, fighter, knock, areas)
    if calls_for(feat, Action.STUN) and action is Action.SLAM:
        _resist(fight, fighter, Action.STUN, injury, attacker)


def _slam_areas(fight: NthFight, feat: Feat, injury: Injury, attacker: NthFighter) -> float:
    if feat.effect is Effect.STAGGER and injury.track is Track.HEALTH and fight.position.mapped:
        return field_figure(fight, "stagger-yards") * YARD / AREA
    might = rank_for(fight, attacker, "might") or rank_of(injury.wound.dealt)
    return float(knockback_areas(fight.judge, feat, might, injury.track) or 0)


def knock_out(fight: NthFight, fighter: NthFighter, track: Track, force: Rank) -> None:
    """However soon they come round, they lose the Panels of a Daze, or those of a stun that they were already in."""
    panels = max(state_figure(fight.judge, "dazed-panels"), fighter.get(Stunned).panels, fighter.get(Dazed).panels)
    fall(fight, fighter)
    fighter.gain(KNOCKED_OUT[track](force.number or 0))
    yet_to_act = any(turn.combatant == fighter.id for turn in fight.turns_to_come)
    if panels:
        fighter.gain(Dazed(panels, last_round=fight.round + panels - yet_to_act))


def resist_kill(fight: NthFight, fighter: NthFighter, track: Track) -> None:
    """Acting hinders the FEAT only for someone who is failing without being Taken Out."""
    side = SIDES[track]
    actions = bool(fighter.state(Acted)) + fighter.get(Defended).times
    strain = [strain_of(fight.judge, actions)] if actions and points_left(fighter, track) else []
    check = _check(fight, fighter, Action.KILL, agony_of(fighter.sheet, side), track, strain)
    if check and fight.narrated:
        summary = told(
            name_of(fighter.sheet),
            resisting_in_words(side, Action.KILL),
            check.feat,
            check_in_words(check, side, Action.KILL),
        )
        fight.tell(
            "kill", fighter, "{}", summary, success=not check.dying and check.feat.success, color=check.feat.color
        )
    if side.finished in fighter.sheet.conditions:
        fall(fight, fighter)
        fighter.states = ()


def try_to_wake(fight: NthFight, fighter: NthFighter) -> None:
    """Only a knockout in this fight is rolled against, since a sheet does not say what caused one."""
    for track, kind in KNOCKED_OUT.items():
        if isinstance(state := fighter.state(kind), KnockedOut | MindKnockedOut) and (
            rank := attribute(fighter, SIDES[track].attribute)
        ):
            task = task_of(fight, fighter, rank, rank_of(state.force), None)
            feat = make_feat(fight, fighter, task._replace(track=track), "FEAT to wake")
            tell_feat(fight, "wake", fighter, feat, waking_in_words(fighter.sheet, feat))
            if feat.success:
                fighter.sheet = woken(fighter.sheet)
                fighter.lose(*KNOCKED_OUT.values())
            return
