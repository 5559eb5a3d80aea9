"""Every sentence of a reason must match one pattern here, and each figure in it must be true."""

import re
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest
from helpers import ROAD, A, I, S, small_rules
from hypothesis import given
from pytest import approx

from rpg_tui import api
from rpg_tui.coach.luck import why_luck
from rpg_tui.coach.reasons import why_advice, why_move
from rpg_tui.exact.agent import chances_of
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import exact_value
from rpg_tui.game.rules import ACTIONS, CLASSIC, Rules

VERBS = {"adventure": A, "invest": I, "save": S, "adventuring": A, "investing": I, "saving": S}
N, PLACE = r"(\d[\d,]*(?:\.\d)?)", r"((?:at the|the) \w+|(?:in )?round \d+)"
DOING, SPAN = "(adventuring|investing|saving)", r"([\d,]+(?:–[\d,]+)?)"
STEPS = r"((?:invest|save)[^:(]*?)"


def number(text):
    return float(text.replace(",", ""))


def near(text, value):
    return abs(number(text) - value) <= 0.0501 + 1e-12 * value


def listed(rolls):
    ends = [part.split("–") for part in rolls.split(" or ")]
    return [roll for each in ends for roll in range(int(each[0]), int(each[-1]) + 1)]


@cache
def can_get_home(rules, state):
    if rules.is_over(state):
        return state.health > 0
    return any(can_get_home(rules, after) for action in ACTIONS for after in rules.outcomes(state, action))


