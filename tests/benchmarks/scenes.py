"""What a scene's decision costs as the fight grows, and how fast fights are simulated, in CPU time.

python -m tests.benchmarks.scenes
"""

from statistics import median
from time import process_time

from pydantic_core import to_json

from featroll.core.limits import Limits
from featroll.runner.local import LocalRunner
from featroll.runner.registry import find_operation
from tests.benchmarks.measuring import hardware
from tests.scenes.playing import CASTS, two_sides

SIZES, MAPPED_SIZES, DECISIONS = (8,), (8, 10, 100), 200
THINGS = [{"id": f"car{n}", "weight": "2 tons", "material": "steel", "at": {"x": 5 * n, "y": 4}} for n in range(5)]
RUNNER = LocalRunner(None, Limits())


def timed(operation, **fields):
    """The result, and the seconds from its input to its JSON."""
    started = process_time()
    result = RUNNER.run(find_operation(operation), fields)
    to_json(result)
    return result, process_time() - started


def decision_ms(game, size, **ground):
    """The median over the suggested options of whole fights, with every combatant played and the document sent."""
    cast, times, scene = two_sides(game, (CASTS[game] * 13)[:size]), [], None
    while len(times) < DECISIONS:
        if not (scene and scene.prompt):
            scene = timed("scene.start", combatants=cast, seed=str(len(times)), **ground)[0].scene
        option = scene.prompt.options[0].id
        result, seconds = timed("scene.act", scene={"document": scene.document}, option=option, seed=str(len(times)))
        scene = result.scene
        times.append(seconds)
    return median(times) * 1000


def duels(game):
    """Seconds for 1,000 duels of a plain fighter against a twin, and their rounds a second: the median of five."""
    cast = two_sides(game, [CASTS[game][0]] * 2)
    runs = [timed("scene.simulate", combatants=cast, seed=str(run)) for run in range(5)]
    rates = [result.fights * result.mean_rounds / seconds for result, seconds in runs]
    return median(seconds for _, seconds in runs), median(rates)


if __name__ == "__main__":
    print(f"{hardware()}.\n")
    heads = [*(f"ms with {size}" for size in SIZES), *(f"{size} on a map" for size in MAPPED_SIZES)]
    print(f"| game | {' | '.join(heads)} | 1,000 duels | rounds a second |")
    print("| --- " * (len(heads) + 3) + "|")
    for game in CASTS:
        times = [decision_ms(game, size) for size in SIZES]
        times += [decision_ms(game, size, apart="20 m", things=THINGS) for size in MAPPED_SIZES]
        decisions = " | ".join(f"{each:.1f}" for each in times)
        seconds, rate = duels(game)
        print(f"| {game} | {decisions} | {seconds:.2f} s | {rate:,.0f} |")
