"""The two ways in: to the lab, and to watching an AI learn."""

from typing import TYPE_CHECKING

from rpg_tui.lab.bench import Bench
from rpg_tui.lab.run import Run
from rpg_tui.lab.value_map import costliest
from rpg_tui.lab.watching import Film, learning, watched_settings
from rpg_tui.ui.lab.lab_screen import LabScreen
from rpg_tui.ui.lab.watch_screen import WatchScreen

if TYPE_CHECKING:
    from rpg_tui.ui.app import RpgApp


async def open_lab(app: "RpgApp", on_the_ai: bool = False) -> None:
    """The lab keeps its runs for as long as the rules stay. It can open on the map of the game's AI."""
    session = app.session
    if app.bench is None or app.bench.rules != session.rules:
        app.bench = Bench(session.rules, app.lab_settings)
    bench = app.bench
    bench.guest = None

    def set_up() -> None:
        if on_the_ai:
            session.advisor.wait()
            bench.guest = session.advisor.score
        costliest(bench.score)  # slow on large rules, and kept for the map

    await app.when_ready("Setting up the lab", set_up, lambda _: app.push_screen(LabScreen(bench)))


async def open_watch(app: "RpgApp") -> None:
    rules = app.session.rules

    def set_up() -> tuple[Film, Run]:
        run = Run(rules, watched_settings(rules, app.lab_settings.method, app.lab_settings.seed), points=None)
        return Film(learning(run)), run

    await app.when_ready("Setting up", set_up, lambda made: app.push_screen(WatchScreen(*made)))
