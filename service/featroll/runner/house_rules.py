"""House rules: a folder of TOML files, each a named set of changes to the tables."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from featroll.core.errors import BadConfiguration, FeatrollError, InvalidInput
from featroll.core.judge import NO_HOUSE_RULES, HouseRules
from featroll.core.tables import Table
from featroll.core.text import decode, listed, nearest, quoted
from featroll.runner.registry import game_names, rulebook

FORMAT = 1


class Houses:
    """Every set in a folder, checked as it is read. A set's name is its file's, in any case."""

    def __init__(self, folder: Path | None = None) -> None:
        self.__setstate__(([(path, _text_of(path)) for path in _files(folder)] if folder else [],))

    def __getstate__(self) -> tuple[Sequence[tuple[Path, str]]]:
        """Another process gets the files as they were read, whatever has happened to them since."""
        return (self._texts,)

    def __setstate__(self, state: tuple[Sequence[tuple[Path, str]]]) -> None:
        (self._texts,) = state
        self._sets: dict[str, HouseRules] = {}
        for path, text in self._texts:
            if path.stem.casefold() in self._sets:
                raise BadConfiguration(f"{path}: another file differs from this one only by case.")
            self._sets[path.stem.casefold()] = _read(path, text)
        self.default = self._sets.get("default", NO_HOUSE_RULES)

    @property
    def names(self) -> list[str]:
        return list(self._sets)

    def named(self, name: str) -> HouseRules:
        if found := self._sets.get(name.casefold()):
            return found
        detail = f"There are no house rules called {quoted(name)}."
        raise InvalidInput(detail, "houseRules", nearest(name, self._sets))


def _files(folder: Path) -> list[Path]:
    try:
        # Dotted names are editors' and Kubernetes' own files.
        return sorted(p for p in folder.iterdir() if p.suffix.lower() == ".toml" and not p.name.startswith("."))
    except OSError as error:
        raise BadConfiguration(f"{folder}: the house-rules folder cannot be read: {error.strerror}.") from None


def _text_of(path: Path) -> str:
    try:
        return decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
    except (OSError, UnicodeError) as error:
        raise BadConfiguration(f"{path}: {error}") from None


def _read(path: Path, text: str) -> HouseRules:
    try:
        return HouseRules(path.stem, dict(_amended_tables(tomllib.loads(text))))
    except tomllib.TOMLDecodeError as error:
        raise BadConfiguration(f"{path}: {error}") from None
    except FeatrollError as error:
        hint = f" Did you mean {listed(error.suggestions)}?" if error.suggestions else ""
        raise BadConfiguration(f"{path}: {error}{hint}") from None


def _amended_tables(file: dict[str, Any]) -> Iterator[tuple[Table[Any], Mapping[str, Any]]]:
    if file.pop("format", FORMAT) != FORMAT:
        raise InvalidInput(f"This release reads format {FORMAT}.", "format")
    for game, written in file.items():
        _check_section(game, written, game_names(), "game", game)
        tables, migrate = rulebook(game).tables, rulebook(game).game.part("former_tables", "migrate")
        try:
            changed = migrate(written) if migrate and written.keys() - tables.keys() else written
        except FeatrollError as error:
            raise error.under(game) from None
        for name, rows in changed.items():
            _check_section(name, rows, tables, "table", f"{game}.{name}")
            try:
                yield tables[name], tables[name].amended(rows)
            except FeatrollError as error:
                raise error.under(f"{game}.{name}") from None


def _check_section(name: str, section: object, known: Iterable[str], what: str, key: str) -> None:
    if name not in known:
        raise InvalidInput(f"There is no {what} {quoted(name)}.", key, nearest(name, known))
    if not isinstance(section, dict):
        raise InvalidInput("This should be a section, such as [nth.movement].", key)
