import pytest

from tests.support.calls import refusal
from tests.systems.nth.book import NUMBERS, RANKS, hero, nth


def geometric(low, high, count):
    """The steps between two printed rows, to two significant figures."""
    return [float(f"{low * (high / low) ** (step / (count + 1)):.2g}") for step in range(1, count + 1)]


AREAS = [
    *(0.5, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14),
    *(*geometric(14, 60, 6), 60, *geometric(60, 150, 2)),
    *(150, 200, 400, 800, 1200, 1600, 2000, 4000, *geometric(4000, 50_000, 5)),
    *(50_000, 100_000, 150_000, 200_000, 500_000, 10**6, 10**7, 5 * 10**7, 10**8, 178_830_000),
]
LOST = {*range(12, 21), *range(29, 34)}


@pytest.mark.parametrize("index", range(44), ids=RANKS)
def test_every_speed(index):
    areas = AREAS[index]
    for mode, share in (("GROUND", 1), ("FLIGHT", 1), ("SWIM", 1), ("SWIM_UNAIDED", 0.5)):
        speed = nth("movement", rank=RANKS[index], mode=mode)
        assert (speed["areasPerPage"], speed["yardsPerPage"]) == (areas * share, areas * share * 11)
        assert speed["mph"] == areas * share * 3.75
        assert speed["metersPerPage"] == pytest.approx(areas * share * 10.0584)
        assert speed["kph"] == pytest.approx(speed["mph"] * 1.609344)
        assert (speed["pagesToTopSpeed"], speed["caveats"]) == (None, ["movement"] * (index in LOST))


@pytest.mark.parametrize(("endurance", "gain"), [("Useless", 0.5), ("Typical", 4), ("Excellent", 7), ("Amazing", 12)])
def test_acceleration_against_a_page_by_page_count(endurance, gain):
    for index in range(23):
        speed = pages = 0
        while speed < AREAS[index]:
            speed, pages = speed + gain, pages + 1
        result = nth("movement", rank=RANKS[index], endurance=endurance)
        assert (result["acceleration"], result["pagesToTopSpeed"]) == (gain, pages)


def test_a_character_runs_by_might_and_flies_by_a_power():
    flier = hero(powers=[{"name": "Flight", "rank": "Incredible"}])
    assert nth("movement", character=flier)["areasPerPage"] == 5
    assert nth("movement", character=flier, mode="FLIGHT", ability="flight")["pagesToTopSpeed"] == 3
    assert refusal("nth.movement", character=flier, mode="FLIGHT").field == "ability"
    assert refusal("nth.movement", character=flier, endurance="Poor").field == "endurance"


def test_throwing_every_weight():
    for name, number in zip(RANKS[:43], NUMBERS, strict=False):
        thrown = nth("throw", might="Uncanny (77)", weightRank=name)
        areas = max(77 - number, 0)
        assert (thrown["areas"], thrown["yards"], thrown["dropped"]) == (areas, areas * 11, not areas)


def test_a_weight_counts_at_its_standard_number():
    assert nth("throw", character=hero(might=50), weightRank="Good (27)")["areas"] == 25


def test_beyond():
    thrown = nth("throw", might="Beyond", weight="4 tons")
    assert (thrown["areas"], thrown["yards"], thrown["meters"], thrown["dropped"]) == (None, None, None, False)
    assert refusal("nth.throw", might="Beyond", weightRank="Beyond").code == "RULE_VIOLATION"
