import asyncio
import gc
import time
from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from hypothesis import strategies as st
from textual import events
from textual.geometry import Size
from textual.keys import key_to_character

from rpg_tui.exact.solver import solve
from rpg_tui.game.game import Game
from rpg_tui.game.rules import CLASSIC, Action, Rules
from rpg_tui.learning.settings import Settings
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.match import Venue
from rpg_tui.play.quest import open_quest
from rpg_tui.play.session import Session
from rpg_tui.storage.keeper import Keeper

gc.set_threshold(20_000)  # at the default, the screens' tests spend a seventh of their time collecting

ROOT = Path(__file__).parent.parent
A, I, S = Action  # noqa: E741
SEED = 4823  # rolls 1 and 2 first, so that "aasii" is TRACE; the next seed rolls 2, 2, 1, 2, 3
NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)
ROAD = Rules(
    road={
        2: {"place": "Cave", "min_damage": 2, "max_damage": 7, "gold_per_damage": 20},
        3: {"place": "Inn", "save_cost": -2},
        4: {"place": "Market", "investment_cost": 2, "multiplier": 2},
        5: {"place": "Desert", "investment_cost": 4, "save_cost": 2},
    }
)
TRACE = """\
Round(1) : State(h=12, g=0) -> Action=adventure
Round(2) : State(h=11, g=10) -> Action=adventure
Round(3) : State(h=9, g=30) -> Action=save
Round(4) : State(h=8, g=30) -> Action=investment
Round(5) : State(h=5, g=45) -> Action=investment
Final: h=2, g=67
"""
OWN_LEARNER = '''from rpg_tui.api import Learner


class Mine(Learner):
    """Q(s,a) += my own rule"""

    def episode(self):
        state = self.game.start()
        while state is not None:
            action = self.choose(state)
            next_state, reward = self.game.step(state, action)
            future = 0 if next_state is None else max(self.q[next_state])
            self.update(state, action, reward + self.gamma * future)
            state = next_state
'''


@st.composite
def terms(draw, pays):
    lowest = draw(st.integers(0, 3))
    return {
        "min_damage": lowest,
        "max_damage": lowest + draw(st.integers(0, 6)),
        "gold_per_damage": draw(st.sampled_from(pays)),
        "investment_cost": draw(st.integers(0, 4)),
        "multiplier": draw(st.decimals("0.1", "3", places=draw(st.sampled_from([1, 2, 25])))),
        "save_cost": draw(st.integers(-3, 2)),
    }


@st.composite
def small_rules(draw, pays=(0, 1, 10, 10**9), purses=(0, 7, 100, 10**9 + 1)):
    """With and without a target, healing and a road."""
    rounds = draw(st.integers(1, 4))
    return Rules(
        health=draw(st.integers(1, 14)),
        rounds=rounds,
        gold=draw(st.sampled_from(purses)),
        target=draw(st.none() | st.integers(1, 150)),
        **draw(terms(pays)),
        road=draw(st.dictionaries(st.integers(1, rounds), terms(pays))),
    )


def actions(letters):
    return [Action("ais".index(letter)) for letter in letters]


def game_of(letters, seed=SEED, rules=CLASSIC):
    game = Game(rules, seed)
    for action in actions(letters):
        game = game.play(action)
    return game


def new_session(level=None, agent="q", rules=CLASSIC, seed=SEED):
    return Session(Keeper(), Venue(rules), Advisor(rules, agent), seed, level)


def quest_session(road="7", seed=None, rival=None):
    session = new_session()
    venue = Venue.of(road) if isinstance(road, str) else Venue(road)
    session.begin(open_quest(session.keeper, venue, seed, rival and Advisor(venue.rules, rival)))
    return session


def play(session, letters):
    """Returns once the history has the moves, or has refused them."""
    for action in actions(letters):
        session.match.play(action)
    session.keeper._writer.submit(lambda: None).result()
    return session


def best_letters(match):
    game = match.game
    while not game.is_over:
        game = game.play(solve(game.rules).choose(game))
    return "".join(str(move.action)[0] for move in game.moves[len(match.game.moves) :])


def play_as(session, agent):
    while not session.match.game.is_over:
        session.match.play(agent.choose(session.match.game))
    return play(session, "")


def wait_for(condition):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


async def until(condition):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.02)


class Player:
    """Sits at the app: presses keys and reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def session(self):
        return self.app.session

    @property
    def match(self):
        return self.session.match

    async def press(self, keys):
        """Pilot's own `press` sleeps until the processor is idle, which takes most of a test's time."""
        for name in keys.split():
            self.app.post_message(events.Key(name, key_to_character(name)))
            await self._settle(frames=2)
        await self._settle(frames=3)  # the layout follows a frame or two later
        return self.screen

    async def _settle(self, frames):
        for _ in range(frames):
            await self.pilot.pause(0.001)
            await until(lambda: type(self.app.screen).__name__ != "Waiting")

    def resize(self, width, height):
        self.app._driver._size = (width, height)
        self.app.post_message(events.Resize(Size(width, height), Size(width, height)))

    async def sees(self, text):
        await until(lambda: text in self.screen)

    async def click_on(self, text):
        y, row = next((y, row) for y, row in enumerate(self.screen.splitlines()) if text in row)
        await self.click(row.index(text), y)
        await self.press("")

    async def click(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, screen_x=x, screen_y=y))
        await self._settle(frames=2)

    @property
    def footer(self):
        return " ".join(self.screen.splitlines()[-1].split())

    @property
    def words(self):
        """The screen as running text, so that a sentence can be found however it wraps."""
        return " ".join(self.screen.translate(dict.fromkeys(map(ord, "│║┃"), " ")).split())

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)


@asynccontextmanager
async def playing(session=None, size=(80, 24), first="game", lab_method="q", paints=False, **options):
    """Unless it `paints`, only the frames that the test reads are drawn, which saves a third of the time."""
    from rpg_tui.ui.app import RpgApp

    session = session or new_session(**options)
    action = {"game": "", "lab": "lab", "map": "lab(True)", "watch": "watch_learning"}[first]
    app = RpgApp(session.keeper, lambda: session, action, Settings(lab_method, textbook=True))
    with (
        nullcontext()
        if paints
        else patch("textual._compositor.Compositor.render_update", lambda *_, **__: None)
    ):
        async with app.run_test(size=size, notifications=True) as pilot:
            player = Player(pilot)
            await player.press("")
            yield player
    session.advisor.pause()
    play(session, "")
