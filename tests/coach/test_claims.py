"""Every sentence of a reason must match one pattern here, and each figure in it must be true.

The mark on the health bar is checked in tests/ui/test_game_screen.py.
"""

import re
import textwrap
from dataclasses import replace
from functools import cache
from math import prod
from pathlib import Path
from statistics import fmean

import pytest
from helpers import ROAD, A, I, S, small_rules
from hypothesis import given
from pytest import approx

from rpg_tui import api
from rpg_tui.coach.grading import grade
from rpg_tui.coach.luck import why_luck
from rpg_tui.coach.reasons import advised, why_advice, why_move
from rpg_tui.coach.review import review
from rpg_tui.exact.solver import exact_value
from rpg_tui.game.game import Game
from rpg_tui.game.roads import road_rules
from rpg_tui.game.rules import ACTIONS, CLASSIC, Rules, State

VERBS = {"adventure": A, "invest": I, "save": S, "adventuring": A, "investing": I, "saving": S}
PARTS = {
    "N": r"(\d[\d,]*(?:\.\d+)?)",
    "SPAN": r"([\d,]+(?:–[\d,]+)?)",
    "PLACE": r"(at the \w+|in round \d+)",
    "DOING": "(adventuring|investing|saving)",
    "ROLLS": r"(\d+–\d+|\d+(?:(?:, | or )\d+)*)",
    "GAP": r"((?:under )?[\d,.]+ (?:expected gold|percentage points))",
    "PLAN": r"((?:adventure|invest|save)\b.*)",
}
STEP = (
    r"(adventure|invest|save)(?: (twice|\d+ times))?(?: for {SPAN} gold)?"
    r"(?: {PLACE}(?: with {SPAN} health(?: and {SPAN} gold)?)?)?"
)


@cache
def compiled(pattern):
    return re.compile(pattern.format(**PARTS))


def number(text):
    return float(text.replace(",", ""))


def near(text, value):
    return abs(number(text) - value) <= 0.0501 + 1e-12 * value


def ends(span):
    return number(span.split("–")[0]), number(span.split("–")[-1])


def listed(rolls):
    faces = [int(face) for face in re.findall(r"\d+", rolls)]
    return list(range(faces[0], faces[1] + 1)) if "–" in rolls else faces


@cache
def can_get_home(rules, state):
    if rules.is_over(state):
        return state.health > 0
    return any(can_get_home(rules, after) for action in ACTIONS for after in rules.outcomes(state, action))


