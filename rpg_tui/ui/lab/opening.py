"""The two ways in: to the lab, and to watching an AI learn."""

from typing import TYPE_CHECKING

from rpg_tui.exact.scoring import Score
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.run import Run
from rpg_tui.lab.value_map import ValueMap
from rpg_tui.lab.watching import Film, learning, watched_settings
from rpg_tui.learning.settings import Settings
from rpg_tui.ui.lab.lab_screen import LabScreen
from rpg_tui.ui.lab.watch_screen import WatchScreen

if TYPE_CHECKING:
    from rpg_tui.ui.app import RpgApp


async def open_lab(app: "RpgApp", on_the_ai: bool = False) -> None:
    """The lab keeps its runs for as long as the rules stay. It can open on the map of the game's AI."""
    session = app.session
    seed, method, parameters = app.lab_choices
    if app.bench is None or app.bench.rules != session.rules:
        first = Settings(method, textbook=True, seed=seed % 2**63, parameters=parameters)
        app.bench = Bench(session.rules, first)
    bench = app.bench
    bench.guest = None

    def set_up() -> ValueMap:
        value_map = ValueMap(session.rules)
        if on_the_ai:
            session.advisor.wait()
            bench.guest = Score(session.advisor.agent)
            value_map.go_to_costliest(bench.guest)
        return value_map

    await app.when_ready(
        "Setting up the lab", set_up, lambda value_map: app.push_screen(LabScreen(session, value_map, bench))
    )


async def open_watch(app: "RpgApp", method: str = "q") -> None:
    session = app.session
    seed, *_ = app.lab_choices

    def set_up() -> tuple[ValueMap, Film, Run]:
        run = Run(session.rules, watched_settings(session.rules, method, seed), points=None)
        return ValueMap(session.rules), Film(learning(run)), run

    await app.when_ready("Setting up", set_up, lambda made: app.push_screen(WatchScreen(session, *made)))
