"""`/roll`, its buttons, and `/hero`."""

import orjson

from featroll.api.discord.asking import Asking
from featroll.api.discord.buttons import Roll, custom_id, pressed
from featroll.api.discord.command import has_new_heroes
from featroll.api.discord.messages import (
    COLORS,
    LONGEST_CONTENT,
    LONGEST_DESCRIPTION,
    LONGEST_EMBEDS,
    MOST_CHOICES,
    Message,
    Reply,
    button,
    button_rows,
    cut,
    escaped,
    file_called,
    latest,
    pages,
    size,
)
from featroll.chat.listing import sheet_in_words
from featroll.core.errors import InvalidInput
from featroll.core.model import Json
from featroll.runner.registry import is_game

_USUAL_FOR_HEROES = "faserip"
_LONGEST_TITLE = 256
_LONGEST_CARD = 3600  # with a full title and footer, it is within what embeds may have in all


async def suggest(asking: Asking) -> list[str]:
    found = await asking.call(
        "chat.suggest", game=asking.game, text=asking.interaction.text("text"), limit=MOST_CHOICES
    )
    return [each["text"] for each in found["suggestions"]]


async def roll(asking: Asking) -> Reply:
    asked = asking.interaction
    return await _play(asking, Roll(asked.caller, asked.is_set("secret"), asking.game, asked.text("text")))


async def press(asking: Asking) -> Reply:
    """The new card takes the old one's place, and so takes its buttons away. What the old one said stays above it."""
    asked = asking.interaction
    line = pressed(asked.pressed, asked.footer)
    if not line.user or line.user != asked.caller:
        raise InvalidInput("This button is for whoever made the roll.")
    if not asked.message or not asked.message.has(asked.pressed):
        raise InvalidInput("This button has been used. Type the roll again.")
    reply = await _play(asking, line)
    outcomes = [embed.description.partition("\n")[0] for embed in asked.message.embeds[:1]]
    earlier = latest([*asked.message.content.splitlines(), *outcomes], LONGEST_CONTENT)
    return reply._replace(message=reply.message._replace(content=earlier), replaces=True)


async def _play(asking: Asking, line: Roll) -> Reply:
    played = await asking.call("chat.roll", game=line.game, text=line.text, seed=asking.interaction.seed)
    if played["operation"] is None:
        return _help(played["card"])
    made = [_as_file(each["document"], is_secret=line.secret) for each in played["characters"] if each["index"] is None]
    return Reply(_card(played["card"], line), after=made)


def _card(card: Json, line: Roll) -> Message:
    footer: list[str] = []
    buttons, lines = [], [f"**{escaped(card['outcome'])}**"]
    for number, each in enumerate(card["buttons"]):
        if name := custom_id(number, line._replace(text=each["text"]), footer):
            buttons.append(button(each["label"], name))
        else:
            lines.append(escaped(f"The line is too long for the button: {each['label']}."))
    embed = _embed(card["title"], [*lines, *map(escaped, card["lines"])])
    if card["color"] in COLORS:
        embed["color"] = COLORS[card["color"]]
    if footer:  # Discord reads no markup there
        embed["footer"] = {"text": "\n".join(footer)}
    return Message(embeds=[embed], rows=button_rows(buttons), is_secret=line.secret)


def _embed(title: str, lines: list[str]) -> Json:
    return {"title": cut(escaped(title), _LONGEST_TITLE), "description": cut("\n".join(lines), _LONGEST_CARD)}


def _help(card: Json) -> Reply:
    """All of it, for the caller alone: two embeds to a message, in as many messages as it takes."""
    title = cut(escaped(card["title"]), _LONGEST_TITLE)
    lines = [f"**{escaped(card['outcome'])}**", *map(escaped, card["lines"])]
    first, *others = (
        [{"description": text} for text in pages(page.split("\n"), LONGEST_DESCRIPTION)]
        for page in pages(lines, LONGEST_EMBEDS - size(title))
    )
    first[0]["title"] = title
    return Reply(Message(embeds=first, is_secret=True), after=[Message(embeds=each, is_secret=True) for each in others])


async def hero(asking: Asking) -> Reply:
    asked = asking.interaction
    game = asking.game if asked.text("game") or has_new_heroes(asking.game) else _USUAL_FOR_HEROES
    if not (is_game(game) and has_new_heroes(game)):
        raise InvalidInput("That game has no rules for rolling up a character.")
    origin = asked.text("origin") or None
    made = await asking.call(f"{game}.createCharacter", name=asked.text("name"), origin=origin, seed=asked.seed)
    document, is_secret = made["character"]["document"], asked.is_set("secret")
    sheet = orjson.loads(document)["sheet"]
    lines = [*sheet_in_words(sheet), *made.get("warnings", ()), "", *made["steps"]]
    card = _embed(sheet["name"], [f"**{escaped(made['summary'])}**", *map(escaped, lines)])
    return Reply(Message(embeds=[card], is_secret=is_secret), after=[_as_file(document, is_secret=is_secret)])


def _as_file(document: str, *, is_secret: bool) -> Message:
    file = file_called(orjson.loads(document)["sheet"]["name"], document)
    return Message("Keep this file. `/fight join` takes it.", is_secret=is_secret, file=file)
