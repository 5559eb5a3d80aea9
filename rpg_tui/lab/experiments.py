"""The lab's ready experiments. Each sets two runs side by side and concludes from what they measured."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import optimum, solve
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.measures import Point
from rpg_tui.learning.settings import ONE_OVER_N, Settings

SEEDS = 7
MARGIN = 0.02  # of the optimum: less is too close to call
STALLED = 0.1

Arm = dict[str, Any]


class Experiment(NamedTuple):
    name: str
    question: str
    what_to_watch: str
    arms: Callable[[Rules], tuple[Arm, Arm]]
    conclusion: Callable[[Rules, Point, Point], str]  # from the last medians of the two runs

    def settings(self, rules: Rules, seed: int) -> list[Settings]:
        return [Settings(textbook=True, seed=seed, **arm) for arm in self.arms(rules)]


def optimistic_value(rules: Rules) -> float:
    """The most that a game can pay."""
    return float(graph_of(rules).payoffs.max()) if rules.target is None else 100.0


def _lead(rules: Rules, first: float, second: float) -> float:
    return (first - second) / (optimum(rules) or 1)


def _against(rules: Rules, first: float, second: float) -> str:
    return f"{words.amount(rules, first)} against {words.amount(rules, second)}"


def _methods(rules: Rules, q: Point, mc: Point) -> str:
    lead = _lead(rules, q.value, mc.value)
    winner = "Neither wins" if abs(lead) < MARGIN else f"{'Q-learning' if lead > 0 else 'Monte Carlo'} wins"
    return f"{winner} here: {_against(rules, q.value, mc.value)}."


def _stall(rules: Rules, slow: Point, fast: Point) -> str:
    answer = "Yes" if _lead(rules, slow.value, fast.value) > STALLED else "Not here"
    return f"{answer}: the fast decay ends at {_against(rules, fast.value, slow.value)}."


def _optimism(rules: Rules, plain: Point, hopeful: Point) -> str:
    answer = "It helps" if _lead(rules, hopeful.value, plain.value) > MARGIN else "Not here"
    return f"{answer}: the optimist ends at {_against(rules, hopeful.value, plain.value)}."


def _caution(rules: Rules, usual: Point, cured: Point) -> str:
    best = Score(solve(rules)).death_rate
    is_cautious = usual.death_rate < best - 0.005
    helps = _lead(rules, cured.value, usual.value) > MARGIN
    verdict = ("Over-cautious" if is_cautious else "Not over-cautious") + (
        ", and run 2 does better" if helps else " here"
    )
    deaths = " against ".join(words.percent(rate) for rate in (cured.death_rate, usual.death_rate))
    scores = _against(rules, cured.value, usual.value)
    return f"{verdict}: {scores}. Deaths are {deaths}; in best play, {words.percent(best)}."


def _beliefs(rules: Rules, names: tuple[str, str], points: tuple[Point, Point]) -> str:
    return "; ".join(
        f"{name} believes {words.amount(rules, point.believed)} and gets {words.amount(rules, point.value)}"
        for name, point in zip(names, points, strict=True)
    )


def _policies(rules: Rules, q: Point, sarsa: Point) -> str:
    verdict = (
        "SARSA values the random play"
        if _lead(rules, q.believed, sarsa.believed) > STALLED
        else "No clear gap"
    )
    return f"{verdict}: {_beliefs(rules, ('Q-learning', 'SARSA'), (q, sarsa))}."


def _bias(rules: Rules, q: Point, double: Point) -> str:
    verdict = (
        "Yes, more than best play gets" if _lead(rules, q.believed, optimum(rules)) > MARGIN else "Not here"
    )
    return f"{verdict}: {_beliefs(rules, ('Q-learning', 'Double Q'), (q, double))}."


_RANDOM_PLAY: Arm = {"decay": 1, "episodes": 60_000}
EXPERIMENTS = (
    Experiment(
        "Methods",
        "Q-learning or Monte Carlo?",
        "Monte Carlo carries a reward to round 1 at once, along with the luck of the whole game. "
        "Q-learning's moves back only one round each time a state is met again.",
        lambda rules: ({"method": "q"}, {"method": "mc"}),
        _methods,
    ),
    Experiment(
        "Stall",
        "Does a fast decay stall learning?",
        "Run 2 soon stops exploring. Value creeps back quickest along moves without a die, since they meet "
        "the same states again, and any value beats the zeros around it.",
        lambda rules: ({}, {"decay": 0.99}),
        _stall,
    ),
    Experiment(
        "Optimism",
        "Do optimistic values cure the stall?",
        "Both stop making random moves early, but to run 2 no tried move looks better than an untried one, "
        "so it goes on trying them.",
        lambda rules: ({"decay": 0.99}, {"decay": 0.99, "initial_q": optimistic_value(rules)}),
        _optimism,
    ),
    Experiment(
        "Caution",
        "Why is the agent over-cautious?",
        "With a constant α, bad luck can push a risky move below a sure one, and as ε falls it is not tried "
        "again. Run 2 averages the luck out and keeps exploring.",
        lambda rules: ({"episodes": 100_000}, {"episodes": 100_000, "alpha": ONE_OVER_N, "decay": 1}),
        _caution,
    ),
    Experiment(
        "On-policy",
        "On-policy or off-policy: whose play is valued?",
        "Both move at random throughout. Q-learning's target takes the best next move, and SARSA's the one "
        "that is really played. Compare what they believe.",
        lambda rules: (_RANDOM_PLAY, _RANDOM_PLAY | {"method": "sarsa"}),
        _policies,
    ),
    Experiment(
        "Bias",
        "Does the max make Q-learning believe too much?",
        "A large α makes values noisy, and the highest of noisy values is too high. Double Q-learning picks "
        "a move with one table and values it with another.",
        lambda rules: (_RANDOM_PLAY | {"alpha": 0.5}, _RANDOM_PLAY | {"alpha": 0.5, "method": "double-q"}),
        _bias,
    ),
)
