from datetime import timedelta

from helpers import NOON, ROAD, A, I, S, game_of

from rpg_tui.coach.grading import grade
from rpg_tui.coach.practice import Practice, Problem, deal
from rpg_tui.exact.solver import solve
from rpg_tui.exact.surprises import is_close_call, is_surprise
from rpg_tui.game.roads import is_dated_order
from rpg_tui.game.rules import ACTIONS, CLASSIC, Rules, State
from rpg_tui.game.rules_file import format_rules
from rpg_tui.storage.record import Practised, Record, Turn, moves_text

TOMORROW = NOON + timedelta(hours=13)
MISTAKE = (CLASSIC, State(4, 8, 30))  # the costlier of the two in "aasii"


def record(letters, rules=CLASSIC, agent=None, finished=NOON):
    game = game_of(letters, rules=rules)
    moves = moves_text(game, [Turn(agent, ())] * len(game.moves))
    return Record("", finished, format_rules(rules), game.seed, moves, "q", False, given_up=not game.is_over)


def repeats(records=(), cards=(), now=TOMORROW):
    deck = list(deal(CLASSIC, records, cards, 1, now))
    assert len({problem[:2] for problem in deck}) == 10
    return [problem[:2] for problem in deck if problem.note != "A fresh position."]


def test_the_costliest_mistakes_from_all_roads_come_first():
    deck = repeats([record("aasii"), record("iiiii", ROAD)])
    assert deck[0][0] == ROAD
    assert [state for rules, state in deck if rules == CLASSIC] == [State(4, 8, 30), State(3, 9, 30)]


def test_a_mistake_waits_for_a_later_day():
    missed = Practised(ROAD, ROAD.start, 0, NOON)
    assert repeats([record("aasii")], [missed], NOON + timedelta(hours=11)) == []
    assert repeats([record("aasii")], [missed])[:2] == [missed[:2], MISTAKE]


def test_only_the_players_own_moves_in_finished_games_count():
    assert repeats([record("aasii", agent="q"), record("aasi")]) == []


def test_a_game_that_cannot_be_read_is_passed_over():
    good = record("aasii")
    assert repeats([good._replace(moves="[[9]]"), good._replace(rules="health ="), good])[0] == MISTAKE


def test_a_practised_mistake_counts_again_only_if_it_is_made_again():
    solved = Practised(*MISTAKE, 3, NOON + timedelta(hours=1))
    assert MISTAKE not in repeats([record("aasii")], [solved])
    assert MISTAKE in repeats([record("aasii", finished=NOON + timedelta(hours=2))], [solved])


def test_a_solved_position_returns_at_growing_intervals():
    card = Practised(*MISTAKE, 0, NOON)
    days = []
    for day in range(15):
        now = NOON + timedelta(day)
        practice = Practice(deal(CLASSIC, [], [card], 1, now))
        if practice.problem[:2] == MISTAKE:
            days.append(day)
            card = practice.answer(A, now)
    assert days == [1, 4, 13]


def test_one_wrong_answer_starts_the_intervals_again_and_the_summary_counts_it():
    practice = Practice(iter([Problem(*MISTAKE, "", solved=3)] * 2))
    assert practice.answer(A, NOON).solved == 4
    assert practice.summary == "You found the best move in 1 of 1 position."
    practice.deal_next()
    assert practice.answer(S, NOON).solved == 0
    assert practice.given == S and not practice.is_done
    assert practice.summary == (
        "You found the best move in 1 of 2 positions. What you missed returns from tomorrow."
    )


def test_fresh_positions_are_clear_surprises_from_roads_that_no_day_has():
    deck = list(deal(Rules(health=1), [], [], 1, NOON))
    assert len({problem.rules.road for problem in deck}) == 10
    for rules, state, _, _ in deck:
        assert 1 < state.round < 5 and is_surprise(solve(rules), state)
        assert not is_close_call(solve(rules), state)
        assert sum(value > 0 for value in solve(rules).values(state)) > 1
        assert not is_dated_order([rules.terms(round_).place for round_ in range(1, 6)])


def test_no_fresh_position_offers_the_same_move_under_two_names():
    for seed in range(8):
        for rules, state, _, _ in deal(CLASSIC, [], [], seed, NOON):
            assert rules.outcomes(state, I) != rules.outcomes(state, S)


def test_only_recent_games_are_graded():
    old = [record("iiii", Rules(gold=gold)) for gold in range(1, 200)]
    grade.cache_clear()
    assert all(rules.gold >= 170 for rules, _ in repeats(old))
    assert grade.cache_info().currsize < len(old) * len(ACTIONS)
