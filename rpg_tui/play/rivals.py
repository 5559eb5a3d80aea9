"""The three rivals of a quest: one run of Q-learning on the road, caught at three moments."""

from dataclasses import replace
from hashlib import blake2b
from itertools import combinations

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import Graph, once_per_graph
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import optimum
from rpg_tui.game.rules import State
from rpg_tui.game.rules_file import format_rules
from rpg_tui.learning.learner import Learner
from rpg_tui.learning.settings import Settings
from rpg_tui.learning.textbook import TextbookTrainer

NAMES = ("Novice", "Journeyman", "Master")
AIMS = (0.6, 0.85)  # of the optimum, for the first two
RANDOM_MOVES = 3  # in a game, on average
MOST_MOVES = 600_000
MOMENTS = (1, 2, 3, 4, 6, 8, 12, 16, 20, 28, 40, 52, 68, 88, 120, 160, 240, 400)  # in thousandths of the run


class RivalLearner(Learner):
    """Q-learning that goes through each game from its end, with a step size that falls as a move is tried.

    It needs only the four basic operations, so it gives the same table on every machine.
    """

    def episode(self) -> None:
        moves = []
        state: State | None = self.game.start()
        while state is not None:
            action = self.choose(state)
            next_state, reward = self.game.step(state, action)
            moves.append((state, action, reward, next_state))
            state = next_state
        for state, action, reward, next_state in reversed(moves):
            self.alpha = 3 / (2 + self.visits[state][action])
            self.update(state, action, reward + (0 if next_state is None else max(self.q[next_state])))


@once_per_graph
def rivals_on(graph: Graph) -> list[Agent]:
    """The run has a fixed length and never sees a score. The referee picks afterwards."""
    rules = graph.rules
    seed = int.from_bytes(blake2b(format_rules(rules).encode(), digest_size=8).digest())
    games = min(1_000 * rules.rounds**2, max(1_000, MOST_MOVES // rules.rounds))
    epsilon = min(0.9, RANDOM_MOVES / rules.rounds)
    trainer = TextbookTrainer(graph, Settings(RivalLearner, seed=seed, epsilon=epsilon, decay=1))
    agents = []
    for moment in (*MOMENTS[:: min(6, 1 + graph.states // 100_000)], 1000):
        trainer.run(games * moment // 1000 - trainer.episodes)
        agents.append(trainer.snapshot())
    shares = [round(Score(agent).value / (optimum(rules) or 1), 9) for agent in agents[:-1]]
    picks = min(
        combinations(range(len(shares)), len(AIMS)),
        key=lambda pair: sum(abs(shares[place] - aim) for place, aim in zip(pair, AIMS, strict=True)),
    )
    return [replace(agents[place], name=name) for place, name in zip((*picks, -1), NAMES, strict=True)]
