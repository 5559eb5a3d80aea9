from datetime import timedelta
from statistics import median

from helpers import NOON, new_session, play, quest_session

from rpg_tui import api
from rpg_tui.coach.grading import grade
from rpg_tui.coach.practice import Practice, Problem, deal
from rpg_tui.game import clock
from rpg_tui.game.rules import ACTIONS, CLASSIC, Rules, State
from rpg_tui.storage.history import History


def practise(days_later=0, fail=lambda place: False):
    """One deck, dealt from the stored history and answered into it."""
    now, history = clock.now() + timedelta(days_later, seconds=1), History()
    practice = Practice(deal(CLASSIC, history.records(), history.cards(), 1, now))
    for place, (rules, state, *_) in enumerate(practice.problems):
        answer = (max if fail(place) else min)(ACTIONS, key=lambda action: grade(rules, state, action).lost)
        history.store(cards=[practice.answer(answer, now)])
        practice.deal_next()
    return [problem[:2] for problem in practice.problems]


def test_the_costliest_mistakes_from_all_roads_come_first():
    play(new_session("off"), "aasii")
    road = play(quest_session(), "iiiii").rules
    deck = practise()
    assert deck[0][0] == road and len(set(deck)) == 10
    assert [state for rules, state in deck if rules == CLASSIC][:2] == [State(4, 8, 30), State(3, 9, 30)]


def test_a_solved_position_leaves_and_a_failed_one_returns():
    play(new_session("off"), "aasii")
    first = practise(fail=lambda place: place == 3)
    assert set(practise()) & set(first) == {first[3]}


def test_a_solved_position_returns_at_growing_intervals():
    play(new_session("off"), "aasii")
    position = (CLASSIC, State(4, 8, 30))
    days = []
    for day in range(15):
        history = History()
        own = [card for card in history.cards() if card[:2] == position]
        practice = Practice(
            deal(CLASSIC, history.records(), own, 1, now := clock.now() + timedelta(day, seconds=1))
        )
        if practice.problem[:2] == position:
            days.append(day)
            history.store(cards=[practice.answer(api.Action.ADVENTURE, now)])
    assert days == [0, 1, 4, 13]


def test_one_wrong_answer_starts_the_intervals_again():
    practice = Practice([Problem(CLASSIC, State(4, 8, 30), "", solved=3)] * 2)
    right = practice.answer(api.Action.ADVENTURE, NOON)
    practice.deal_next()
    assert (right.solved, practice.answer(api.Action.SAVE, NOON).solved) == (4, 0)


def test_fresh_positions_get_closer_as_the_player_solves_them():
    def gap(deck):
        return median(min(filter(None, (grade(*position, a).lost for a in ACTIONS))) for position in deck)

    first, _, third = practise(), practise(), practise()
    assert gap(third) < gap(first) / 2


def test_rules_without_a_choice_are_made_up_for_by_roads():
    deck = deal(Rules(health=1), [], [], 1, NOON)
    assert len(deck) == 10 and all(problem.rules.road for problem in deck)
