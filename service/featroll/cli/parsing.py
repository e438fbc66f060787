"""Click's commands and groups, made from flags. They parse, and give help and completion."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import click

from featroll.cli.arguments import COMMON, Flag, Given, Misuse
from featroll.core.text import nearest, quoted

_HELP = {"help_option_names": ["--help", "-h"], "max_content_width": 120}
_EARLY = "featroll.early"  # the common flags that came before the operation, in the context's `meta`


class _Option(click.Option):
    """Every flag takes many values here, so that one that is given twice can be refused."""

    def __init__(self, flag: Flag, *, negated: bool = False) -> None:
        self.flag, self.negated = flag, negated
        kind: dict[str, Any] = {"count": True}
        if flag.placeholder:
            kind = {"multiple": True, "metavar": flag.placeholder}
            if "FILE" in flag.placeholder or "CHARACTER" in flag.placeholder:
                kind["shell_complete"] = click.Path().shell_complete
        elif flag.key and not negated:
            kind = {"multiple": True, "is_flag": False, "flag_value": "true"}
        super().__init__([f"--no-{flag.name[2:]}" if negated else flag.name], hidden=negated, **kind)

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        """Descriptions are read from the source, so only when they are asked for."""
        flag = self.flag
        return None if self.hidden else (f"{flag.name} {flag.placeholder}".strip(), _text(flag.help))


def _text(words: str | Callable[[], str]) -> str:
    return words if isinstance(words, str) else words()


def _given(context: click.Context) -> Given:
    given: Given = []
    for each in context.command.params:
        if isinstance(each, _Option) and (value := context.params[str(each.name)]):
            texts = ["false" if each.negated else "true"] * value if each.count else value
            given += [(each.flag, text) for text in texts]
    return given


class Command(click.Command):
    """`run` takes the flags that were given, and gives the exit status. A flag with no dashes takes the bare words."""

    def __init__(
        self,
        name: str,
        about: str,
        flags: Sequence[Flag],
        run: Callable[[Given], int],
        example: Callable[[], str] | str = "",
    ) -> None:
        self._flags, self._run, self._example = flags, run, example
        self._bare = next((flag for flag in flags if not flag.name.startswith("-")), None)
        named = [flag for flag in flags if flag is not self._bare]
        options = [_Option(flag) for flag in named]
        options += [_Option(flag, negated=True) for flag in named if flag.key and not flag.placeholder]
        # Only two dashes start a flag, since `-2cs` is part of a line.
        settings = _HELP | {"allow_extra_args": True, "ignore_unknown_options": True}
        usage = f"[{self._bare.name}] [FLAG ...]" if self._bare else "[FLAG ...]"
        about += f"\n\n{self._bare.name}: {self._bare.help}" if self._bare else ""
        super().__init__(name, settings, params=[*options], help=about, options_metavar=usage)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        self._typed = list(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> int:
        given = [*ctx.meta.get(_EARLY, ()), *_given(ctx)]
        for flag, text in given:
            if flag not in self._flags:
                raise self._no_flag(flag.name)
            if text.startswith("--") and f"{flag.name}={text}" not in self._typed:
                raise Misuse(f"It needs a value: {flag.name} {flag.placeholder}.", flag.name)
        for word in ctx.args:
            if word.startswith("--"):
                raise self._no_flag(word.partition("=")[0])
            if self._bare is None:
                raise Misuse(f"{quoted(word)} has no flag of its own. Put quotes around a value that has spaces.")
            given.append((self._bare, word))
        for flag in self._flags:
            if not flag.repeats and sum(each is flag for each, _ in given) > 1:
                raise Misuse("It is given twice.", flag.name)
        return self._run(given)

    def _no_flag(self, name: str) -> Misuse:
        close = nearest(name, [flag.name for flag in self._flags])
        return Misuse(f"There is no flag {quoted(name)}. `--help` lists them.", suggestions=close)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if any(flag.placeholder.endswith("CHARACTER") for flag in self._flags):
            formatter.write_paragraph()
            formatter.write_text(
                "A CHARACTER is a file, - for standard input, or JSON, holding a document, a sheet or an earlier "
                "command's --json output. Of several in that output, FILE#target picks one. With --url it may be a "
                "snapshot id."
            )
        if self._example:
            formatter.write(f"\nExample:\n  {_text(self._example)}\n")  # unwrapped, so that it can be pasted


class Group(click.Group):
    """Its commands are `what`, and each is made only if it is named. Common flags may come before its name."""

    def __init__(
        self,
        name: str,
        about: str,
        what: str,
        find: Callable[[str], click.Command | None],
        listing: Callable[[], Mapping[str, str]],
        epilog: str | None = None,
    ) -> None:
        self._what, self._find, self._listing = what, find, listing
        options: Iterable[click.Parameter] = map(_Option, COMMON)
        super().__init__(
            name, params=list(options), help=about, epilog=epilog, context_settings=_HELP, options_metavar=""
        )

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._listing())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (command := self._find(cmd_name)) or ctx.resilient_parsing:
            return command
        detail = f"There is no {self._what} {quoted(cmd_name)}. `{ctx.command_path} --help` lists them."
        raise Misuse(detail, suggestions=nearest(cmd_name, self._listing()))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(self._listing().items()))

    def invoke(self, ctx: click.Context) -> Any:
        ctx.meta[_EARLY] = [*ctx.meta.get(_EARLY, ()), *_given(ctx)]
        return super().invoke(ctx)
