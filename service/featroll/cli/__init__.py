"""The `featroll` command."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence

import click

from featroll.cli.arguments import Misuse
from featroll.cli.commands import featroll
from featroll.cli.terminal import Unwritable, complain
from featroll.core.errors import FeatrollError

# What a shell reports for a program that the signal killed.
_INTERRUPTED, _PIPE_CLOSED = 130, 141
_COMPLETE = "_FEATROLL_COMPLETE"


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if arguments is None and "serve" not in words:
        # The process is short, and collecting as it starts and ends would be a fifth of its time.
        gc.disable()
        atexit.register(gc.freeze)
    try:
        try:
            return _dispatch(words)
        except FeatrollError as error:
            return complain(error, as_json="--json" in words)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED
    except Unwritable as error:
        _discard_output()
        return complain(FeatrollError(f"The output cannot be written: {error}."))


def _discard_output() -> None:
    """Else Python tries once more to flush it on the way out, and reports that."""
    if sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _dispatch(words: list[str]) -> int:
    if instruction := os.environ.get(_COMPLETE):
        from click.shell_completion import shell_complete

        return shell_complete(featroll(), {}, "featroll", _COMPLETE, instruction)
    try:
        with featroll().make_context("featroll", [*words[1:], "--help"] if words[:1] == ["help"] else words) as context:
            return int(context.command.invoke(context))
    except click.exceptions.Exit as ended:
        return ended.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.UsageError as error:
        raise Misuse(error.format_message()) from None
