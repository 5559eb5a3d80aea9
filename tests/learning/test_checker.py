"""Learners as students write them: the right ones must pass, and each wrong one must be told why not."""

from pathlib import Path
from textwrap import dedent, indent

import numpy as np
import pytest
from helpers import ROOT

from rpg_tui.api import Rules
from rpg_tui.learning.checker import check
from rpg_tui.learning.settings import KNOWN_RULES

HEAD = """\
import math, random
from collections import defaultdict
import numpy as np
from rpg_tui.api import Learner
class Mine(Learner):
"""
Q = """
def episode(self):
    state = self.game.start()
    while state is not None:
        action = self.choose(state)
        after, reward = self.game.step(state, action)
        future = 0 if after is None else max(self.q[after])
        self.update(state, action, reward + self.gamma * future)
        state = after
"""
UPDATE = "self.update(state, action, reward + self.gamma * future)"
BY_HAND = "self.q[state][action] += self.alpha * (reward + self.gamma * future - self.q[state][action])"
PLAY = """
def play(self):
    moves, state = [], self.game.start()
    while state is not None:
        action = self.choose(state)
        after, reward = self.game.step(state, action)
        moves.append((state, action, reward, after))
        state = after
    return moves
"""
MC = (
    PLAY
    + """
def episode(self):
    moves = self.play()
    for n, (state, action, _, _) in enumerate(moves):
        self.update(state, action, moves[-1][2] * self.gamma ** (len(moves) - 1 - n))
"""
)
SARSA = """
def episode(self):
    state = self.game.start()
    action = self.choose(state)
    while state is not None:
        after, reward = self.game.step(state, action)
        following = None if after is None else self.choose(after)
        future = 0 if after is None else self.q[after][following]
        self.update(state, action, reward + self.gamma * future)
        state, action = after, following
"""
SOFTMAX = """
def chances(self, state):
    weights = np.exp((np.array(self.q[state]) - max(self.q[state])) / 5)
    return weights / weights.sum()
def choose(self, state):
    return self.rng.choices(range(3), self.chances(state))[0]
"""
NUMPY_RNG = """
def choose(self, state):
    return np.random.randint(3) if np.random.rand() < self.epsilon else np.argmax(self.q[state])
"""
BACKWARD_Q = (
    PLAY
    + """
def episode(self):
    for state, action, reward, after in reversed(self.play()):
        self.update(state, action, reward + self.gamma * (max(self.q[after]) if after else 0))
"""
)
DYNA = "def setup(self): self.model = []" + Q.replace(
    "        state = after",
    """\
        self.model.append((state, action, reward, after))
        for s, a, r, n in self.rng.choices(self.model, k=3):
            self.update(s, a, r + self.gamma * (max(self.q[n]) if n else 0))
        state = after""",
)
SARSA_LAMBDA = "lam = 0.8" + SARSA.replace("    while", "    traces = defaultdict(float)\n    while").replace(
    UPDATE,
    """error = reward + self.gamma * future - self.q[state][action]
        traces[state, action] += 1
        for s, a in traces:
            self.q[s][a] += self.alpha * error * traces[s, a]
            traces[s, a] *= self.gamma * self.lam""",
)
REINFORCE = f"""has_values = False{PLAY}{SOFTMAX}
def episode(self):
    moves = self.play()
    for state, action, _, _ in moves:
        for a, chance in enumerate(self.chances(state)):
            self.q[state][a] += self.alpha * moves[-1][2] * ((a == action) - chance)
"""
LINEAR = """
def setup(self): self.w = np.zeros((3, 4))
def features(self, state): return np.array([1, state.round / 5, state.health / 12, state.gold / 100])
def values(self, state): return self.w @ self.features(state)
""" + Q.replace("self.q[after]", "self.values(after)").replace(
    UPDATE,
    "error = reward + self.gamma * future - self.values(state)[action]\n"
    "        self.w[action] += self.alpha * error * self.features(state)",
)
IN_BATCHES = f"""def setup(self): self.waiting = []{PLAY}
def episode(self):
    self.waiting += self.play()
    while len(self.waiting) > 1000:
        self.update(*self.waiting.pop()[:3])
"""
NO_END = Q.replace("0 if after is None else ", "")


def checked(body, against=None, **options):
    np.random.seed(0)
    Path("mine.py").write_text(HEAD + indent(dedent(body), "    "), encoding="utf-8")
    return check("mine.py", against, **options)


