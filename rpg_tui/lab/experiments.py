"""The lab's ready experiments. Each sets two runs side by side and concludes from what they measured."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import NamedTuple

from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.measures import Point
from rpg_tui.learning.settings import ONE_OVER_N, Settings

SEEDS = 7
# Shares of the optimum.
MARGIN = 0.015  # less is too close to call
WIDE_MARGIN = 0.1

Curve = list[Point]

_textbook = partial(Settings, textbook=True)


class Experiment(NamedTuple):
    name: str
    question: str
    what_to_watch: str
    runs: Callable[[Rules], list[Settings]]
    conclusion: Callable[[Rules, Curve, Curve], str]  # from the medians of the two runs

    def settings(self, rules: Rules, seed: int) -> list[Settings]:
        return [replace(run, seed=seed) for run in self.runs(rules)]


def optimistic_value(rules: Rules) -> float:
    """The most that a game can pay."""
    return float(graph_of(rules).payoffs.max()) if rules.target is None else 100.0


def _compare(rules: Rules, first: float, second: float) -> tuple[float, str]:
    """The lead of the first as a share of the optimum, and the two in words."""
    lead = (first - second) / (optimum(rules) or 1)
    return lead, f"{words.amount(rules, first)} against {words.amount(rules, second)}"


def _compare_ends(rules: Rules, first: Curve, second: Curve) -> tuple[float, str]:
    return _compare(rules, first[-1].value, second[-1].value)


def _late_reward(curve: Curve) -> float:
    return fmean(point.reward for point in curve[len(curve) // 2 :])


def _methods(rules: Rules, q: Curve, mc: Curve) -> str:
    def standing(index: int) -> str:
        lead, figures = _compare(rules, mc[index].value, q[index].value)
        verdict = "leads" if lead > 0 else "trails"
        if abs(lead) <= WIDE_MARGIN:
            verdict = "is about level"
        return f"After {q[index].episodes:,} episodes Monte Carlo {verdict}, {figures}."

    return f"{standing(1)} {standing(-1)}"


def _stall(rules: Rules, slow: Curve, fast: Curve) -> str:
    lead, figures = _compare_ends(rules, fast, slow)
    answer = "Yes" if lead < -WIDE_MARGIN else "Not here"
    return f"{answer}: the fast decay ends at {figures}."


def _optimism(rules: Rules, plain: Curve, hopeful: Curve) -> str:
    lead, figures = _compare_ends(rules, hopeful, plain)
    answer = "They help" if lead > MARGIN else "Not here"
    return f"{answer}: the optimist ends at {figures}."


def _caution(rules: Rules, usual: Curve, cured: Curve) -> str:
    lead, figures = _compare_ends(rules, cured, usual)
    answer = "Because of noise" if lead > MARGIN else "No clear cause here"
    deaths = usual[-1].death_rate
    best_deaths = Score(solve(rules)).death_rate
    if deaths > best_deaths - 0.005:
        answer = "Here it is not"
    return (
        f"{answer}: run 2 ends at {figures}. Run 1 dies in {words.percent(deaths)} of its games, "
        f"run 2 in {words.percent(cured[-1].death_rate)} and best play in {words.percent(best_deaths)}."
    )


def _policies(rules: Rules, q: Curve, sarsa: Curve) -> str:
    lead, paid = _compare(rules, _late_reward(sarsa), _late_reward(q))
    _, scores = _compare_ends(rules, sarsa, q)
    answer = "SARSA does" if lead > MARGIN else "SARSA has no clear lead here"
    return f"{answer}: in the second half its episodes paid {paid}. Without random moves it gets {scores}."


def _bias(rules: Rules, q: Curve, double: Curve) -> str:
    lead, _ = _compare(rules, q[-1].believed, optimum(rules))
    answer = "Yes, more than best play gets" if lead > MARGIN else "Not here"
    _, believed = _compare(rules, q[-1].believed, double[-1].believed)
    _, scores = _compare_ends(rules, q, double)
    return f"{answer}: Q-learning believes {believed} for Double Q, and gets {scores}."


EXPERIMENTS = (
    Experiment(
        "Methods",
        "Which learns sooner, Q-learning or Monte Carlo?",
        "Monte Carlo carries a reward to round 1 at once, luck and all. "
        "Q-learning moves it back one round each time a state is met again.",
        lambda rules: [_textbook("q"), _textbook("mc")],
        _methods,
    ),
    Experiment(
        "Stall",
        "Does a fast decay stall learning?",
        "Run 2 soon stops exploring. Value creeps back quickest along moves without a die, since they meet "
        "the same states again, and any value beats the zeros around it.",
        lambda rules: [_textbook(), _textbook(decay=0.99)],
        _stall,
    ),
    Experiment(
        "Optimism",
        "Do optimistic values cure the stall?",
        "Both stop making random moves early, but to run 2 no tried move looks better than an untried one, "
        "so it goes on trying them.",
        lambda rules: [_textbook(decay=0.99), _textbook(decay=0.99, initial_q=optimistic_value(rules))],
        _optimism,
    ),
    Experiment(
        "Caution",
        "Why is the AI over-cautious?",
        "With a constant α, bad luck can push a risky move below a sure one, and as ε falls it is not tried "
        "again. Run 2 averages the luck out and keeps exploring.",
        lambda rules: [_textbook(episodes=100_000), _textbook(episodes=100_000, alpha=ONE_OVER_N, decay=1)],
        _caution,
    ),
    Experiment(
        "SARSA",
        "Which earns more while it explores, Q-learning or SARSA?",
        "One move in five is random. Q-learning values best play (off-policy), and SARSA the play that it "
        "really makes, slips included (on-policy).",
        lambda rules: [
            _textbook(method, epsilon=0.2, decay=1, initial_q=optimistic_value(rules))
            for method in ("q", "sarsa")
        ],
        _policies,
    ),
    Experiment(
        "Bias",
        "Does the max make Q-learning believe too much?",
        "A large α makes values noisy, and the highest of noisy values is too high. Double Q-learning picks "
        "a move with one table and values it with another.",
        lambda rules: [
            _textbook(method, alpha=0.5, decay=1, episodes=60_000) for method in ("q", "double-q")
        ],
        _bias,
    ),
)
METHODS_RACE = EXPERIMENTS[0]  # the one that is about how learning starts
