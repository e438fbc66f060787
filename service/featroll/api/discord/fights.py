"""The `/fight` commands."""

from featroll.api.discord import board
from featroll.api.discord.asking import Asking
from featroll.api.discord.characters import Found, find, stock_sheets, text_of
from featroll.api.discord.command import has_fights
from featroll.api.discord.messages import Message, Reply, secret
from featroll.api.discord.table import Table, look_at, new_table, player_of, save, seated
from featroll.core.errors import InvalidInput
from featroll.core.model import Json

_MOST_WAITING = 40


async def scene_of(asking: Asking, table: Table) -> Json:
    """The scene with all its secrets."""
    if table.scene is None:
        raise InvalidInput("The fight has not begun.")
    scene: Json = (await asking.call("scene.show", scene={"snapshot": table.scene}))["scene"]
    return scene


async def advance(asking: Asking, table: Table, operation: str, move: int, **fields: object) -> Reply:
    """Play on, and give the channel's new card. A move has the same dice whoever sends it, and to whichever replica."""
    scene = {"snapshot": table.scene} if table.scene else None
    now = table.take(await asking.call(operation, scene=scene, seed=f"{table.seed}/{move}", **fields))
    token = asking.interaction.token if asking.interaction.caller == table.judge else table.live_token
    ending = [board.judges_file(now)._replace(token=token)] if token and not now["prompt"] else []
    return Reply(await board.card(asking, table, now), after=ending)


async def enter(asking: Asking, table: Table, found: Found, *, is_player: bool) -> Reply:
    asked, scene = asking.interaction, await scene_of(asking, table) if table.scene else None
    taken = [each["id"] for each in (scene["combatants"] if scene else table.waiting)]
    stem = f"player-{asked.caller}" if is_player else "judge"
    number = next(n for n in range(1, len(taken) + 2) if not any(f"{id}-".startswith(f"{stem}-{n}-") for id in taken))
    side = asked.text("side").lower() or ("heroes" if is_player else "villains")
    combatant = {"id": f"{stem}-{number}", "side": side, "character": found.character}
    if not is_player:
        given = {key: asked.options[key] for key in ("count", "auto", "hidden") if asked.options.get(key)}
        combatant |= {"orders": {"react": "BEST"}, **given}
    elif side != "heroes":  # whoever joins a side sees all its figures, so a player's is never one of the Judge's
        combatant["side"] = f"{side} (players)"
    if scene:
        reply = await advance(asking, table, "scene.edit", scene["move"], add=[combatant])
    elif len(taken) >= _MOST_WAITING:
        raise InvalidInput(f"A fight begins with at most {_MOST_WAITING} entries. `count` makes a gang of one.")
    else:
        table.waiting = [*table.waiting, combatant | {"name": found.name}]
        reply = Reply(await board.lobby(asking, table))
    problems = [secret(f"In reading {found.name}:", *found.problems)] if found.problems else []
    return reply._replace(after=[*reply.after, *problems])


async def _start(asking: Asking) -> Reply:
    if not has_fights(asking.game):
        raise InvalidInput("That game has no rules for a whole fight.")
    table = new_table(asking, asking.game)
    table.apart = asking.interaction.text("apart") or None
    if table.apart and (sheets := await stock_sheets(asking, table.game)):
        # A distance that cannot be read is refused now, and not when everyone has joined.
        pair = [{"id": side, "side": side, "character": {"sheet": sheets[0]}} for side in ("one", "other")]
        await asking.call("scene.start", game=table.game, combatants=pair, apart=table.apart, seed="")
    await save(asking, table)
    return Reply(await board.lobby(asking, table))


async def _join(asking: Asking) -> Reply:
    asked, known = asking.interaction, await look_at(asking)
    found = await find(asking, known.game, asked.text("character"), asked.file)
    async with seated(asking, known.id) as table:
        return await enter(asking, table, found, is_player=True)


async def _add(asking: Asking) -> Reply:
    """Discord shows the channel a command's options, so the answer is a secret, and the card comes after it."""
    asked, known = asking.interaction, await look_at(asking)
    known.check_judge(asked.caller)
    found = await find(asking, known.game, asked.text("character"), asked.file)
    async with seated(asking, known.id) as table:
        reply = await enter(asking, table, found, is_player=False)
    news = [] if asked.is_set("hidden") and not table.scene else [reply.message]
    return Reply(secret(f"{found.name} is in the fight."), after=[*news, *reply.after])


async def _orders(asking: Asking) -> Reply:
    asked = asking.interaction
    orders = {key: asked.text(key) for key in ("react", "spend") if asked.text(key)}
    if not orders:
        raise InvalidInput("Give `react` or `spend`.")
    async with seated(asking) as table:
        scene = await scene_of(asking, table) if table.scene else None
        everyone = scene["combatants"] if scene else table.waiting
        own = [each for each in everyone if (player_of(each["id"]) or table.judge) == asked.caller]
        if not own:
            raise InvalidInput("You have nobody in this fight. `/fight join` brings someone in.")
        if scene:
            changes = [{"combatant": each["id"], "orders": orders} for each in own]
            return await advance(asking, table, "scene.edit", scene["move"], changes=changes)
        for each in own:
            each["orders"] = each.get("orders", {}) | orders
        return Reply(secret("Your orders will stand when the fight begins."))


async def _show(asking: Asking) -> Reply:
    async with seated(asking) as table:
        return Reply(await current_card(asking, table))


async def current_card(asking: Asking, table: Table) -> Message:
    return await (
        board.card(asking, table, await scene_of(asking, table)) if table.scene else board.lobby(asking, table)
    )


async def give_file(asking: Asking, table: Table) -> Reply:
    table.check_judge(asking.interaction.caller)
    return Reply(secret("The fight's file follows."), after=[board.judges_file(await scene_of(asking, table))])


async def _save(asking: Asking) -> Reply:
    async with seated(asking) as table:
        return await give_file(asking, table)


async def _end(asking: Asking) -> Reply:
    async with seated(asking) as table:
        table.check_judge(asking.interaction.caller)
        return await advance(asking, table, "scene.edit", (await scene_of(asking, table))["move"], end=True)


async def _resume(asking: Asking) -> Reply:
    """As with `add`, the answer is a secret, or the channel could open the file."""
    if not (file := asking.interaction.file):
        raise InvalidInput("Attach the fight's `file`.")
    shown = await asking.call("scene.show", scene={"document": await text_of(asking, file)})
    table = new_table(asking, shown["scene"]["game"])
    card = await board.card(asking, table, table.take(shown))
    await save(asking, table)
    return Reply(secret("The fight goes on, and you are its Judge."), after=[card])


COMMANDS = {
    f"fight {command.__name__.removeprefix('_')}": command
    for command in (_start, _join, _add, _orders, _show, _save, _end, _resume)
}