RIGHT = {
    "plain": ("q", Q),
    "by hand": ("q", Q.replace(UPDATE, BY_HAND)),
    "softmax": ("q", Q + SOFTMAX),
    "numpy's random numbers": ("q", Q + NUMPY_RNG),
    "its own generator": ("q", "def setup(self): self.rng = np.random.default_rng(1)" + Q),
    "explores only at first": (
        "q",
        Q + NUMPY_RNG.replace("np.random.rand() < self.epsilon", "len(self.visits) < 60"),
    ),
    "float32": (
        "q",
        "def setup(self): self.q = defaultdict(lambda row=self.q[0]: np.float32(row))" + Q,
    ),
    "zeros after the end": ("q", "def setup(self): self.q[None] = [0, 0, 0]" + NO_END),
    "masks the end": ("q", NO_END.replace("max(", "(after is not None) * max(")),
    "a table of another name": (
        "q",
        "def setup(self): self.t = self.new_table()\ndef values(self, state): return self.t[state]"
        + Q.replace(UPDATE, BY_HAND).replace("self.q", "self.t"),
    ),
    "exploring starts": (
        "q",
        Q.replace("self.game.start()", "self.rng.choice([self.game.start(), *self.visits])"),
    ),
    "monte carlo, forwards": ("mc", MC),
    "sarsa": ("sarsa", SARSA),
    "sarsa that chooses after the end": ("sarsa", SARSA.replace("None if after is None else ", "")),
    "expected sarsa with its own decay": (
        "expected-sarsa",
        Q.replace(
            "max(self.q[after])",
            "self.epsilon * np.mean(self.q[after]) + (1 - self.epsilon) * max(self.q[after])",
        ).replace("    while", "    self.epsilon *= 0.99\n    while"),
    ),
}


@pytest.mark.parametrize(("rule", "body"), RIGHT.values(), ids=RIGHT)
def test_a_right_learner_passes_however_it_is_written(rule, body):
    assert checked(body, rule)[:2] == (True, [rule])


def test_one_that_hardly_explores_passes_though_it_may_match_sarsa_too():
    assert checked(Q + NUMPY_RNG.replace("self.epsilon", "0.005"), "q").ok


@pytest.mark.parametrize("rule", KNOWN_RULES)
def test_each_known_rule_is_itself_and_no_other(rule):
    assert check(rule, rule)[:2] == (True, [rule])


def test_an_untried_move_may_look_infinitely_good():
    choose = """
def choose(self, state):
    counted = zip(self.q[state], self.visits[state])
    return self.greedy([q + 100 / math.sqrt(n) if n else math.inf for q, n in counted])
"""
    assert checked(choose + Q, "q").ok


def test_ucb_is_q_learning():
    assert check(str(ROOT / "examples/ucb.py"), "q")[:3] == (True, ["q"], "It is Q-learning.")


OTHERS = {
    "dyna": DYNA,
    "traces": SARSA_LAMBDA,
    "reinforce": REINFORCE,
    "linear": LINEAR,
    "batches": IN_BATCHES,
}


@pytest.mark.parametrize("body", OTHERS.values(), ids=OTHERS)
def test_other_methods_pass_unless_a_rule_is_asked_for(body):
    assert checked(body)[:3] == (
        True,
        [],
        "It follows none of the known rules. No fault was found.",
    )
    assert not checked(body, "q").ok


def test_a_sound_variant_passes_and_is_named():
    assert check("double-q").ok
    ok, matches, sentence, _ = checked(BACKWARD_Q)
    assert (ok, matches, "from its last move to its first, which works" in sentence) == (True, [], True)


def test_a_game_of_one_round_has_one_state_without_that_being_a_fault():
    assert checked(Q, "q", rules=Rules(rounds=1)).ok


FAULTS = {
    "counts a future after the end": NO_END,
    "a future after the end": NO_END + NUMPY_RNG,
    "after the end of the game": "def setup(self): self.v = defaultdict(lambda: 7.0)"
    + NO_END.replace("max(self.q[after])", "self.v[after]"),
    "one row of values": "def setup(self): self.q = defaultdict(lambda row=[0, 0, 0]: row)" + Q,
    "changes no value": Q.replace(UPDATE, "pass"),
    "line 11: RuntimeError: one episode is past the limit of 200,000 moves": Q.replace(
        "state = after", "pass"
    ),
    "every move from the same state": Q.replace("state = after", "pass").replace(
        "while state is not None", "for _ in range(5)"
    ),
    "line 13: TypeError": Q.replace("max(self.q[after])", "self.q[after]"),
    "line 10: SystemExit": Q.replace("self.choose(state)", "exit(3)"),
    "past 1e+100": Q.replace(UPDATE, "self.q[state][0] = 1e308"),
}


@pytest.mark.parametrize("named", FAULTS)
def test_a_fault_of_any_learner_is_named(named):
    finding = checked(FAULTS[named])
    assert not finding.ok and named in finding.sentence


