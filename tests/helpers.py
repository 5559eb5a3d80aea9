import asyncio
import time
from contextlib import asynccontextmanager
from pathlib import Path

from hypothesis import strategies as st

from rpg_tui.game.game import Game
from rpg_tui.game.rules import CLASSIC, Action, Rules
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.session import Session
from rpg_tui.storage.history import History

ROOT = Path(__file__).parent.parent
A, I, S = Action  # noqa: E741
SEED = 4823  # rolls 1 and 2 first, so that "aasii" is TRACE; the next seed rolls 2, 2, 1, 2, 3
TRACE = """\
Round(1) : State(h=12, g=0) -> Action=adventure
Round(2) : State(h=11, g=10) -> Action=adventure
Round(3) : State(h=9, g=30) -> Action=save
Round(4) : State(h=8, g=30) -> Action=investment
Round(5) : State(h=5, g=45) -> Action=investment
Final: h=2, g=67
"""


@st.composite
def small_rules(draw):
    lowest = draw(st.integers(0, 3))
    return Rules(
        health=draw(st.integers(1, 14)),
        rounds=draw(st.integers(1, 4)),
        gold=draw(st.sampled_from([0, 7, 100, 10**9 + 1])),
        target=draw(st.none() | st.integers(1, 150)),
        min_damage=lowest,
        max_damage=lowest + draw(st.integers(0, 6)),
        gold_per_damage=draw(st.sampled_from([0, 1, 10, 10**9])),
        investment_cost=draw(st.integers(0, 4)),
        multiplier=draw(st.decimals("0.1", "3", places=draw(st.sampled_from([1, 2, 25])))),
        save_cost=draw(st.integers(0, 2)),
    )


def actions(letters):
    return [Action("ais".index(letter)) for letter in letters]


def game_of(letters, seed=SEED, rules=CLASSIC):
    game = Game(rules, seed)
    for action in actions(letters):
        game = game.play(action)
    return game


def new_session(level=None, agent="q", rules=CLASSIC, seed=SEED):
    return Session(Advisor(rules, agent), History(), seed, level)


def play(session, letters):
    for action in actions(letters):
        session.match.play(action)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


async def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.02)


class Player:
    """Sits at the app: presses keys and reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.session, self.match = self.app.session, self.app.session.match

    async def press(self, keys):
        await self.pilot.press(*keys.split())
        await self.pilot.pause()
        return self.screen

    async def sees(self, text):
        await until(lambda: text in self.screen)

    async def click_on(self, text):
        y, row = next((y, row) for y, row in enumerate(self.screen.splitlines()) if text in row)
        await self.pilot.click(offset=(row.index(text), y))
        await self.pilot.pause()

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)


@asynccontextmanager
async def playing(session=None, size=(80, 24), **options):
    from rpg_tui.ui.app import RpgApp

    session = session or new_session(**options)
    async with RpgApp(session).run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield Player(pilot)
    session.close()
