"""A scene as the API shows it. These types are the same for every game."""

from enum import auto

from featroll.core.any_game import AnyCharacter
from featroll.core.characters import Kept, Meter
from featroll.core.model import Choice, Json, Model
from featroll.core.operation import RolledResult
from featroll.scenes.fighters import Cover, Orders, Role
from featroll.scenes.points import Place
from featroll.scenes.prompts import PromptKind
from featroll.scenes.scenery import Hazard, Thing


class State(Model):
    """A state that a combatant is in."""

    name: str
    """Its name, such as PRONE, by which `scene.edit` sets and clears it."""
    label: str
    """The state in words, with how long it lasts."""


class PowerUse(Choice):
    """What a power does in a fight.

    ACTION: it is offered among their options. PASSIVE: it works by itself. OUT_OF_COMBAT: it has no part in a fight.
    UNKNOWN: no rule here knows it, so it is rolled with the option `feat`, and the Judge says what comes of it.
    """

    ACTION = auto()
    PASSIVE = auto()
    OUT_OF_COMBAT = auto()
    UNKNOWN = auto()


class Power(Model):
    """What a power on a combatant's sheet does here."""

    name: str
    """Its name on the sheet."""
    acts_as: str | None
    """The row of the game's table of powers that it works as."""
    use: PowerUse
    """Its part in the fight."""
    note: str
    """What it does here, in a sentence."""


class Health(Choice):
    """How someone looks. BADLY_HURT is at half of their first meter or less, and DOWN is unable to fight on."""

    UNHURT = auto()
    HURT = auto()
    BADLY_HURT = auto()
    DOWN = auto()


class AtAGlance(Model):
    id: str
    """The id that they were given. It is unique only within the scene."""
    name: str
    """The character's name."""
    side: str
    """Their side."""
    role: Role
    """Whether they fight, or are only in harm's way."""
    at: Place | None
    """Where they are. Null when the scene has no map."""
    cover: Cover
    """Their cover against ranged attacks."""
    standing: bool
    """Whether they can fight on, now or after a passing state."""
    health: Health
    """How hurt they look."""


class Combatant(AtAGlance):
    """Someone in a scene."""

    auto: bool
    """Whether they play themselves, always taking the suggested option."""
    hidden: bool
    """Whether other sides can neither see nor target them."""
    orders: Orders
    """Their player's standing orders."""
    meters: list[Meter]
    """Their points. The first is the one whose loss ends their fight."""
    states: list[State]
    """Their lasting states, and then their passing ones."""
    powers: list[Power]
    """Each power on their sheet, and what it does here."""
    character: AnyCharacter
    """The character as they are now, with all points lost and lasting states. It works in every other operation."""


class Turn(Model):
    """A place in this round's order of play."""

    combatant: str
    """Whose turn it is."""
    label: str
    """What puts it here, such as `Initiative 14` or `Segment 3`."""
    done: bool
    """Whether it has been played. The first that has not is the one in progress."""


class Alike(Model):
    """The same move on another of a gang."""

    id_in_graphql = "optionId"

    id: str
    """What to send as `option`."""
    target: str
    """The combatant whom it is aimed at."""


class Option(Model):
    """A legal move, ready to play."""

    id: str
    """What to send as `option`. It is unique only within the prompt."""
    label: str
    """The move in words, for a button."""
    action: str
    """The kind of move, such as `attack`, `dodge`, `escape` or `pass`."""
    target: str | None
    """The combatant whom it is aimed at."""
    thing: str | None
    """The thing that it throws, breaks or hides behind."""
    power: str | None
    """The sheet's name for the power that it uses."""
    chance: float | None
    """Its exact chance of success, from 0 to 1, before any `shift`, `input` or reaction. Null where it has none."""
    chance_of: str | None
    """The words that follow that chance, such as `to hit`."""
    distance: float | None
    """On a map, how far off its target is now, in meters."""
    to: Place | None
    """On a map, where it leaves the actor, if it moves them."""
    reach: float | None
    """For a move that takes `input.to`, the furthest that they can go on the level, in meters."""
    takes_shift: bool
    """Whether `shift` may be sent with it."""
    inputs: list[str]
    """The fields that `input` may have with it."""
    alike: list[Alike]
    """The same move on others who differ from its target only in their number. Any of these may be sent instead."""


