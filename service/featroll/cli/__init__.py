"""The `featroll` command."""

import argparse
import sys
from collections.abc import Sequence

from featroll.core.errors import BadConfiguration
from featroll.version import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("featroll", description="Resolves the rules of superhero tabletop games.")
    parser.add_argument("--version", action="version", version=f"featroll {__version__}")
    commands = parser.add_subparsers(required=True)
    commands.add_parser("serve", help="serve GraphQL and REST, as the FEATROLL_* variables say")
    parser.parse_args(arguments)
    from featroll.api.server import serve

    try:
        serve()
    except BadConfiguration as error:
        print(f"featroll: {error}", file=sys.stderr)
        return 2
    return 0
