"""What there is to watch, frame by frame: a learner playing and learning, and the solver at work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import graph_of
from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import Rules, State
from rpg_tui.lab.run import Run
from rpg_tui.lab.worker import Worker, failure
from rpg_tui.learning.catalog import is_file
from rpg_tui.learning.recorder import Change, Event, Step, record_episode
from rpg_tui.learning.settings import ONE_OVER_N, Settings

MOST_STATES = 3_000
OFF_POLICY = ("q", "double-q")
SHOWN_EPISODES = (1, 2, 3, 10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000)
FRAMES_BETWEEN = 12  # two shown episodes
FRAMES_A_ROUND = 12  # of the solver
AT_FIRST = (
    "It knows nothing yet, and learns only from its own games. Its exact score is what it would get on "
    "average now, out of what best play gets."
)
MEANWHILE = (
    "It plays on, too fast to follow. ε is the chance of a random move, and α is how far a value moves "
    "towards its target, ◎."
)


class Frame(NamedTuple):
    score: Score  # as of the last whole episode
    agent: Agent  # the table at this moment
    seconds: float  # on screen, at the usual speed
    episode: int = 0
    events: Sequence[Event] = ()  # of the episode so far; none while episodes pass unseen
    cursor: State | None = None  # where something is happening
    note: str = ""

    @property
    def event(self) -> Event | None:
        """What is happening, unless the episode is over."""
        return self.events[-1] if self.cursor else None

    @property
    def steps(self) -> list[Step]:
        return [event for event in self.events if isinstance(event, Step)]


class Film:
    """`advance` may run a user's code, so a screen calls it on another thread."""

    is_over = False
    error = ""

    def __init__(self, frames: Iterator[Frame]) -> None:
        self.frame = next(frames)
        self._frames = frames
        self._lock = Lock()

    def advance(self) -> None:
        with self._lock:
            try:
                self.frame = next(self._frames)
            except StopIteration:
                self.is_over = True
            except Exception as error:
                self.error = failure(error)


def require_watchable(rules: Rules) -> None:
    states = graph_of(rules).states
    if states > MOST_STATES:
        raise InputError(
            f"These rules have {states:,} states, too many to learn one game at a time while you watch "
            f"(the limit is {MOST_STATES:,}). Use --agent q for an AI that is trained on them."
        )


def watched_settings(rules: Rules, method: str | Path | type, seed: int) -> Settings:
    """With α = 1/n and a steady ε the score climbs all the way. A user's own file keeps the defaults."""
    require_watchable(rules)
    settings = Settings(method, textbook=True, episodes=SHOWN_EPISODES[-1], seed=seed % 2**64)
    if is_file(method):
        return settings
    # An on-policy method learns the value of its random moves too, so it can afford fewer of them.
    epsilon = 0.5 if method in OFF_POLICY else 0.3
    return replace(settings, alpha=ONE_OVER_N, epsilon=epsilon, decay=1)


def background_learner(rules: Rules, method: str, seed: int) -> Worker:
    """A blank AI that learns while the player plays. It starts paused."""
    run = Run(rules, watched_settings(rules, method, seed), points=200)
    return Worker([run], seconds_per_point=0.5)


def learning(run: Run) -> Iterator[Frame]:
    """A few episodes whole, and those between them in a moment."""
    trainer = run.learner
    yield _still(run, 5, AT_FIRST)
    for shown in SHOWN_EPISODES:
        for mark in np.geomspace(trainer.episodes + 1, shown, FRAMES_BETWEEN).astype(int).tolist():
            if unseen := max(0, mark - 1 - trainer.episodes):
                trainer.run(unseen)
                run.add_point()
                yield _still(run, 0.2, MEANWHILE)
        yield from _episode(run)
        run.add_point()
    yield _still(run, 0, "That was its last episode. The arrow keys show what it learned in each state.")


def stepping(run: Run) -> Iterator[Frame]:
    """Every further episode of a run in the lab."""
    while True:
        yield from _episode(run)


def solving(rules: Rules) -> Iterator[Frame]:
    """Backward induction: the table fills from the last round to the first."""
    exact = solve(rules)
    graph = exact.graph
    filled = np.zeros_like(exact.q, dtype=bool)
    for round_, rows in graph.backwards():
        health, _ = graph.health_and_gold(round_)
        by_health = rows.start + np.argsort(health, kind="stable")
        for nodes in np.array_split(by_health, min(FRAMES_A_ROUND, len(health))):
            filled = filled.copy("F")
            filled[nodes] = True
            yield Frame(Score(exact), replace(exact, filled=filled), 1.2, cursor=graph.state(nodes[-1]))


def end_of(step: Step, rules: Rules) -> State:
    """A learner is told only that a game is over, and its reward. It died if nothing else pays that."""
    outcomes = rules.outcomes(step.state, step.action)
    endings = [each for each in outcomes if rules.is_over(each) and rules.payoff(each.gold) == step.reward]
    return step.next_state or max(endings)


def _still(run: Run, seconds: float, note: str = "") -> Frame:
    return Frame(run.score, run.score.agent, seconds, run.episodes, note=note)


def _episode(run: Run) -> Iterator[Frame]:
    """Trains one episode and replays it. A new value reaches the map when its update is shown."""
    with run.lock:
        trainer = run.learner
        if trainer.episodes > run.episodes or not run.episodes:  # its table is not on show yet
            run.show(Score(trainer.snapshot()))
        before = run.score
        events = record_episode(trainer)
        run.show(Score(trainer.snapshot()))
    agent: Any = before.agent
    after: Any = run.score.agent
    is_shown = np.zeros_like(agent.q, dtype=bool)
    for index, event in enumerate(events):
        (node,) = agent.graph.nodes(np.array([event.state]))
        if node < 0:  # a learner may update a state that cannot occur
            continue
        seconds = 0.8
        if isinstance(event, Change):
            is_shown[node, event.action] = True
            q = np.where(is_shown, after.q, agent.q)
            agent = replace(agent, q=q, visits=np.where(is_shown, after.visits, agent.visits))
            seconds = min(0.7, 8 / len(events))  # a learner that plans makes many updates
        yield Frame(before, agent, seconds, run.episodes, events[: index + 1], event.state)
    yield _still(run, 1.2)._replace(events=events)