class Claims:
    """Each `says_` method checks the sentences that its docstring matches."""

    def __init__(self, rules, state, agent=None, played=None):
        self.rules, self.state, self.agent, self.played = rules, state, agent, played
        self.exact = api.solve(rules)
        self.q, self.best = self.exact.values(state), self.exact.best(state)
        self.plans = []  # those told so far, each as {round: move}

    def check(self, text):
        sentences = re.split(r"(?<=\.) ", text)
        # The step that makes the difference comes first, and must agree with the best plan.
        for sentence in sorted(sentences, key=lambda sentence: not sentence.startswith("Best play")):
            self.check_one(sentence[0].lower() + sentence[1:].removesuffix("."))

    def check_one(self, text):
        for method in METHODS:
            if found := compiled(method.__doc__).fullmatch(text):
                assert method(self, *found.groups()), f"{text!r} in {self.state} of {self.rules}"
                return
        pytest.fail(f"no check knows {text!r}")

    def round_of(self, place):
        name = place.split()[-1]
        rounds = range(1, self.rules.rounds + 1)
        (round_,) = [n for n in rounds if name in (str(n), self.rules.terms(n).place)]
        return round_

    def values(self, state):
        die = self.rules.terms(state.round).die
        return {roll: exact_value(self.rules, self.rules.after(state, A, roll)) for roll in die}

    def fatal(self):
        die = self.rules.terms(self.state.round).die
        return [roll for roll in die if not can_get_home(self.rules, self.rules.after(self.state, A, roll))]

    def is_cost(self, gap, doing):
        cost = max(self.q) - self.q[VERBS[doing]]
        under, figure, unit = re.fullmatch(r"(under )?(\S+) (.*)", gap).groups()
        is_size = cost < 0.1 if under else near(figure, cost) and number(figure) > 0
        return (
            VERBS[doing] not in self.best and is_size and (unit == "expected gold") != bool(self.rules.target)
        )

    def moves(self, steps):
        for step in re.split(", and plan to |, then |, ", steps):
            verb, times, *figures = compiled(STEP).fullmatch(step).groups()
            yield from [(VERBS[verb], *figures)] * {None: 1, "twice": 2}.get(times, 0)
            if times and times != "twice":
                yield from [(VERBS[verb], *figures)] * int(times.split()[0])

    def walk(self, text, first_moves):
        """Best play must really follow the plan: surely up to the first die, and then on some rolls."""
        pattern = "(.*?)(?:, for a sure {N} gold|, where a roll of {ROLLS} wins( and others still may)?)?"
        steps, sure, wins, hopes = compiled(pattern).fullmatch(text).groups()
        states, plan = [self.state], {}
        for round_, (move, pay, place, health, gold) in enumerate(self.moves(steps), self.state.round):
            if plan:
                outcomes = {
                    after for state in states for after in self.rules.outcomes(state, plan[round_ - 1])
                }
                hopeful = [after for after in outcomes if exact_value(self.rules, after)]
                states = [after for after in hopeful if move in self.exact.best(after)]
            assert states and (plan or move in first_moves)
            plan[round_] = move
            terms = self.rules.terms(round_)
            _, healths, golds = zip(*states, strict=True)
            assert not pay or ends(pay) == (
                terms.gold_per_damage * terms.die[0],
                terms.gold_per_damage * terms.die[-1],
            )
            assert self.round_of(place) == round_ if place else move != A or round_ == self.state.round
            assert not health or ends(health) == (min(healths), max(healths))
            assert not gold or ends(gold) == (min(golds), max(golds))
        self.plans.append(plan)
        is_known = A not in list(plan.values())[:-1]
        assert is_known != ("plan to" in steps)
        if sure:
            (end,) = self.rules.outcomes(states[0], move)
            assert is_known and (end.round, end.gold) == (self.rules.rounds + 1, number(sure)) and end.health
        if wins:
            values = self.values(states[0])
            assert is_known and self.rules.target and move == A
            assert listed(wins) == [roll for roll in values if values[roll] == 100]
            assert bool(hopes) == any(0 < value < 100 for value in values.values())
        return True

    def says_doomed(self):
        "no moves and no rolls can get you home from here"
        return not can_get_home(self.rules, self.state)

    def says_hopeless(self, target):
        "(?:the (target) is out of reach whatever you do|no move can bring gold home)"
        return max(self.q) == 0 and bool(target) == (self.rules.target is not None)

    def says_all_equal(self):
        "with best play, all three moves are worth the same"
        return self.q == approx([self.q[0]] * 3, rel=1e-12)

    def says_tied(self, doing):
        "with best play, {DOING} is as good"
        return self.q[VERBS[doing]] == approx(max(self.q), rel=1e-12)

    def says_blank(self):
        "the AI has never been here, so it guesses"
        return self.agent.values(self.state) == (None, None, None)

    def says_wrong(self, how, doing, gap):
        "the AI (is|may go) wrong here: {DOING} costs {GAP}"
        picks = self.agent.best(self.state)
        return VERBS[doing] in picks and (how == "is") == (len(picks) == 1) and self.is_cost(gap, doing)

    def says_best_plan(self, plan):
        "(?:better to )?{PLAN}"
        is_idle = self.state.gold == 0 and len(self.best) > 1
        return self.walk(plan, set(self.best) - ({I} if is_idle else set()))

    def says_best_worth(self, worth, percent, plan):
        "best play is worth {N}(%?): {PLAN}"
        return (
            near(worth, max(self.q))
            and bool(percent) == bool(self.rules.target)
            and self.says_best_plan(plan)
        )

    def says_own_worth(self, doing, worth, unit, sequel):
        "{DOING} is worth only {N}(%| expected gold): (.*)"
        if sequel.startswith(("it leaves", "adventuring")):
            self.check_one(sequel)
        else:
            self.walk(sequel, [self.played])
        is_less = near(worth, self.q[self.played]) and number(worth) < round(max(self.q), 1)
        return VERBS[doing] == self.played and is_less and (unit == "%") == bool(self.rules.target)

    def says_left(self, health, gold):
        "it leaves {SPAN} health and {SPAN} gold"
        _, healths, golds = zip(*self.rules.outcomes(self.state, self.played), strict=True)
        return (ends(health), ends(gold)) == ((min(healths), max(healths)), (min(golds), max(golds)))

    def says_cost(self, doing, gap):
        "{DOING} costs {GAP}"
        return self.is_cost(gap, doing)

    def says_death(self, doing):
        "{DOING} is certain death"
        return not any(after.health for after in self.rules.outcomes(self.state, VERBS[doing]))

    def says_dead_end(self, doing, left, needed):
        "{DOING} leaves at most {N} health, and you need {N} to get home"
        most = max(after.health for after in self.rules.outcomes(self.state, VERBS[doing]))
        enough = State(self.state.round + 1, int(number(needed)), 0)
        too_little = enough._replace(health=enough.health - 1)
        is_least = can_get_home(self.rules, enough) and not can_get_home(self.rules, too_little)
        return most == number(left) < enough.health and is_least

    def says_worthless(self, doing, target):
        "{DOING} (?:puts the (target) out of reach|brings no gold home)"
        return self.q[VERBS[doing]] == 0 < max(self.q) and bool(target) == bool(self.rules.target)

    def says_fatal(self, rolls):
        "adventuring is fatal on a roll of {ROLLS}"
        return A not in self.best and listed(rolls) == self.fatal()

    def says_risk(self, fatal, others, worth):
        "the risk pays: a roll of {ROLLS} is fatal, but after {ROLLS} you expect {N}"
        values = self.values(self.state)
        is_split = listed(fatal) == self.fatal() and sorted(listed(fatal) + listed(others)) == list(values)
        return A in self.best and is_split and near(worth, fmean(values[roll] for roll in listed(others)))

    def says_pay(self, there, place, here):
        "health buys {N} gold a point {PLACE}, but {N} here"
        round_ = self.round_of(place)
        pays = [self.rules.terms(each).gold_per_damage for each in (round_, self.state.round)]
        plan = self.plans[0]  # which must keep its health now, and spend it there
        is_planned = (plan[self.state.round], plan[round_]) == (S, A)
        return pays == [number(there), number(here)] and pays[0] > pays[1] and is_planned

    def says_enough(self, doing, health, gold, place, steps):
        "{DOING} aims for {N} health and {N} gold {PLACE}, enough to win: {PLAN}"
        assert self.plans[0][self.state.round] == VERBS[doing]

        def wins(state):
            for move, *_ in self.moves(steps):
                if state.health <= 0:
                    return False
                (state,) = self.rules.outcomes(state, move)
            return state.round == self.rules.rounds + 1 and state.gold >= self.rules.target

        round_, health, gold = self.round_of(place), int(number(health)), int(number(gold))
        is_least = not wins(State(round_, health - 1, gold)) and not wins(State(round_, health, gold - 1))
        return round_ == max(self.plans[0]) + 1 and wins(State(round_, health, gold)) and is_least

    def gain(self, move):
        """The mean over the rolls, as if none killed."""
        round_, health, gold = self.state
        terms, rolls = self.rules.terms(round_), self.rules.rolls(round_, move)
        return fmean(self.rules.effect(terms, health, gold, move, roll)[1] - gold for roll in rolls)

    def says_multiplied(self, best, lead, other, factor):
        "{DOING} pays {N} gold more than {DOING}, which later investing multiplies by {N}"
        rounds = [n for n, move in self.plans[0].items() if move == I and n > self.state.round]
        assert number(factor) == approx(float(prod(self.rules.terms(n).multiplier for n in rounds)), rel=1e-5)
        assert number(lead) == approx(self.gain(VERBS[best]) - self.gain(VERBS[other]), rel=1e-5)
        cost = max(self.q) - self.q[VERBS[other]]
        return VERBS[best] in self.best and number(lead) * number(factor) == approx(cost, abs=1.01)

    def says_price(self, gold, health, pay, place):
        "investing here buys {N} gold for {N} health(?:, but the die pays {N} a point {PLACE})?"
        assert (number(gold), number(health)) == (
            self.gain(I),
            self.rules.terms(self.state.round).investment_cost,
        )
        if not pay:
            return I in self.best
        round_ = self.round_of(place)
        is_better = number(gold) / number(health) < number(pay) == self.rules.terms(round_).gold_per_damage
        return I not in self.best and is_better and self.plans[0][round_] == A


