from datetime import date, timedelta

import pytest
from helpers import ROAD, A, I, S
from pytest import approx

from rpg_tui.api import CLASSIC, InputError, road
from rpg_tui.exact.agent import chances_of
from rpg_tui.exact.rules_of_thumb import cautious, grabbing, is_worth_playing
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game.places import PLACES
from rpg_tui.game.roads import campaign
from rpg_tui.game.rules import State
from rpg_tui.game.survival import doom


def places(rules):
    return " ".join(rules.terms(round_ + 1).place for round_ in range(rules.rounds))


def chance_of(rules, round_, action):
    """That best play makes this move in this round."""
    exact, rows = solve(rules), solve(rules).graph.rounds[round_ - 1]
    return (Score(exact).reach[rows] @ chances_of(exact.q[rows]))[action]


def test_the_rules_of_thumb():
    assert [Score(thumb(CLASSIC)).value for thumb in (cautious, grabbing)] == approx([78.24, 78.24])
    assert [Score(thumb(ROAD)).value for thumb in (cautious, grabbing)] == approx([123.22, 173.28])
    assert (is_worth_playing(ROAD), is_worth_playing(CLASSIC)) == (True, False)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (0, "Mine Forest Spring Volcano Swamp"),
        (7, "Harbour Volcano Tower Meadow Market"),
        (20270102, "Harbour Meadow Inn Desert Volcano"),
    ],
)
def test_a_number_is_the_same_road_everywhere(number, expected):
    assert places(road(number)) == expected
    assert road(f" 00{number} ") == road(number)


def test_numbered_roads_are_worth_playing_and_varied():
    month = [road(f"{date(2026, 12, 15) + timedelta(days):%Y%m%d}") for days in range(31)]
    assert len(set(month)) == 31
    for rules in month:
        best = Score(solve(rules))
        assert best.death_rate <= 1 / 3 + 1e-9
        assert max(Score(thumb(rules)).value for thumb in (cautious, grabbing)) <= 0.85 * best.value + 1e-9
    openings = [solve(rules).best(rules.start) for rules in month]
    assert min(openings.count((A,)), openings.count((S,))) >= 8
    assert set(" ".join(map(places, month)).split()) == set(PLACES)


@pytest.mark.parametrize("name", ["nowhere", "-1", "1.5", "", "9" * 5000])
def test_a_road_that_does_not_exist_is_refused(name):
    with pytest.raises(InputError, match=r"No road is named|limit of 18 digits"):
        road(name)


def test_the_campaign_grows_longer_and_is_worth_playing():
    roads = [each.rules for each in campaign()]
    assert (len(roads), road("The Ransom")) == (12, roads[7])
    assert [rules.rounds for rules in roads] == sorted(rules.rounds for rules in roads)
    assert all(map(is_worth_playing, roads[2:]))


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("market-day", {1: A, 4: I}),
        ("dragon-gate", {2: S, 3: A}),
        ("small-change", {1: S, 2: S, 4: A}),
        ("leap-of-faith", {4: A}),
        ("healing-waters", {1: A, 3: S}),
        ("trade-winds", {1: A, 2: I, 4: I}),
        ("wizard-tower", {6: S, 7: I}),
    ],
)
def test_best_play_does_what_a_lesson_says(name, moves):
    assert min(chance_of(road(name), round_, action) for round_, action in moves.items()) > 0.9


def test_the_other_lessons_are_true():
    first, desert, leap, gamble = map(
        road, ("first-steps", "desert-crossing", "leap-of-faith", "double-or-nothing")
    )
    assert Score(cautious(first)).value == approx(Score(solve(first)).value)
    assert (Score(solve(desert)).death_rate, Score(cautious(desert)).value < 50) == (0, True)
    assert doom(leap, State(4, 9, 0), A) == 0.2 and solve(leap).graph.health_and_gold(4)[0].max() == 9
    assert Score(solve(gamble)).death_rate > 0.1
    assert min(chance_of(road("the-long-road"), 6, action) for action in (A, I, S)) > 0.1


def test_the_idea_of_a_road_is_the_first_sentence_of_its_lesson():
    assert [road.idea for road in campaign()[:2]] == ["Health buys gold", "Invest once your purse is full"]
