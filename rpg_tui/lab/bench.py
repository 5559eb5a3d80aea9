"""The state of the lab: its settings, the runs on the bench and the curves of earlier ones."""

from dataclasses import replace
from typing import NamedTuple

from rpg_tui.exact.agent import Agent
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.dials import Dials
from rpg_tui.lab.experiments import SEEDS, Experiment
from rpg_tui.lab.measures import Point
from rpg_tui.lab.run import Run
from rpg_tui.lab.updates import Update
from rpg_tui.lab.worker import Worker
from rpg_tui.learning.settings import Settings

POINTS = 60
SECONDS_PER_POINT = 0.25
MAX_CURVES = 6


class Curve(NamedTuple):
    settings: Settings
    points: list[Point]
    latest: Point


class Lab:
    episode: int  # the one being stepped through
    updates: list[Update]
    updates_shown: int

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        self.rules = rules
        self.dials = Dials(rules, seed % 2**63)
        self.experiment: Experiment | None = None
        self._earlier: list[Curve] = []
        self.worker = Worker([], SECONDS_PER_POINT)
        self.reset()

    @property
    def run(self) -> Run:
        return self.worker.runs[-1]

    @property
    def agent(self) -> Agent:
        agent = self.run.score.agent
        return replace(agent, name=f"lab {agent.name}")

    @property
    def curves(self) -> list[Curve]:
        """An experiment is shown alone; the player's own runs come back after it."""
        earlier = [] if self.experiment else self._earlier
        return [*earlier, *(Curve(run.settings, run.curve, run.latest) for run in self.worker.runs)]

    @property
    def has_new_settings(self) -> bool:
        return self._settings != self.dials.settings

    def turn_dial(self, by: int) -> None:
        """A run that has begun keeps its settings; the new ones apply to the next."""
        self.dials.turn(by)
        if not self.worker.is_running and self.run.latest.episodes == 0:
            self.reset()

    def start_or_pause(self) -> None:
        if not self.worker.is_running and (self.has_new_settings or self.worker.is_done):
            self.reset()
        self.worker.toggle()

    def reset(self) -> None:
        """A blank agent with the present settings. The last run stays as a curve."""
        self._put_on_bench([Run(self.rules, self.dials.settings, POINTS)], None)

    def clear_earlier(self) -> None:
        self._earlier = []

    def start_experiment(self, experiment: Experiment) -> None:
        runs = [Run(self.rules, arm, POINTS, SEEDS) for arm in experiment.arms(self.rules)]
        self._put_on_bench(runs, experiment)
        self.worker.resume()

    def next_update(self) -> None:
        """Shows one more update of the episode being stepped through, or trains the next episode."""
        self.worker.pause()
        if self.updates_shown >= len(self.updates) or self.episode != self.run.latest.episodes:
            self.updates, self.updates_shown = self.run.one_episode(), 0
            self.episode = self.run.latest.episodes
        self.updates_shown += 1

    def finding(self) -> str:
        """What the experiment has measured so far."""
        first, second = (words.amount(self.rules, run.latest.value) for run in self.worker.runs)
        return f"{first} against {second}, medians of {SEEDS} seeds."

    def _put_on_bench(self, runs: list[Run], experiment: Experiment | None) -> None:
        self.worker.pause()
        if self.experiment is None:
            self._earlier = [curve for curve in self.curves if len(curve.points) > 1][1 - MAX_CURVES :]
        full_speed = self.worker.full_speed
        self.worker, self.experiment = Worker(runs, SECONDS_PER_POINT), experiment
        self.worker.full_speed = full_speed
        self._settings = self.dials.settings
        self.updates = []
        self.updates_shown = self.episode = 0
