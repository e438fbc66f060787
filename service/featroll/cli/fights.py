"""Scenes and simulations, laid out for a person."""

import sys
from collections.abc import Iterator
from time import monotonic

from featroll.cli.terminal import BOLD, COLORS, paint, plain
from featroll.core.model import Json

_BAR = 30
_SECONDS_BETWEEN_REPORTS = 0.25


def event_lines(events: list[Json]) -> Iterator[str]:
    for event in events:
        color = COLORS.get(event["color"])
        yield f"  {paint(' ', color) if color else ' '} {plain(event['detail'])}"


def combatant_lines(scene: Json) -> Iterator[str]:
    room = max((len(each["name"]) for each in scene["combatants"]), default=0)
    for side in dict.fromkeys(each["side"] for each in scene["combatants"]):
        yield paint(plain(side), BOLD)
        for each in (each for each in scene["combatants"] if each["side"] == side):
            notes = [_points(each), *(state["label"] for state in each["states"])]
            yield plain(f"  {each['name']:{room}}  {'; '.join(notes)}")


def _points(combatant: Json) -> str:
    if combatant["meters"] is None:  # a view keeps another side's figures back
        return str(combatant["health"]).replace("_", " ").lower()
    return ", ".join(
        f"{m['name']} {m['current']}" + (f"/{m['full']}" if m["full"] else "") for m in combatant["meters"]
    )


def option_lines(scene: Json, *, numbered: bool) -> Iterator[str]:
    prompt, names = scene["prompt"], {each["id"]: each["name"] for each in scene["combatants"]}
    yield paint(plain(prompt["question"]), BOLD)
    for number, option in enumerate(prompt["options"], 1):
        chance = "" if option["chance"] is None else f" ({option['chance']:.0%})"
        yield plain(f"  {f'{number:>2}.' if numbered else option['id']}  {option['label']}{chance}")
        others = [
            f"{f'{number}.{n}' if numbered else each['id']} for {names[each['target']]}"
            for n, each in enumerate(option["alike"], 1)
        ]
        if others:
            yield plain(f"         or {', '.join(others)}")


def scene_lines(scene: Json, events: list[Json]) -> Iterator[str]:
    """A scene, or one side's view of it."""
    if events:
        yield from (*event_lines(events), "")
    yield from combatant_lines(scene)
    if scene["prompt"]:
        yield from ("", *option_lines(scene, numbered=False))


def chart_lines(result: Json) -> Iterator[str]:
    """A bar for each side's chance of winning, and how each combatant fared."""
    rows = [(each["side"], each["chance"], f"({each['low']:.1%} to {each['high']:.1%})") for each in result["sides"]]
    rows += [("no winner", result["draws"] / result["fights"], "")] if result["draws"] else []
    room = max(len(name) for name in [*(row[0] for row in rows), *(each["id"] for each in result["combatants"])])
    for name, chance, interval in rows:
        yield plain(f"  {name:{room}}  {'#' * round(chance * _BAR):.<{_BAR}}  {chance:6.1%}  {interval}")
    yield ""
    for each in result["combatants"]:
        yield plain(f"  {each['id']:{room}}  standing {each['standing']:6.1%}  died {each['died']:6.1%}")
    yield from (
        "",
        plain(f"  A fight lasts {result['meanRounds']:.1f} rounds on average. The seed is {result['seed']}."),
        *(plain(f"  {sentence}") for sentence in result["assumptions"]),
    )


class Progress:
    """A line on a terminal's standard error that counts the fights, and is wiped at the end."""

    def __init__(self) -> None:
        self._due = monotonic() + _SECONDS_BETWEEN_REPORTS
        self._shown = ""

    def __call__(self, done: int, total: int) -> None:
        if monotonic() >= self._due and sys.stderr and sys.stderr.isatty():
            self._due = monotonic() + _SECONDS_BETWEEN_REPORTS
            self._shown = f"Played {done:,} of {total:,} fights"
            print("\r" + self._shown, end="", file=sys.stderr, flush=True)

    def wipe(self) -> None:
        if self._shown:
            print("\r" + " " * len(self._shown) + "\r", end="", file=sys.stderr, flush=True)
