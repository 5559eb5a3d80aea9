"""The lab's ready experiments. Each sets two runs side by side and concludes from what they measured."""

from collections.abc import Callable
from statistics import fmean
from typing import Any, NamedTuple

from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.measures import Point, column
from rpg_tui.learning.settings import ONE_OVER_N, Settings

SEEDS = 7
# Shares of the optimum.
MARGIN = 0.015  # less is too close to call
WIDE_MARGIN = 0.1

Curve = list[Point]


class Experiment(NamedTuple):
    name: str
    question: str
    what_to_watch: str
    runs: Callable[[Rules], list[dict[str, Any]]]  # how each differs from the textbook's settings
    conclusion: Callable[[Rules, Curve, Curve], str]  # from the medians of the two runs

    def settings(self, rules: Rules, seed: int) -> list[Settings]:
        return [Settings(textbook=True, seed=seed, **changes) for changes in self.runs(rules)]


def optimistic_value(rules: Rules) -> float:
    """The most that a game can pay."""
    return float(graph_of(rules).payoffs.max()) if rules.target is None else 100.0


def _compare(rules: Rules, first: float, second: float) -> tuple[float, str]:
    """The lead of the first as a share of the optimum, and the two in words."""
    lead = (first - second) / (optimum(rules) or 1)
    return lead, f"{words.amount(rules, first)} against {words.amount(rules, second)}"


def _methods(rules: Rules, q: Curve, mc: Curve) -> str:
    def standing(index: int) -> str:
        lead, figures = _compare(rules, mc[index].value, q[index].value)
        verdict = "leads" if lead > 0 else "trails"
        if abs(lead) <= WIDE_MARGIN:
            verdict = "is about level"
        return f"After {q[index].episodes:,} episodes Monte Carlo {verdict}, {figures}."

    return f"{standing(1)} {standing(-1)}"


def _stall(rules: Rules, slow: Curve, fast: Curve) -> str:
    lead, figures = _compare(rules, fast[-1].value, slow[-1].value)
    answer = "Yes" if lead < -WIDE_MARGIN else "Not here"
    return f"{answer}: the fast decay ends at {figures}."


def _optimism(rules: Rules, plain: Curve, hopeful: Curve) -> str:
    lead, figures = _compare(rules, hopeful[-1].value, plain[-1].value)
    answer = "They help" if lead > MARGIN else "Not here"
    return f"{answer}: the optimist ends at {figures}."


def _caution(rules: Rules, usual: Curve, cured: Curve) -> str:
    lead, figures = _compare(rules, cured[-1].value, usual[-1].value)
    answer = "Because of noise" if lead > MARGIN else "No clear cause here"
    rates = [each.death_rate for each in (usual[-1], cured[-1], Score(solve(rules)))]
    if rates[0] > rates[2] - 0.005:
        answer = "Here it is not"
    deaths = "Run 1 dies in {} of its games, run 2 in {} and best play in {}"
    return f"{answer}: run 2 ends at {figures}. {deaths.format(*map(words.percent, rates))}."


def _policies(rules: Rules, q: Curve, sarsa: Curve) -> str:
    lead, paid = _compare(rules, *(fmean(column(curve[len(curve) // 2 :], "reward")) for curve in (sarsa, q)))
    _, scores = _compare(rules, sarsa[-1].value, q[-1].value)
    answer = "SARSA does" if lead > MARGIN else "SARSA has no clear lead here"
    return f"{answer}: in the second half its episodes paid {paid}. Without random moves it gets {scores}."


def _bias(rules: Rules, q: Curve, double: Curve) -> str:
    lead, _ = _compare(rules, q[-1].believed, optimum(rules))
    answer = "Yes, more than best play gets" if lead > MARGIN else "Not here"
    _, believed = _compare(rules, q[-1].believed, double[-1].believed)
    _, scores = _compare(rules, q[-1].value, double[-1].value)
    return f"{answer}: Q-learning believes {believed} for Double Q, and gets {scores}."


EXPERIMENTS = (
    Experiment(
        "Methods",
        "Which learns sooner, Q-learning or Monte Carlo?",
        "Monte Carlo carries a reward to round 1 at once, luck and all. "
        "Q-learning moves it back one round each time a state is met again.",
        lambda rules: [{"method": "q"}, {"method": "mc"}],
        _methods,
    ),
    Experiment(
        "Stall",
        "Does a fast decay stall learning?",
        "Run 2 soon stops exploring. Value creeps back quickest along moves without a die, since they meet "
        "the same states again, and any value beats the zeros around it.",
        lambda rules: [{}, {"decay": 0.99}],
        _stall,
    ),
    Experiment(
        "Optimism",
        "Do optimistic values cure the stall?",
        "Both stop making random moves early, but to run 2 no tried move looks better than an untried one, "
        "so it goes on trying them.",
        lambda rules: [{"decay": 0.99}, {"decay": 0.99, "initial_q": optimistic_value(rules)}],
        _optimism,
    ),
    Experiment(
        "Caution",
        "Why is the AI over-cautious?",
        "With a constant α, bad luck can push a risky move below a sure one, and as ε falls it is not tried "
        "again. Run 2 averages the luck out and keeps exploring.",
        lambda rules: [{"episodes": 100_000}, {"episodes": 100_000, "alpha": ONE_OVER_N, "decay": 1}],
        _caution,
    ),
    Experiment(
        "SARSA",
        "Which earns more while it explores, Q-learning or SARSA?",
        "One move in five is random. Q-learning values best play (off-policy), and SARSA the play that it "
        "really makes, slips included (on-policy).",
        lambda rules: [
            {"method": method, "epsilon": 0.2, "decay": 1, "initial_q": optimistic_value(rules)}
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
            {"method": method, "alpha": 0.5, "decay": 1, "episodes": 60_000} for method in ("q", "double-q")
        ],
        _bias,
    ),
)
METHODS_RACE = EXPERIMENTS[0]  # the one that is about how learning starts