@pytest.mark.parametrize(
    "body",
    [
        NO_END.replace("[after]", "[after or state]"),
        NO_END.replace("self.q[after]", "self.q[after] if after else [10] * 3"),
        "def setup(self): self.q[None] = (5, 5, 5)" + NO_END,
        SARSA.replace("0 if after is None", "self.q[state][action] if after is None"),
    ],
)
def test_a_future_after_the_end_is_a_fault_wherever_it_comes_from(body):
    finding = checked(body)
    assert not finding.ok and "a future after the end" in finding.sentence


@pytest.mark.parametrize("reward", ["reward / 100", "(reward - 1)", "(reward if after or reward else -50)"])
def test_a_reward_of_its_own_is_no_future_after_the_end(reward):
    assert checked(Q.replace("reward + ", f"{reward} + ")).ok


def test_a_fault_found_between_two_moves_names_the_file_once():
    assert checked(Q.replace("reward + ", "1e308 + ")).sentence.count("mine.py") == 1


MISTAKES = [
    ("q", Q, "max(self.q[after])", "self.q[after][action]", "The max is missing"),
    ("q", Q, "max(self.q[after])", "max(self.q[state])", "this state's values"),
    ("q", Q, "max(self.q[after])", "np.argmax(self.q[after])", "argmax"),
    ("q", Q, "max(", "min(", "lowest"),
    ("q", Q, "max(", "np.mean(", "plain mean"),
    ("q", Q, "* future", "* future - self.q[state][action]", "error as the target"),
    ("q", NO_END, "[after]", "[after or state]", "a future after the end"),
    ("q", Q, UPDATE, BY_HAND.replace("future - ", "(future - ") + ")", "a bracket is misplaced"),
    ("q", Q, UPDATE, f"if not after: {UPDATE}", "it left the value of investment in round 1"),
    ("q", Q, "reward + ", "", "leaves the reward out"),
    ("q", Q, "reward + self.gamma * future", "self.gamma * (reward + future)", "the reward once too often"),
    ("q", Q, UPDATE, f"if after: {UPDATE}", "never updates the last move"),
    ("q", Q, UPDATE, BY_HAND.replace(" - self.q[state][action]", ""), "never subtracts"),
    ("q", Q, UPDATE, BY_HAND.replace("+=", "-="), "a sign is wrong"),
    ("q", Q, UPDATE, BY_HAND.replace("+=", "="), "= stands where += should"),
    ("q", Q, "self.gamma * ", "", "It is Q-learning, but with a discount of 1 where self.gamma (γ) was"),
    ("q", Q, "    while", "    self.alpha *= 0.99\n    while", "It changes self.alpha"),
    ("q", Q, "self.gamma", "0.97", "but with a discount of 0.97"),
    ("q", Q, UPDATE, BY_HAND.replace("self.alpha", "0.25"), "but with a step size of 0.25"),
    ("q", Q, UPDATE, BY_HAND.replace("self.alpha", "1 / self.visits[state][action]"), "a step size of 1/n"),
    (
        "q",
        Q,
        "\ndef",
        "def setup(self): self.q = defaultdict(lambda: [0, 0, 0])\ndef",
        "initial values of its own",
    ),
    ("q", Q, "self.choose(state)", "self.greedy(self.q[state])", "never explores"),
    (
        "q",
        Q,
        "state = after",
        "state = after or (self.rng.random() < 0.5 and self.game.start()) or None",
        "one game",
    ),
    (
        "q",
        Q,
        UPDATE,
        f"{UPDATE}; self.q[self.game.start()][2] -= not after",
        "It is not Q-learning. In episode 1",
    ),
    ("q", SARSA, "", "", "It is SARSA, where Q-learning was asked for."),
    ("sarsa", Q, "max(self.q[after])", "self.q[after][self.choose(after)]", "a next move other than"),
    ("mc", MC, "len(moves) - 1 - n", "n", "the moves before a move"),
    ("mc", MC, " - 1 - n", " - n", "every target once too often"),
]


@pytest.mark.parametrize(
    ("rule", "body", "old", "new", "named"), MISTAKES, ids=[each[-1] for each in MISTAKES]
)
def test_a_common_mistake_is_named(rule, body, old, new, named):
    finding = checked(body.replace(old, new), rule)
    assert not finding.ok and named in finding.sentence


def test_the_first_wrong_value_comes_with_its_numbers_and_its_line():
    assert checked(Q.replace("* future", "* future - self.q[state][action]"), "q").sentence.endswith(
        "In episode 1, line 13 took the value of investment in round 1, 12 health, 0 gold from 7 to 6.3. "
        "The move led to the values 7, 7 and 7, in a game that paid 0. "
        "With α 0.08 and γ 0.75, Q-learning gives 7 + 0.08 × (5.25 − 7) = 6.86."
    )
