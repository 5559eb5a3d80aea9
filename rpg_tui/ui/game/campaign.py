"""The campaign: its roads and their stars."""

from collections.abc import Awaitable, Callable, Iterator

from textual.binding import Binding
from textual.widget import Widget

from rpg_tui.coach import progress
from rpg_tui.game import words
from rpg_tui.game.roads import campaign, road_title
from rpg_tui.play.session import Session
from rpg_tui.ui.common.keys import BACK, HELP, QUIT, key, list_keys
from rpg_tui.ui.common.page import Page
from rpg_tui.ui.common.text import FAINT, GOLD, MUTED, aligned, line
from rpg_tui.ui.common.widgets import Choices, Lines
from rpg_tui.ui.game.road_strip import Journey, RoadStrip
from rpg_tui.ui.game.scene import Scene, Tale
from rpg_tui.ui.game.story import place_picture

ROWS = list_keys("Choose", "Choose a road")
PLAY = key("enter,space", "play", "Set out", "Play it as a quest, on fresh dice")


class CampaignScreen(Page):
    KEYS = [*ROWS, PLAY, BACK, HELP]
    BINDINGS = [*KEYS]

    def __init__(self, session: Session, set_out: Callable[[str], Awaitable[None]]) -> None:
        super().__init__(session)
        quests = session.keeper.quests()
        self._set_out = set_out
        self._roads = campaign()
        self._stars = progress.best_stars(quests)
        self._open = progress.open_roads(quests)
        rows = [
            [
                (f"{number:>2}", MUTED),
                (road_title(road.name), "bold" if is_open else FAINT),
                (words.stars(self._stars.get(road.name, 0)), GOLD) if is_open else ("closed", FAINT),
                (words.counted(road.rules.rounds, "round"), MUTED if is_open else FAINT),
                (road.lesson.split(". ")[0], "" if is_open else FAINT),
            ]
            for number, road in enumerate(self._roads, start=1)
            for is_open in [road.name in self._open]
        ]
        self._list = Choices(*aligned(rows, "><<<<"), classes="panel")
        self._list.highlighted = self._open.index(progress.next_road(quests))
        self._road = RoadStrip()
        self._lesson = Lines(classes="prose")
        self._scene = Scene()

    def body(self) -> Iterator[Widget]:
        yield from (self._list, self._road, self._lesson, self._scene)

    def offered(self) -> list[Binding]:
        return [BACK, ROWS[0], PLAY, HELP, QUIT]

    def draw(self) -> None:
        road = self._roads[self._list.row]
        won = sum(self._stars.get(each.name, 0) for each in self._roads)
        self.title_bar.show((("Campaign", "bold"), [(f"★ {won} of {3 * len(self._roads)}", GOLD)]))
        rules = road.rules
        is_open = road.name in self._open
        self._road.show(Journey(rules, 0, self.app.size.width))
        lock = (
            "" if is_open else (f" A star on {road_title(self._open[-1])} opens the next road.", "$warning")
        )
        self._lesson.show([line(road.lesson, lock)])
        self._scene.display = self.is_tall
        landmark = max(
            dict(rules.road) or [1], key=lambda n: (rules.terms(n).gold_per_damage, rules.terms(n).multiplier)
        )
        self._scene.show(Tale(place_picture(rules, landmark), None, []))

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    def action_move(self, by: int) -> None:
        self._list.go_to(self._list.row + by)

    async def action_play(self) -> None:
        if (name := self._roads[self._list.row].name) in self._open:
            await self.action_back()
            await self._set_out(name)
