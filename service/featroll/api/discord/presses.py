"""The buttons and menus of a fight."""

from featroll.api.discord import board
from featroll.api.discord.asking import Asking
from featroll.api.discord.characters import find, stock_sheets
from featroll.api.discord.fights import advance, current_card, enter, give_file, scene_of
from featroll.api.discord.messages import Reply, file_called, secret
from featroll.api.discord.table import Press, Table, player_of, seated
from featroll.core.errors import InvalidInput
from featroll.core.model import Json

_MOST_FILES = 4
_IN_SECRET = ("judge", "player")  # the moves on a card that only one person sees


async def answer(asking: Asking, press: Press) -> Reply:
    values = asking.interaction.values
    if values and values[0].isascii() and values[0].isdecimal():
        press = press._replace(number=int(values[0][:4]))
    async with seated(asking, press.table) as table:
        if press.what == "file":
            return await give_file(asking, table)
        if press.what == "sheet":
            return await _sheets(asking, table)
        if press.what in ("join", "begin"):
            return await _in_the_lobby(asking, table, press)
        scene = await scene_of(asking, table)
        if press.move != scene["move"] or not scene["prompt"]:
            return await _out_of_date(asking, table, press)
        return await _decide(asking, table, scene, press)


async def _out_of_date(asking: Asking, table: Table, press: Press) -> Reply:
    """A second press, or one on an old card, plays nothing."""
    if press.what in _IN_SECRET:
        return Reply(secret("The fight has moved on."), replaces=True)
    return Reply(await current_card(asking, table), replaces=True)


async def _in_the_lobby(asking: Asking, table: Table, press: Press) -> Reply:
    if table.scene:
        return await _out_of_date(asking, table, press)
    if press.what == "join":
        names = [sheet["name"] for sheet in await stock_sheets(asking, table.game)]
        found = await find(asking, table.game, "".join(names[press.number : press.number + 1]))
        return (await enter(asking, table, found, is_player=True))._replace(replaces=True)
    table.check_judge(asking.interaction.caller)
    if len({each["side"] for each in table.waiting}) < 2:
        raise InvalidInput("A fight needs two sides. Players `/fight join`, and the Judge uses `/fight add`.")
    combatants = [{key: value for key, value in each.items() if key != "name"} for each in table.waiting]
    reply = await advance(asking, table, "scene.start", -1, game=table.game, combatants=combatants, apart=table.apart)
    return reply._replace(replaces=True)


async def _decide(asking: Asking, table: Table, scene: Json, press: Press) -> Reply:
    caller, decider = asking.interaction.caller, scene["prompt"]["decidedBy"]
    if press.what in ("suggested", "judge"):
        table.check_judge(caller)
    elif caller not in (table.judge, player_of(decider)):
        raise InvalidInput("This decision is for that character's player, or the Judge.")
    if press.what in ("suggested", "judge") or (press.what == "choose" and caller == table.judge):
        shown = scene
    else:
        side = next(each["side"] for each in scene["combatants"] if each["id"] == decider)
        shown = await board.view_of(asking, table, side)
    if press.what == "choose":
        choice = board.secret_card(table, shown, "judge" if shown is scene else "player")
        return Reply(await board.card(asking, table, scene, has_buttons=False), replaces=True, after=[choice])
    moves = board.moves_in(shown)
    if press.number >= len(moves):
        raise InvalidInput("This button no longer works. `/fight show` gives the fight as it stands.")
    move = moves[press.number]
    reply = await advance(asking, table, "scene.act", press.move, option=move.id)
    if press.what in _IN_SECRET:
        return Reply(secret(f"You chose: {move.label}"), replaces=True, after=[reply.message, *reply.after])
    return reply._replace(replaces=True)


async def _sheets(asking: Asking, table: Table) -> Reply:
    """A player's own characters as they now stand, from their side's view."""
    everyone = (await scene_of(asking, table))["combatants"]
    own = {each["id"]: each["side"] for each in everyone if player_of(each["id"]) == asking.interaction.caller}
    if not own:
        raise InvalidInput("You have nobody in this fight. `/fight join` brings someone in.")
    files = []
    for id, side in list(own.items())[:_MOST_FILES]:
        seen = next(each for each in (await board.view_of(asking, table, side))["combatants"] if each["id"] == id)
        files.append(secret(seen["name"], file=file_called(seen["name"], seen["character"]["document"])))
    return Reply(secret("Your character's file follows, with the fight's wounds."), after=files)
