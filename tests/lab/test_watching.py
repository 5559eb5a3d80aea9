from itertools import takewhile
from pathlib import Path

import numpy as np
import pytest
from helpers import OWN_LEARNER

from rpg_tui import api
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.lab.run import Run
from rpg_tui.lab.watching import SHOWN_EPISODES, background_learner, learning, solving, watched_settings
from rpg_tui.learning.recorder import Change


def frames_of(method):
    return learning(Run(CLASSIC, watched_settings(CLASSIC, method, 0), points=None))


@pytest.mark.parametrize("method", ["q", "mc"])
def test_about_two_minutes_of_watching_end_above_95_percent(method):
    frames = list(frames_of(method))
    assert tuple(dict.fromkeys(frame.episode for frame in frames if frame.events)) == SHOWN_EPISODES
    assert 100 < sum(frame.seconds for frame in frames) < 150
    shares = {frame.episode: frame.score.value / frame.score.optimal_value for frame in frames}
    assert shares[3] < 0.5 and shares[3] < shares[300] < shares[100_000] and shares[100_000] > 0.95
    for frame in frames:
        if isinstance(frame.event, Change):  # the map shows each new value as it is made
            assert frame.agent.values(frame.cursor)[frame.event.action] == frame.event.new


def test_the_watched_episodes_are_the_ones_that_it_learns_from():
    *_, last = takewhile(lambda frame: frame.episode <= 300, frames_of("q"))
    unwatched = api.new_trainer(CLASSIC, watched_settings(CLASSIC, "q", 0))
    unwatched.run(300)
    assert np.array_equal(last.agent.q, unwatched.snapshot().q)


def test_a_learner_that_never_calls_update_still_shows_its_moves():
    by_hand = "self.q[state][action] += self.alpha * (reward + self.gamma * future - self.q[state][action])"
    update = "self.update(state, action, reward + self.gamma * future)"
    Path("mine.py").write_text(OWN_LEARNER.replace(update, by_hand), encoding="utf-8")
    *_, last = takewhile(lambda frame: frame.episode <= 1, frames_of("mine.py"))
    assert last.steps[0].state == CLASSIC.start and last.steps[-1].next_state is None


def test_large_rules_are_refused_with_the_way_out():
    with pytest.raises(InputError, match=r"15,057 states.*--agent q"):
        background_learner(Rules(health=30, rounds=10), "q", 0)


def test_the_solver_fills_each_state_only_after_those_that_it_leads_to():
    frames = list(solving(CLASSIC))
    for frame in frames:
        state = frame.cursor
        ahead = [each for action in api.Action for each in CLASSIC.outcomes(state, action)]
        for each in [state, *ahead]:
            assert CLASSIC.is_over(each) or None not in frame.agent.values(each)
    assert (frames[0].cursor.round, frames[-1].cursor) == (5, CLASSIC.start)
    assert frames[0].agent.values(CLASSIC.start) == (None,) * 3 and frames[-1].agent.tried().all()