class Prompt(Model):
    """The decision that a scene is waiting for."""

    combatant: str
    """Whose decision it is."""
    decided_by: str
    """Whose player makes it: the same combatant, or whoever controls their mind."""
    kind: PromptKind
    """What kind of decision it is."""
    question: str
    """The decision in words."""
    options: list[Option]
    """Every legal move. The first is the suggested one."""


class Event(Model):
    """One thing that happened."""

    round: int
    """The round that it happened in."""
    combatant: str | None
    """Who acted, or whom it befell."""
    target: str | None
    """Whom it was aimed at."""
    action: str
    """What kind of thing it was, such as `initiative`, `attack`, `edit` or `end`."""
    success: bool | None
    """Whether it succeeded, if it could fail."""
    color: str | None
    """The color of its FEAT, in a game that has colors."""
    power: str | None
    """The sheet's name for the power that was used."""
    damage: int | None
    """The damage that was taken, after any armor. In HERO it is the STUN."""
    states: list[str]
    """The names of the states that it set."""
    distance: float | None
    """How far an attack reached, or how far it threw someone, in meters."""
    summary: str
    """What anyone at the table saw, as one line of plain text for chat. Escape it for your own markup. It gives away no
    rank, nor the points that someone has left, and is empty for an event that concerns someone hidden."""
    detail: str
    """The Judge's line, with those figures."""


class FollowUp(Model):
    """A call for the table to make after a fight."""

    combatant: str
    """Whom it is for."""
    operation: str
    """The operation, such as `faserip.heal`."""
    input: Json
    """Its input, ready to send. If an earlier call has changed the character, put the new one in as `character`."""
    reason: str
    """What it is, in a few words for a button."""
    optional: bool
    """Whether the players may pass it up."""


class Unit(Model):
    """A game's own measure of distance."""

    name: str
    """What one is called, such as `area`."""
    plural: str
    """What several are called."""
    meters: float
    """How long one is."""


class InTheOpen(Model):
    game: str
    """The game that it is played in."""
    round: int
    """The round, counted from 1. In HERO it is the Turn."""
    move: int
    """A count that rises with each `act` and `edit`. Send it back with either, and a stale call is refused."""
    round_word: str
    """What the game calls a round, as it is written within a sentence: `round`, `Page` or `Turn`."""
    over: bool
    """Whether at most one side is standing, the last round has been played, or the Judge has ended the fight."""
    winner: str | None
    """The side that was left standing."""
    mapped: bool
    """Whether it has a map."""
    unit: Unit | None
    """The game's unit, which its words use. Null in a game that has no battlefield."""
    things: list[Thing]
    """What lies about."""
    hazards: list[Hazard]
    """What hurts those inside it."""


class Scene(InTheOpen, Kept):
    """A fight in progress. Keep the document: sending an earlier one is how to undo."""

    document: str
    """The whole scene as one string, which every later release can read. It holds every combatant's sheet."""
    combatants: list[Combatant]
    """Everyone, in the order in which they were given."""
    order: list[Turn]
    """This round's order of play."""
    state_names: list[str]
    """The states that this game has, for `scene.edit`."""
    prompt: Prompt | None
    """The next decision. Null when nothing is left to play. It may outlast the fight, while someone is dying."""
    follow_ups: list[FollowUp]
    """What the table does next, such as awards and healing. It is empty while there is a prompt."""


class PlayResult(RolledResult):
    """A scene at its next decision, and what happened on the way there."""

    scene: Scene
    """The scene now."""
    events: list[Event]
    """What happened, in order."""
