"""A fight's cards. All that a player sees comes from `scene.view`, and from the summaries of events."""

from collections.abc import Sequence
from typing import NamedTuple

from featroll.api.discord.asking import Asking
from featroll.api.discord.characters import stock_sheets
from featroll.api.discord.messages import (
    BUTTONS_A_ROW,
    COLORS,
    LONGEST_CONTENT,
    MOST_CHOICES,
    File,
    Message,
    button,
    button_rows,
    cut,
    escaped,
    latest,
    menu_row,
    pages,
    secret,
)
from featroll.api.discord.table import Press, Table, player_of
from featroll.core.model import Json
from featroll.core.text import figure
from featroll.runner.registry import declaration

_LONGEST_LOG, _LONGEST_ROSTER = 3400, 2200
_WAYS_OUT = ("flee", "concede")  # they go last, where no thumb lands by mistake
_MOST_BUTTONS = 3 * BUTTONS_A_ROW
_MOST_MOVES = BUTTONS_A_ROW + 3 * MOST_CHOICES  # a message has five rows, and the last is for other buttons


class Move(NamedTuple):
    id: str
    label: str


async def view_of(asking: Asking, table: Table, side: str | None) -> Json:
    view: Json = (await asking.call("scene.view", scene={"snapshot": table.scene}, side=side))["view"]
    return view


def players_side(scene: Json) -> str | None:
    """The side whose view the whole channel may see. There is none if players are on several."""
    sides = {each["side"] for each in scene["combatants"] if player_of(each["id"])}
    return sides.pop() if len(sides) == 1 else None


def moves_in(shown: Json) -> list[Move]:
    """The options, and then the same on the rest of each gang. A scene's first is its suggestion."""
    names, options = {each["id"]: each["name"] for each in shown["combatants"]}, shown["prompt"]["options"]
    options = options[:1] + sorted(options[1:], key=lambda each: each["action"] in _WAYS_OUT)
    moves = [
        Move(each["id"], each["label"] + (f" ({each['chance']:.0%})" if each["chance"] else "")) for each in options
    ]
    for each in options:
        first = names.get(each["target"], "")
        for other in each["alike"]:
            name = names.get(other["target"], other["target"])
            is_named = first and first in each["label"]
            moves.append(
                Move(other["id"], each["label"].replace(first, name) if is_named else f"{each['label']}: {name}")
            )
    return moves


def _move_rows(moves: Sequence[Move], press: Press) -> list[Json]:
    count = len(moves) if len(moves) <= _MOST_BUTTONS else BUTTONS_A_ROW
    rows = button_rows([button(each.label, str(press._replace(number=n))) for n, each in enumerate(moves[:count])])
    for start in range(count, min(len(moves), _MOST_MOVES), MOST_CHOICES):
        labels = {str(n): each.label for n, each in enumerate(moves[start : start + MOST_CHOICES], start)}
        rows.append(menu_row("More moves", str(press._replace(number=start)), labels))
    return rows


def _question(shown: Json, moves: Sequence[Move]) -> str:
    spare = f" Discord has room for only {_MOST_MOVES} of the {len(moves)} moves." if len(moves) > _MOST_MOVES else ""
    return escaped(shown["prompt"]["question"]) + spare


async def lobby(asking: Asking, table: Table) -> Message:
    seen = [each for each in table.waiting if not each.get("hidden")]
    lines = [
        escaped(f"{each['side']}: {each['name']}{f' x{n}' if (n := each.get('count')) else ''}") + _mention(each["id"])
        for each in seen
    ]
    how = "Players `/fight join`, or pick a character below. The Judge brings in foes with `/fight add`, and begins."
    embed = {"title": declaration(table.game).title, "description": cut("\n".join([how, "", *lines]), _LONGEST_LOG)}
    stock = {str(n): each["name"] for n, each in enumerate(await stock_sheets(asking, table.game))}
    rows = [menu_row("Join as a stock character", str(Press(table.id, 0, "join")), stock)] if stock else []
    rows += button_rows([button("Begin", str(Press(table.id, 0, "begin")), stands_out=True)])
    return Message(f"<@{table.judge}> is the Judge of a new fight.", [embed], rows)


async def card(asking: Asking, table: Table, scene: Json, *, has_buttons: bool = True) -> Message:
    """The channel's card. `scene` only says whose view to ask for."""
    view = await view_of(asking, table, players_side(scene))
    prompt, press = view["prompt"], Press(table.id, view["move"], "")
    log: Json = {"title": f"{view['roundWord'].capitalize()} {view['round']}"}
    if table.events:
        log["description"] = latest([*map(escaped, table.events)], _LONGEST_LOG)
    if table.color in COLORS:
        log["color"] = COLORS[table.color]
    rows, others = [], [button("My character", str(press._replace(what="sheet")))]
    if not prompt:
        content = escaped(f"The fight is over{f', won by {winner}' if (winner := view['winner']) else ''}.")
    elif (player := player_of(prompt["decidedBy"])) and prompt["options"]:
        moves = moves_in(view)
        content, rows = f"<@{player}> {_question(view, moves)}", _move_rows(moves, press._replace(what="play"))
    else:
        content = f"<@{player or table.judge}> {escaped(prompt['question']) if player else 'The Judge is deciding.'}"
        others.insert(0, button("Choose in secret", str(press._replace(what="choose")), stands_out=True))
    if prompt:
        others.append(button("Judge: suggested move", str(press._replace(what="suggested"))))
    others.append(button("Judge: file", str(press._replace(what="file"))))
    rows += button_rows(others)
    return Message(cut(content, LONGEST_CONTENT), [log, _roster(view)], rows if has_buttons else ())


def secret_card(table: Table, shown: Json, what: str) -> Message:
    """A prompt for one person: the Judge's from the scene itself, or a player's from their side's view."""
    moves = moves_in(shown)
    rows = _move_rows(moves, Press(table.id, shown["move"], what))
    return Message(cut(_question(shown, moves), LONGEST_CONTENT), [_roster(shown)], rows, is_secret=True)


def judges_file(scene: Json) -> Message:
    names = {each["id"]: each["name"] for each in scene["combatants"]}
    next_steps = [f"{names.get(each['combatant'])}: {each['reason']}" for each in scene["followUps"]]
    said = "This is the whole fight, with every sheet. /fight resume goes on from it."
    file = File(f"fight-{scene['move']}.json", scene["document"])
    return secret(said, *(["What follows the fight:", *next_steps] if next_steps else ()), file=file)


def _roster(shown: Json) -> Json:
    first, *rest = pages([_standing(each, shown) for each in shown["combatants"]], _LONGEST_ROSTER)
    return {"description": (first or "Nobody can be seen.") + ("\nThere are more than fit here." if rest else "")}


def _standing(combatant: Json, shown: Json) -> str:
    meters = [f"{each['name']} {each['current']}" for each in combatant["meters"] or ()]
    facts = [*(meters or [combatant["health"].replace("_", " ").lower()]), *(s["label"] for s in combatant["states"])]
    if shown["mapped"] and (at := combatant["at"]):
        x, y, z = (figure(round(at[axis] / shown["unit"]["meters"], 1)) for axis in "xyz")
        facts.append(f"at {x}, {y}{f', {z} up' if at['z'] else ''} ({shown['unit']['plural']})")
    said = escaped(f"({combatant['side']}) {' · '.join(facts)}")
    return f"**{escaped(combatant['name'])}** {said}{_mention(combatant['id'])}"


def _mention(combatant: str) -> str:
    return f" <@{player}>" if (player := player_of(combatant)) else ""
