import re

import pytest
from helpers import A, I, S, game_of, small_rules
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from rpg_tui import api
from rpg_tui.coach.faults import Fault, fault_of
from rpg_tui.coach.grading import Grade, grade
from rpg_tui.coach.luck import why_luck
from rpg_tui.coach.reasons import why_advice, why_move
from rpg_tui.coach.review import review
from rpg_tui.game.roads import road_rules
from rpg_tui.game.rules import CLASSIC, Rules, State


def test_the_known_game():
    game = review(CLASSIC, game_of("aasii").moves)
    assert [graded.verdict.lost for graded in game.moves] == approx([0, 0, 11.8, 18, 0])
    assert (game.luck, game.accuracy) == (approx(17.432), "3 of 5 decisions best")
    assert (
        game.ledger_line()
        == "Best play expects 79.4, your choices cost 29.8, the dice gave 17.4, you got 67."
    )


@given(small_rules(), st.integers(0, 1000))
def test_skill_and_luck_add_up(rules, seed):
    game = review(rules, api.load("random", rules).play(seed).moves)
    verb, luck = re.search(r"dice (gave|took) ([\d,]+\.\d)", game.ledger_line()).groups()
    luck = float(luck.replace(",", "")) * (1 if verb == "gave" else -1)
    assert game.expected - game.lost + game.luck == approx(game.result, abs=1e-4)
    assert luck == approx(game.luck, abs=0.101)  # on screen it takes up the rounding of the other two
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
        ("q", (3, 9, 30), "Adventure for 10–50 gold, and plan to invest, then save."),
        (
            "exact",
            (3, 6, 60),
            "Invest, then save twice, for a sure 90 gold. Adventuring is fatal",
        ),
        ("exact", (4, 6, 40), "The risk pays: a roll of 5 is fatal, but after 1–4 you expect 78.8."),
        ("textbook", (1, 12, 0), "The AI is wrong here: saving costs 2.3 expected gold. Better to adventure"),
        ("random", (1, 12, 0), "The AI has never been here, so it guesses."),
    ],
)
def test_reasons(agent, state, sentence):
    assert sentence in why_advice(api.load(agent), State(*state))


def test_a_mistake_is_explained_by_both_plans_and_the_step_between_them():
    assert why_move(CLASSIC, State(3, 5, 70), I) == (
        "Investing leaves at most 2 health, and you need 3 to get home. "
        "Best play is worth 70.0: save 3 times, for a sure 70 gold."
    )
    assert why_move(api.road(101), State(2, 11, 0), S) == (
        "Best play is worth 145.8: adventure for 10–50 gold, and plan to adventure at the Mine with 7–10 "
        "health, then invest twice. Saving is worth only 140.3 expected gold: save, adventure at the Mine "
        "with 10 health, and plan to invest twice."
    )
    assert why_move(api.road(101), State(4, 5, 90), S).startswith(
        "Investing pays 45 gold more than saving, which later investing multiplies by 1.5. "
    )
    rules = road_rules(["Inn", "Meadow", "Swamp", "Cave", "Harbour"], 160)
    assert why_move(rules, State(3, 9, 30), S) == (
        "Save, then adventure at the Cave with 8 health and 30 gold, where a roll of 4–6 wins. "
        "Health buys 20 gold a point at the Cave, but 5 here."
    )
    assert why_move(rules, State(4, 8, 30), I).startswith(
        "Adventuring aims for 2 health and 107 gold at the Harbour, enough to win: invest. Best play is "
    )


def test_why_the_least_gold_is_the_luckiest_opening_roll():
    assert why_luck(CLASSIC, CLASSIC.start, 1) == (
        "A roll of 1 was worth 91.3, and the average roll 79.4. "
        "The health that it spared was worth more than the gold that it missed."
    )


@pytest.mark.parametrize(
    ("rules", "state", "action", "fault"),
    [
        (CLASSIC, (3, 5, 70), I, Fault.DEAD_END),
        (CLASSIC, (3, 5, 70), A, Fault.RASH),
        (CLASSIC, (4, 6, 40), S, Fault.TIMID),
        (CLASSIC, (1, 12, 0), I, Fault.SMALL_PURSE),
        (CLASSIC, (3, 9, 30), S, Fault.IDLE),
        (api.road(101), (1, 12, 0), A, Fault.SPENDTHRIFT),
        (api.road(101), (4, 5, 90), A, Fault.SMALL_FIGHT),
    ],
)
def test_a_mistake_is_put_down_to_a_habit(rules, state, action, fault):
    assert fault_of(rules, State(*state), action) == fault
