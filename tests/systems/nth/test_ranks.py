import pytest

from tests.support.calls import refusal
from tests.systems.nth.book import ABBREVIATIONS, LOWS, NUMBERS, RANKS, nth


def read(text, **more):
    return nth("rank", rank=text, **more)["rank"]


@pytest.mark.parametrize("index", range(44), ids=RANKS)
def test_every_rank_in_its_spellings(index):
    name, short, number = RANKS[index], ABBREVIATIONS[index], NUMBERS[index]
    text = name if number is None else f"{name} ({number})"
    spellings = [name, name.upper(), f"  {name.lower()} ", short, short.lower(), name.replace(" ", "-"), text]
    if number is not None:
        spellings += [number, str(number), f"{number:,}", f"{short}[{number}]", f"{short.upper()} ({number})"]
    if name.startswith("Class"):
        spellings += [f"CL{number}", f"Class {number:,}"]
    for spelling in spellings:
        assert read(spelling) == {"name": name, "abbreviation": short, "number": number, "index": index, "text": text}


@pytest.mark.parametrize("index", range(43), ids=RANKS[:43])
def test_both_ends_of_every_range_keep_their_own_number(index):
    for number in (LOWS[index], [*LOWS, 1_000_001][index + 1] - 1):
        rank = read(number)
        assert (rank["name"], rank["number"]) == (RANKS[index], number)
        assert read(rank["text"]) == rank


def test_every_shift_of_every_rank():
    for index, name in enumerate(RANKS):
        for shift in (-50, -3, -1, 1, 3, 50):
            landed = index if index > 33 else min(max(index + shift, 0), 33)
            rank = read(name, shift=shift)
            assert (rank["name"], rank["number"]) == (RANKS[landed], NUMBERS[landed])


@pytest.mark.parametrize(
    ("rank", "shift", "text"),
    [("Ex (36)", 1, "Remarkable (40)"), ("Ex (36)", 0, "Excellent (36)"), (700, 2, "Shift BB (700)")],
)
def test_only_a_rank_that_moves_takes_the_standard_number(rank, shift, text):
    assert read(rank, shift=shift)["text"] == text


def test_a_name_and_number_that_disagree_name_both_ranks():
    detail = refusal("nth.rank", rank="Ex (38)").detail
    assert "Excellent" in detail
    assert "Remarkable" in detail


@pytest.mark.parametrize(("typed", "meant"), [("Amazzing", "Amazing"), ("remarkble", "Remarkable"), ("Unc", "Uncanny")])
def test_a_near_miss_gets_a_suggestion(typed, meant):
    assert refusal("nth.rank", rank=typed).suggestions[0] == meant


@pytest.mark.parametrize("rank", ["", "-5", 1_000_001, "3.5", "Beyond (5)", "Shift", True])
def test_what_is_no_rank_is_refused(rank):
    error = refusal("nth.rank", rank=rank)
    assert (error.code, error.field) == ("INVALID_INPUT", "rank")


def test_listing_and_searching():
    def names(**fields):
        return [rank["name"] for rank in nth("ranks", **fields)["ranks"]]

    assert names() == RANKS
    assert names(search="shift") == RANKS[29:34]
    assert names(search="in", limit=2) == ["Incredible", "Stunning"]
    assert names(search="36") == ["Excellent"]
