"""A quest: the road, the gauge and, at its end, the result."""

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from rpg_tui.coach import progress
from rpg_tui.coach.review import review
from rpg_tui.game import clock, words
from rpg_tui.game.game import Move
from rpg_tui.game.roads import day_of, road_title
from rpg_tui.play import reports
from rpg_tui.play.match import Venue
from rpg_tui.play.quest import Quest, open_quest
from rpg_tui.storage.record import Turn
from rpg_tui.ui.common.dialog import Reading
from rpg_tui.ui.common.keys import HELP, QUIT, hint, labelled
from rpg_tui.ui.common.text import GOLD, MUTED, Part, grade_mark, line, spaced
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.game import keys
from rpg_tui.ui.game.gauge import Gauge, Race
from rpg_tui.ui.game.match_screen import MatchScreen
from rpg_tui.ui.game.story import pictures


class QuestScreen(MatchScreen):
    KEYS = keys.QUEST_KEYS
    BINDINGS = [*KEYS]

    def __init__(self, quest: Quest) -> None:
        self._quest = quest
        super().__init__()
        self._gauge = Gauge()
        self._share = Lines(id="share", classes="prose")
        self._share_line = ""

    @property
    def match(self) -> Quest:
        return self._quest

    def under_the_cards(self) -> list[Widget]:
        return [self._gauge, self.result, self._share]

    def read_history(self) -> None:
        records = self.session.keeper.records()
        self._streak, _ = progress.streaks(records, clock.today())
        self._stars = progress.best_stars(records)
        self._what_next = reports.what_next(self.match.venue.road, records)

    def offered(self) -> list[Binding]:
        if self.match.game.is_over:
            again = labelled(keys.NEW_GAME, "Try again" if self.match.venue.seed is None else "Replay")
            if self._stars.get(self.match.venue.road):
                return [labelled(keys.ENTER, "Onwards"), keys.ANALYSIS, again, keys.MENU, QUIT]
            return [keys.ANALYSIS, keys.COPY, again, keys.MENU, QUIT]
        if self.match.is_decided:
            return [keys.PLAY_OUT, keys.MENU, HELP, QUIT]
        return [*keys.MOVES, keys.MENU, HELP, QUIT]

    def draw(self) -> None:
        quest = self.match
        game = quest.game
        record = quest.record
        notes: list[Part] = []
        if quest.is_replay:
            notes.append(("replay, not rated", "$warning"))
        if day_of(quest.venue.road):
            notes.append((f"streak {self._streak}", "bold"))
        notes.append((f"AI: {quest.ai_title}", MUTED))
        self.show_match(notes, marks={})
        # In a short window the opening words need the rows.
        self._gauge.display = bool(game.moves) or not self.is_short
        self._gauge.show(Race(game, quest.ai_game))
        self._gauge.set_class(quest.is_decided, "-alarm")
        self._gauge.border_subtitle = reports.standing(quest)
        if quest.is_decided:
            self._gauge.border_subtitle = spaced(
                (reports.why_decided(game), "bold $error"), hint(keys.PLAY_OUT)
            )
        self._share.display = game.is_over
        if record and game.is_over:
            self.result.show(game, [*reports.quest_result(record)], record.stars)
            self.result.border_subtitle = self._what_next
            self._share.show([line(("To share: ", MUTED), reports.share_line(record))])

    def remarks(self, move: Move, turn: Turn) -> list[Content]:
        graded = review(self.match.rules, [move]).moves[0]
        if reports.found_surprise(self.match.rules, graded):
            return [line((text, f"bold {GOLD}")) for text in ("! surprise", "!")]
        return [grade_mark(graded.verdict, with_name=True), grade_mark(graded.verdict)]

    def on_mount(self) -> None:
        if self.match.is_waiting:
            self.notify(reports.RESUMED, timeout=3)

    def acted(self) -> None:
        quest = self.match
        if quest.was_behind:
            quest.was_behind = False
            self.notify(reports.TAKEN_UP)
        if quest.record and quest.game.is_over and not self._share_line:
            self._share_line = reports.share_line(quest.record)
            self.app.copy_to_clipboard(self._share_line)
            self.read_history()
        super().acted()

    async def take_key(self, name: str) -> bool:
        if name in keys.NOT_IN_A_QUEST and not self.match.game.is_over:
            self.notify("A quest has no help and no restart. If you leave by the menu, it waits.", timeout=3)
            return True
        return await super().take_key(name)

    def action_copy(self) -> None:
        if self._share_line:
            self.app.copy_to_clipboard(self._share_line)
            self.notify("Sent to the clipboard. The line is also printed when you leave.")

    async def go_on(self) -> None:
        keeper = self.session.keeper
        if not self._stars.get(self.match.venue.road):
            await self.action_analysis()
        elif all(self._stars.values()):
            await self.open(Reading("The campaign is won", self._homecoming()))
        else:
            await self.app.begin(lambda: open_quest(keeper, Venue.of(progress.next_road(keeper.records()))))

    def _homecoming(self) -> list[Part]:
        roads = [
            line((words.stars(stars), GOLD), f" {road_title(name):<20}")
            for name, stars in self._stars.items()
        ]
        rows = [line(*roads[first : first + 3]) for first in range(0, len(roads), 3)]
        picture = [row.pad_left(20) for row in pictures()["Home"].rows(large=True)]
        return [*picture, "", reports.homecoming(self._stars), "", *rows]