METHODS = [method for name, method in vars(Claims).items() if name.startswith("says_")]


def check_luck(rules, state):
    values = {roll: exact_value(rules, rules.after(state, A, roll)) for roll in rules.terms(state.round).die}
    for roll, value in values.items():
        text, mean = why_luck(rules, state, roll), fmean(values.values())
        figures = re.findall("(?:worth|average roll) " + PARTS["N"], text)
        assert near(figures[0], value) and near(figures[1], mean)
        assert "fatal" not in text or not can_get_home(rules, rules.after(state, A, roll))
        assert " than " not in text or ("worth more than" in text) == (value > mean)
        assert " than " not in text or ("spared" in text) == (roll < fmean(values))


def check_every_state(rules):
    exact = api.solve(rules)
    agents = [exact, api.load("random", rules), api.train(rules, api.Settings(textbook=True, episodes=300))]
    for state in map(exact.graph.state, range(exact.graph.states)):
        for action in ACTIONS:
            text = why_move(rules, state, action)
            Claims(rules, state, played=action).check(text)
            assert ("Best play is worth" in text) == (action not in exact.best(state))
            assert len(textwrap.wrap(text, 76)) <= 4
        for agent in agents:
            text = why_advice(agent, state)
            Claims(rules, state, agent).check(text)
            assert text.startswith("The AI") or set(agent.best(state)) <= set(exact.best(state))
            assert len(textwrap.wrap(text, 76)) <= 3
        check_luck(rules, state)


