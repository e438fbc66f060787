"""The tree of commands. Each imports only what it needs, since start-up is most of a roll's time."""

import os
from functools import partial

import click

from featroll.cli.arguments import SERVE, Given, settings_in
from featroll.cli.parsing import Command, Group
from featroll.version import __version__

_OTHERS = {
    "roll": "Play a line as players type it, such as `amazing vs good +1cs`, and show its card.",
    "serve": "Serve GraphQL, REST and the web console. Every other setting is a FEATROLL_* variable.",
    "discord": "Install /roll, /fight and /hero in a Discord application.",
}
_PLAY = "Play a fight to its end in the terminal, from character files."
_MORE = """\
`featroll GAME --help` lists a game's operations, and `featroll GAME OPERATION --help` its flags, with an example.

FEATROLL_HOUSE_RULES is a folder of house rules, for when the rules run here. NO_COLOR and FORCE_COLOR
turn color off and on.

Example: featroll nth throw --might Uncanny --weight '4 tons'"""


def featroll() -> click.Command:
    about = "Resolves the rules of superhero tabletop games, here or on a server."
    root = Group("featroll", about, "game", _first_word, _first_words, _MORE)
    return click.version_option(__version__, message="featroll %(version)s")(root)


def _first_words() -> dict[str, str]:
    from featroll.runner.registry import topic, topic_names

    return {name: f"{topic(name).title}." for name in topic_names()} | _OTHERS


def _first_word(name: str) -> click.Command | None:
    if name == "serve":
        return Command(name, _OTHERS[name], SERVE, _serve)
    if name == "roll":
        from featroll.cli import roll

        return Command(name, f"{_OTHERS[name]}\n\n{roll.HOW}", roll.FLAGS, roll.roll, roll.EXAMPLE)
    if name == "discord":
        from featroll.cli import discord

        register = Command(
            "register", f"{_OTHERS[name]}\n\n{discord.HOW}", discord.FLAGS, discord.register, discord.EXAMPLE
        )
        return Group(
            name, _OTHERS[name], "discord command", {"register": register}.get, lambda: {"register": _OTHERS[name]}
        )
    from featroll.runner.registry import is_topic, topic

    if not is_topic(name):
        return None
    return Group(
        name, f"{topic(name).title}.", f"{name} operation", partial(_operation, name), partial(_operations, name)
    )


def _operations(topic: str) -> dict[str, str]:
    from featroll.cli.flags import with_flags
    from featroll.runner.registry import contents

    operations = contents(topic).operations.values()
    firsts = {each.slug: with_flags(each, each.description.partition("\n")[0]) for each in operations}
    return firsts | ({"play": _PLAY} if topic == "scene" else {})


def _operation(topic: str, slug: str) -> click.Command | None:
    from featroll.cli.command import run
    from featroll.cli.flags import example_command, flags_of, with_flags
    from featroll.runner.registry import operation_at

    if (topic, slug) == ("scene", "play"):
        from featroll.cli import play

        return Command(slug, f"{_PLAY}\n\n{play.HOW}", play.flags(), play.play, play.EXAMPLE)
    if (operation := operation_at(topic, slug)) is None:
        return None
    about = with_flags(operation, operation.description)
    return Command(slug, about, flags_of(operation), partial(run, operation), partial(example_command, operation))


def _serve(given: Given) -> int:
    for name, value in settings_in(given).items():
        os.environ[f"FEATROLL_{name.removeprefix('--').upper()}"] = value
    from featroll.api.server import serve

    serve()
    return 0