class Claims:
    """Each method checks the sentences that its docstring matches."""

    def __init__(self, rules, state, agent=None):
        self.rules, self.state, self.agent, self.exact = rules, state, agent, api.solve(rules)
        self.q, self.best = self.exact.values(state), self.exact.best(state)
        self.percent = "" if rules.target is None else "%"
        self.plan = min(self.best, key=lambda action: (action == A, action))

    def check(self, text):
        for sentence in re.split(r"(?<=\.) ", text):
            sentence = sentence.removeprefix("Better to ").removesuffix(".")
            self.check_one(sentence[0].lower() + sentence[1:], "says_")

    def check_one(self, text, kind, *more):
        for name in dir(self):
            pattern = name.startswith(kind) and getattr(self, name).__doc__
            if pattern and (found := re.fullmatch(pattern.format(**globals()), text)):
                assert getattr(self, name)(*more, *found.groups()), (
                    f"{text!r} in {self.state} of {self.rules}"
                )
                return
        pytest.fail(f"no check knows {text!r}")

    def round_of(self, place):
        name = place.split()[-1]
        rounds = [n for n in range(1, self.rules.rounds + 1) if name in (str(n), self.rules.terms(n).place)]
        assert len(rounds) == 1
        return rounds[0]

    def fatal(self, action, state=None):
        state = state or self.state
        rolls = self.rules.rolls(state.round, action)
        return [roll for roll in rolls if not can_get_home(self.rules, self.rules.after(state, action, roll))]

    def pays(self, span, state):
        terms = self.rules.terms(state.round)
        ends = [number(end) for end in span.split("–")]
        return [ends[0], ends[-1]] == [terms.gold_per_damage * roll for roll in (terms.die[0], terms.die[-1])]

    def gain(self, action):
        terms, gold = self.rules.terms(self.state.round), self.state.gold
        numerator, denominator = terms.multiplier.as_integer_ratio()
        return (terms.gold_per_damage * fmean(terms.die), gold * numerator // denominator - gold, 0)[action]

    def health(self, action):
        return fmean(after.health for after in self.rules.outcomes(self.state, action))

    def needed(self, text):
        """The least health with which the next round can be lived through."""
        at = self.state._replace(round=self.state.round + 1, health=int(number(text)))
        return can_get_home(self.rules, at) and not can_get_home(
            self.rules, at._replace(health=at.health - 1)
        )

    def later(self, action, round_, move):
        rows = self.exact.graph.rounds[round_ - 1]
        return (Score(self.exact, opening=(self.state, action)).reach[rows] @ chances_of(self.exact.q[rows]))[
            move
        ]

    def follow(self, steps):
        """Plays a line, each move of which must be a best one, where it says."""
        state = self.state
        for step in re.split(", then |, ", steps):
            verb, place, twice, times = re.fullmatch(
                rf"(invest|save)(?: {PLACE})?( twice)?(?: (\d+) times)?", step
            ).groups()
            self.plan = VERBS[verb] if state == self.state else self.plan
            for _ in range(int(times or 1 + bool(twice))):
                assert VERBS[verb] in self.exact.best(state) and (
                    not place or self.round_of(place) == state.round
                )
                (state,) = self.rules.outcomes(state, VERBS[verb])
        return state

    def says_doomed(self):
        "no moves and no rolls can get you home from here"
        return not can_get_home(self.rules, self.state)

    def says_hopeless(self, target):
        "(?:the (target) is out of reach whatever you do|no move can bring gold home)"
        return max(self.q) == 0 and bool(target) == (self.rules.target is not None)

    def says_all_equal(self):
        "all three moves are worth the same"
        return len(self.best) == 3

    def says_tied(self, doing):
        "{DOING} now is as good"
        return VERBS[doing] in self.best

    def says_blank(self):
        "the agent has never been here, so it guesses"
        return self.agent.values(self.state) == (None, None, None)

    def says_wrong(self, how):
        "the agent (is|may be) wrong here"
        picks = set(self.agent.best(self.state))
        return picks - set(self.best) and (how == "may be" or len(picks) == 1)

    def says_sure_line(self, steps, gold):
        "{STEPS}: a sure {N} gold"
        end = self.follow(steps)
        return end.round == self.rules.rounds + 1 and end.gold == number(gold)

    def says_line_to_an_adventure(self, steps, place, health, pay, risk):
        r"{STEPS}, then adventure {PLACE} with {N} health \({SPAN} gold, (?:{N}%|no roll) fatal\)"
        end = self.follow(steps)
        fatal = 100 * len(self.fatal(A, end)) / len(self.rules.terms(end.round).die)
        is_there = (end.round, end.health) == (self.round_of(place), number(health))
        return is_there and A in self.exact.best(end) and self.pays(pay, end) and near(risk or "0", fatal)

    def says_first_step(self, verb, health, gold):
        "(invest|save) now, which leaves {N} health and {N} gold"
        return self.follow(verb)[1:] == (number(health), number(gold))

    def says_risk(self, risk, rolls, worth, percent):
        r"take the {N}% risk: after a roll of ([\d– or]+) you expect {N}(%?)"
        die = self.rules.terms(self.state.round).die
        mean = fmean(exact_value(self.rules, self.rules.after(self.state, A, roll)) for roll in listed(rolls))
        is_split = sorted(listed(rolls) + self.fatal(A)) == list(die) and percent == self.percent
        return (
            A in self.best
            and is_split
            and near(risk, 100 * len(self.fatal(A)) / len(die))
            and near(worth, mean)
        )

    def says_purse(self, pay, place):
        "adventure for {SPAN} gold, most likely to invest it {PLACE}"
        return A in self.best and self.pays(pay, self.state) and self.later(A, self.round_of(place), I) > 0.5

    def says_healing(self, pay, place):
        "adventure for {SPAN} gold, most likely to heal next, {PLACE}"
        round_ = self.round_of(place)
        heals = round_ == self.state.round + 1 and self.rules.terms(round_).save_cost < 0
        return A in self.best and self.pays(pay, self.state) and heals and self.later(A, round_, S) > 0.5

    def says_safe(self):
        "no roll is fatal"
        return not self.fatal(A)

    def says_worst_roll(self, pay, roll, health, needed):
        r"adventure for {SPAN} gold: even a roll of (\d+) leaves {N} health(?:, and {N} can get you home)?"
        is_worst = (
            int(roll) == self.rules.terms(self.state.round).max_damage == self.state.health - number(health)
        )
        has_enough = not self.fatal(A) and (not needed or self.needed(needed))
        return A in self.best and self.pays(pay, self.state) and is_worst and has_enough

    def says_given_up(self, doing, under, lost, unit, flaw):
        "{DOING} gives up (under )?{N} (gold|points) in all: it (.*)"
        loss = max(self.q) - self.q[VERBS[doing]]
        self.says_flaw(doing, flaw)
        return (loss < 0.1 if under else near(lost, loss) and number(lost)) and (unit == "points") == bool(
            self.percent
        )

    def says_flaw(self, doing, flaw):
        "{DOING} (?!gives up|now is)(.*)"
        self.check_one(flaw, "flaw_", VERBS[doing])
        return VERBS[doing] not in self.best

    def flaw_death(self, action):
        "is certain death"
        return not any(after.health for after in self.rules.outcomes(self.state, action))

    def flaw_dead_end(self, action, left, needed):
        "leaves (?:at most )?{N} health, and you need {N} to get home"
        most = max(after.health for after in self.rules.outcomes(self.state, action))
        return most == number(left) < number(needed) and self.needed(needed)

    def flaw_rolls(self, action, rolls):
        r"is fatal on a roll of ([\d– or]+)"
        return listed(rolls) == self.fatal(action)

    def flaw_target(self, action):
        "puts the target out of reach"
        return self.percent and self.q[action] == 0

    def flaw_no_gain(self, action, loses):
        "(?:(loses)|adds no) gold"
        return self.gain(action) < 0 if loses else self.gain(action) == 0

    def flaw_health(self, action, place):
        "spends health better kept for {PLACE}"
        better, round_ = min(self.best, key=lambda each: (each == A, each)), self.round_of(place)
        drop = max(self.later(better, round_, move) - self.later(action, round_, move) for move in (A, I))
        return self.health(action) < self.health(better) and drop > 0.1

    def flaw_sure_line(self, action, gold):
        "(?:leads to just {N} gold|brings no gold home)"
        golds, _ = Score(self.exact, opening=(self.state, action)).gold_chances
        return number(gold or "0") in golds and self.q[action] == approx(
            self.rules.payoff(int(number(gold or "0")))
        )

    def flaw_worth(self, action, safer, worth, percent):
        "is (safer now, but )?worth only {N}(%?)"
        is_safer = not safer or (not self.fatal(action) and all(self.fatal(best) for best in self.best))
        return is_safer and near(worth, self.q[action]) and percent == self.percent

    def flaw_idle(self, action, gold):
        "passes up (?:about )?{N} gold now"
        return action == S and any(near(gold, self.gain(best)) for best in self.best)

    def flaw_pay(self, action, own, doing, better):
        "pays (?:about )?{N} gold, where {DOING} pays (?:about )?{N} gold"
        return (
            VERBS[doing] in self.best
            and near(own, self.gain(action))
            and near(better, self.gain(VERBS[doing]))
        )

    def flaw_price(self, action, own):
        "pays (?:about )?{N} gold, too little for the health that it takes"
        return near(own, self.gain(action)) and any(
            self.health(action) < self.health(best) for best in self.best
        )


def check_luck(rules, state):
    values = {roll: exact_value(rules, rules.after(state, A, roll)) for roll in rules.terms(state.round).die}
    for roll, value in values.items():
        text, mean = why_luck(rules, state, roll), fmean(values.values())
        figures = re.findall(rf"(?:worth|average roll) {N}", text)
        assert near(figures[0], value) and (
            near(figures[1], mean) if figures[1:] else mean == approx(value, abs=0.1)
        )
        assert ", the luckiest" not in text or value == max(values.values())
        assert "unluckiest" not in text or value == min(values.values())
        assert "fatal" not in text or not can_get_home(rules, rules.after(state, A, roll))
        assert "mattered" not in text or ("mattered more" in text) == (value > mean)
        assert "mattered" not in text or ("less gold" in text) == (roll < fmean(values))


def check_every_state(rules):
    agents = [
        api.solve(rules),
        api.load("random", rules),
        api.train(rules, api.Settings(textbook=True, episodes=300)),
    ]
    for state in map(agents[0].graph.state, range(agents[0].graph.states)):
        for action in ACTIONS:
            text = why_move(rules, state, action)
            Claims(rules, state).check(text)
            assert ("gives up" in text) == (action not in agents[0].best(state))
        for agent in agents:
            text = why_advice(agent, state)
            Claims(rules, state, agent).check(text)
            assert text.startswith("The agent") or set(agent.best(state)) <= set(agents[0].best(state))
        check_luck(rules, state)


@pytest.mark.parametrize(
    "rules",
    [
        CLASSIC,
        Rules(target=100),
        ROAD,
        api.road(7),
        replace(api.road(8), target=200),
        Rules(9, 7, gold=20, investment_cost=1),
    ],
    ids=range(6),
)
def test_every_claim_in_every_state(rules):
    check_every_state(rules)


@given(small_rules(pays=(0, 1, 10, 25), purses=(0, 7, 100)))
def test_every_claim_under_random_rules(rules):
    check_every_state(rules)


def test_a_false_claim_is_caught():
    with pytest.raises(AssertionError):
        Claims(CLASSIC, api.State(3, 5, 70)).check("Adventuring is fatal on a roll of 5.")