@pytest.mark.parametrize(
    "rules",
    [
        CLASSIC,
        Rules(target=100),
        ROAD,
        replace(api.road(8), target=200),
        road_rules(["Inn", "Meadow", "Swamp", "Cave", "Harbour"], 160),
        Rules(9, 7, gold=20, investment_cost=1),
    ],
    ids=range(6),
)
def test_every_claim_in_every_state(rules):
    check_every_state(rules)


@given(small_rules(pays=(0, 1, 10, 25), purses=(0, 7, 100)))
def test_every_claim_under_random_rules(rules):
    check_every_state(rules)


@pytest.mark.parametrize(
    "sentence",
    [
        "Adventuring is fatal on a roll of 5.",
        "Save twice, then invest, for a sure 105 gold.",
        "With best play, investing is as good.",
        "Investing costs 70.0 percentage points.",
    ],
)
def test_a_false_claim_is_caught(sentence):
    with pytest.raises(AssertionError):
        Claims(CLASSIC, State(3, 5, 70)).check(sentence)


def test_nobody_is_told_to_invest_no_gold_because_saving_ties():
    exact = api.solve(api.road(20270102))
    start = exact.rules.start
    assert (exact.best(start), advised(exact, start)) == ((I, S), (S,))
    assert why_advice(exact, start).startswith("Save")
    assert "nvesting is as good" not in why_advice(exact, start)


def test_no_move_is_called_best_in_a_decided_game():
    rules = Rules(target=100)
    assert {grade(rules, State(5, 8, 0), action).name for action in ACTIONS} == {"decided"}
    assert why_move(rules, State(5, 8, 0), A) == "The target is out of reach whatever you do."
    assert grade(rules, State(5, 1, 80), S).name == "decided"
    assert grade(rules, State(5, 4, 80), S).name == "blunder"


def misleading(text):
    """A loss without its unit, points of no stated kind, and the same dice called the next."""
    return re.findall(r"lost \d[\d,.]*(?! gold)\b(?![,.]\d)|\d points|next dice", text)


@pytest.mark.parametrize(
    ("road", "seed", "moves", "unit"),
    [(63, 63, "assii", "expected gold"), ("the-ransom", 406729, "aaaii", "percentage points")],
)
def test_a_quest_names_its_units_and_no_share_above_the_whole(cli, road, seed, moves, unit):
    command = ("quest", "--plain", "--road", road, "--seed", seed, "--agent", "exact")
    text = cli.text(*command, stdin="\n".join(moves))
    assert set(re.findall(r"That choice cost [\d,.]+ ([a-z ]+)\.", text)) == {unit}
    assert all(float(share) <= 100 for share in re.findall(r"([\d.]+)%", text))
    assert not misleading(text)


def test_no_screen_has_a_misleading_phrase():
    assert len(misleading("You lost 121, or 3 points. Try the next dice.")) == 3
    screens = list((Path(__file__).parents[1] / "ui" / "snapshots").glob("*.txt"))
    assert screens
    for screen in screens:
        assert not misleading(screen.read_text(encoding="utf-8")), screen.name


def test_values_that_are_merely_near_are_no_tie():
    rules = Rules(health=12, rounds=1, gold=450, gold_per_damage=1, multiplier=1.003)
    assert api.solve(rules).values(rules.start) == (453, 451, 450)
    assert "as good" not in why_move(rules, rules.start, A)
    investing, saving = (review(rules, Game(rules, 1).play(action).moves) for action in (I, S))
    assert investing.against(saving) == "won"
