"""The way to every screen. Those that the first frame does not need are imported when they are opened."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rpg_tui.exact.scoring import Score
from rpg_tui.game import clock
from rpg_tui.game.game import Game
from rpg_tui.game.rules import CLASSIC
from rpg_tui.play.kinds import Quest
from rpg_tui.play.session import Session
from rpg_tui.play.venue import Venue
from rpg_tui.storage.record import Record
from rpg_tui.ui.common.shell import Shell
from rpg_tui.ui.game.game_screen import GameScreen

if TYPE_CHECKING:
    from rpg_tui.lab.bench import Bench


class Navigator(Shell):
    session: Session
    game_screen: GameScreen
    bench: "Bench | None" = None
    lab_choices = (0, "q")  # its first seed and method

    async def travel(
        self, find: Callable[[], Venue], as_quest: bool, then: Callable[[], None] = lambda: None
    ) -> None:
        """Opens a game under other rules."""

        def arrive(venue: Venue) -> None:
            (self.session.open_quest if as_quest else self.session.open)(venue)
            then()
            self._mention_stale_history()
            self.game_screen.acted()

        await self.when_ready("Solving the game", lambda: find().prepare(as_quest), arrive)

    async def action_next_quest(self) -> None:
        await self.travel(self.session.next_quest, as_quest=True)

    async def action_campaign(self) -> None:
        from rpg_tui.ui.game.campaign import CampaignScreen

        await self.push_screen(
            CampaignScreen(self.session, lambda name: self.travel(lambda: Venue.of(name), True))
        )
        self._mention_stale_history()

    async def action_review(self) -> None:
        record = self.session.last_record or next(
            (r for r in reversed(self.keeper.records()) if not r.given_up), None
        )
        if record:
            await self.review(record)
        else:
            self.notify("Finish a game first, and then you can review it.")

    async def review(self, record: Record) -> None:
        from rpg_tui.ui.coach.analysis_screen import AnalysisScreen

        if record.given_up:
            self.notify("That game was given up, so it has no ending to review.")
            return

        async def show(_: Venue) -> None:
            self.session.note_answers_shown(record.game.rules)
            agent = self.session.advisor_for(record.game.rules).agent
            await self.push_screen(
                AnalysisScreen(self.session, record.game, agent.play(record.game.seed), agent)
            )

        await self.when_ready("Solving the game", Venue(record.game.rules).prepare, show)

    async def retry(self, game: Game) -> None:
        from rpg_tui.ui.coach.retry_screen import RetryScreen

        await self.push_screen(RetryScreen(self.session, self.session.retry(game)))

    async def action_stats(self) -> None:
        from rpg_tui.coach.stats import Stats, stats_of
        from rpg_tui.ui.coach.stats_screen import StatsScreen

        rules = self.session.rules_in_use

        def gather() -> tuple[list[Record], Stats]:
            records = self.session.records()
            return records, stats_of(records, rules, clock.today(), self.keeper.history.skipped)

        async def show(found: tuple[list[Record], Stats]) -> None:
            self._mention_stale_history()
            await self.push_screen(StatsScreen(self.session, *found, self.review))

        await self.when_ready("Reading your history", gather, show)

    async def action_practice(self) -> None:
        from rpg_tui.coach.practice import Practice, Problem, deal
        from rpg_tui.ui.coach.practice_screen import PracticeScreen

        session = self.session

        def gather() -> list[Problem]:
            """A quest's road is left out while it is played, so that practice gives nothing away."""
            match = session.match
            cards = self.keeper.cards()
            hidden = match.rules if isinstance(match.kind, Quest) and not match.game.is_over else None
            records = [record for record in session.records() if record.game.rules != hidden]
            cards = [card for card in cards if card.rules != hidden]
            return deal(CLASSIC if hidden else match.rules, records, cards, match.game.seed, clock.now())

        async def show(problems: list[Problem]) -> None:
            self._mention_stale_history()
            await self.push_screen(PracticeScreen(session, Practice(problems)))

        await self.when_ready("Dealing", gather, show)

    async def action_lab(self, on_the_advisor: bool = False) -> None:
        from rpg_tui.lab.bench import Bench
        from rpg_tui.lab.policy_map import PolicyMap
        from rpg_tui.ui.lab.lab_screen import LabScreen

        rules = self.session.rules
        advisor = self.session.advisor

        def set_up() -> tuple[Bench, PolicyMap]:
            bench = (
                self.bench if self.bench and self.bench.rules == rules else Bench(rules, *self.lab_choices)
            )
            grid = PolicyMap(advisor.agent.graph)
            bench.guest = None
            if on_the_advisor:
                advisor.wait()
                bench.guest = Score(advisor.agent)
                grid.go_to_costliest(bench.guest)
            return bench, grid

        async def show(made: tuple[Bench, PolicyMap]) -> None:
            self.bench = made[0]
            self.session.note_answers_shown(rules)
            await self.push_screen(LabScreen(self.session, *made))

        await self.when_ready("Setting up the lab", set_up, show)

    def _mention_stale_history(self) -> None:
        if self.keeper.is_locked_out:
            self.notify(
                "Another program has locked the history, so earlier games may be missing here.",
                severity="warning",
            )
