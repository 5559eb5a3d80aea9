"""The two ways in: to the lab, and to watching an AI learn."""

from typing import Any

from rpg_tui.exact.scoring import Score
from rpg_tui.lab.bench import Bench
from rpg_tui.lab.policy_map import PolicyMap
from rpg_tui.ui.lab.lab_screen import LabScreen

App = Any  # the app imports this module, so its class cannot be named here


async def open_lab(app: App, on_the_ai: bool = False) -> None:
    """The lab keeps its runs for as long as the rules stay. It can open on the map of the game's AI."""
    rules = app.session.rules
    advisor = app.session.advisor

    def set_up() -> tuple[Bench, PolicyMap]:
        bench = app.bench
        if bench is None or bench.rules != rules:
            bench = Bench(rules, *app.lab_choices[:2])
        grid = PolicyMap(advisor.agent.graph)
        bench.guest = None
        if on_the_ai:
            advisor.wait()
            bench.guest = Score(advisor.agent)
            grid.go_to_costliest(bench.guest)
        return bench, grid

    async def show(made: tuple[Bench, PolicyMap]) -> None:
        app.bench = made[0]
        await app.push_screen(LabScreen(app.session, *made))

    await app.when_ready("Setting up the lab", set_up, show)


async def open_watch(app: App, method: str = "q") -> None:
    await open_lab(app)
