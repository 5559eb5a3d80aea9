import pytest
from helpers import A, I, S, game_of, small_rules
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from rpg_tui import api
from rpg_tui.coach.grading import Grade, grade
from rpg_tui.coach.ranking import rank_line
from rpg_tui.coach.reasons import why_advice, why_move
from rpg_tui.coach.review import review
from rpg_tui.game.rules import CLASSIC, Rules, State


def test_the_known_game():
    game = review(CLASSIC, game_of("aasii").moves)
    assert [graded.verdict.lost for graded in game.moves] == approx([0, 0, 11.8, 18, 0])
    assert (game.luck, game.best_decisions) == (approx(17.432), 3)
    assert (
        game.ledger_line()
        == "Best play expects 79.4, your choices cost 29.8, the dice gave 17.4, you got 67."
    )


@given(small_rules(), st.integers(0, 1000))
def test_skill_and_luck_add_up(rules, seed):
    game = review(rules, api.load("random", rules).play(seed).moves)
    expected, lost, luck = game.ledger()
    assert game.expected - game.lost + game.luck == approx(game.result, abs=1e-4)
    assert expected - lost + luck == approx(game.result, abs=1e-4)
    assert all(why_move(rules, move.before, move.action).endswith(".") for move, _, _ in game.moves)


@pytest.mark.parametrize(
    ("state", "action", "expected"),
    [
        ((3, 6, 60), I, Grade.BEST),
        ((3, 6, 60), S, Grade.BEST),
        ((2, 9, 30), S, Grade.GOOD),
        ((1, 12, 0), S, Grade.INACCURACY),
        ((3, 9, 30), S, Grade.MISTAKE),
        ((5, 8, 30), I, Grade.BLUNDER),  # loses exactly 15
    ],
)
def test_grades(state, action, expected):
    assert grade(CLASSIC, State(*state), action).grade == expected


def test_grades_scale_with_the_optimum():
    verdict = grade(Rules(gold_per_damage=1000), State(1, 12, 0), S)
    assert (verdict.lost > 200, verdict.grade) == (True, Grade.INACCURACY)


def test_a_position_without_a_choice_does_not_count():
    game = review(CLASSIC, game_of("aasii", seed=4821).moves)  # reaches round 5 with 1 health
    assert (len(game.moves), len(game.decisions)) == (5, 4)


@pytest.mark.parametrize(
    ("agent", "state", "sentence"),
    [
        ("q", (3, 9, 30), "No roll can kill you, and adventuring is worth 11.8 more than saving."),
        ("exact", (3, 6, 60), "Investing and saving tie, each worth 35.0 more than adventuring."),
        ("textbook", (1, 12, 0), "The agent is wrong here: saving is worth 2.3 less than adventuring."),
        ("random", (1, 12, 0), "The agent has never been here, so it guesses; adventuring is best."),
    ],
)
def test_reasons(agent, state, sentence):
    assert why_advice(api.load(agent), State(*state)) == sentence


def test_a_risky_move_is_explained_by_its_risk():
    assert (
        why_move(CLASSIC, State(3, 4, 80), A)
        == "Adventuring kills you 40% of the time; saving is worth 62.0 more."
    )


def test_a_move_that_earns_most_is_not_said_to_earn_too_little():
    assert why_move(CLASSIC, State(2, 7, 50), A).startswith("Adventuring spends health that you need later;")


def test_ranking():
    assert rank_line(CLASSIC, 0) == "Best play ends with 0 in 4% of its games."
    assert rank_line(CLASSIC, 10) == "Beats 4% of best-play games."
    assert rank_line(CLASSIC, 130) == "Beats 100% of best-play games."
    assert rank_line(Rules(target=100), 90) == "Best play reaches the target in 31.2% of games."
