import asyncio

import pytest

import featroll


def test_the_public_surface_is_just_this():
    assert featroll.__all__ == ["FeatrollError", "Rules", "__version__"]
    assert [name for name in vars(featroll.Rules) if not name.startswith("_")] == ["call"]


def test_results_feed_the_next_call():
    nth = featroll.Rules().nth
    hero = nth.save_character(sheet={"name": "Kestrel", "resources": "Incredible"}).character
    cost = nth.price(blocks=20, abilities=3, mass_produced=True).cost
    bought = nth.purchase(character=hero, cost=cost, rolls=(50,))
    assert (bought.resources.text, bought.character.sheet.base.resources.name) == ("Great (30)", "Incredible")


def test_it_works_inside_a_running_event_loop():
    async def as_a_bot_would():
        return featroll.Rules().nth.feat(rank="Good", rolls=[100]).color

    assert asyncio.run(as_a_bot_would()) == "RED"


def test_a_refusal_names_its_field():
    with pytest.raises(featroll.FeatrollError) as raised:
        featroll.Rules().nth.feat(rank="Amazzing")
    assert (raised.value.code, raised.value.field, raised.value.suggestions) == ("INVALID_INPUT", "rank", ["Amazing"])


def test_unknown_names_are_attribute_errors():
    assert not hasattr(featroll.Rules(), "chess")
    assert not hasattr(featroll.Rules().nth, "castle")
