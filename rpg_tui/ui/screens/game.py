"""The game screen: its keys and its clocks. What it shows is in `widgets/board.py`."""

from collections.abc import Iterator

from textual.timer import Timer
from textual.widget import Widget

from rpg_tui.game.rules import Action
from rpg_tui.play.session import Session
from rpg_tui.ui.screens.page import Page
from rpg_tui.ui.widgets.board import Board
from rpg_tui.ui.widgets.cards import Card
from rpg_tui.ui.widgets.game_bars import game_keys, game_title

SECONDS_BETWEEN_LOOKS = 0.25  # at an advisor that is learning


class GameScreen(Page):
    SMALLEST = (60, 20)
    BINDINGS = [
        ("a", "play(0)"),
        ("i", "play(1)"),
        ("s", "play(2)"),
        ("enter", "confirm"),
        ("u", "undo"),
        ("n", "new_game"),
        ("space", "step"),
        ("p", "auto_play"),
        ("plus,equals_sign", "speed(1)"),
        ("minus", "speed(-1)"),
        ("g", "next_agent"),
        ("v", "next_level"),
        ("h", "hint"),
        ("d", "duel"),
        ("c", "challenge"),
        ("b", "learn"),
        ("f", "full_speed"),
        ("r", "review"),
        ("t", "stats"),
        ("x", "practice"),
        ("l", "app.lab"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.match, self.advisor = session.match, session.advisor
        self._board = Board(self.rules)
        self._next_move: Timer | None = None

    def body(self) -> Iterator[Widget]:
        yield self._board

    def draw(self) -> None:
        """Also winds the clocks, which run only while something moves by itself: idling costs nothing."""
        learning = self.advisor.worker is not None and self.advisor.worker.is_running
        self.advisor.poll()
        self.title_bar.show(game_title(self.session))
        self.key_bar.show(game_keys(self.session))
        self._board.show(self.session)
        if learning and self.is_active:
            self.redraw_in(SECONDS_BETWEEN_LOOKS)
        if self._may_auto_play and not self._next_move:
            self._next_move = self.set_timer(self.match.auto.interval, self._auto_move)

    @property
    def _may_auto_play(self) -> bool:
        # Waiting for an agent's training keeps a seed the same game here as in `simulate`.
        return (
            self.match.auto.is_on and self.is_active and not self.is_cramped and not self.advisor.is_preparing
        )

    def _auto_move(self) -> None:
        self._stop_move_clock()
        if self._may_auto_play:
            self.session.step()
        self.redraw()

    def _stop_move_clock(self) -> None:
        if self._next_move:
            self._next_move.stop()
        self._next_move = None

    def _acted(self) -> None:
        """After a key the agent waits a full interval again, so that its choice is seen before it is made."""
        self._stop_move_clock()
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A challenge sets the agent and the advice level, and a stray key must not spoil it."""
        locked = self.session.in_challenge and action in ("next_agent", "next_level", "learn")
        return not locked and super().check_action(action, parameters)

    def on_card_chosen(self, message: Card.Chosen) -> None:
        self.action_play(message.action)

    def action_play(self, action: int) -> None:
        self.match.play(Action(action))
        self._acted()

    def action_confirm(self) -> None:
        (self.session.new_game if self.match.game.is_over else self.match.play_anyway)()
        self._acted()

    def action_back(self) -> None:
        self.match.rethink()
        self.redraw()

    def action_undo(self) -> None:
        self.match.undo()
        self._acted()

    def action_new_game(self) -> None:
        self.session.new_game()
        self._acted()

    def action_step(self) -> None:
        self.match.auto.is_on = False
        self.session.step()
        self._acted()

    def action_auto_play(self) -> None:
        self.match.toggle_auto()
        self._acted()

    def action_speed(self, by: int) -> None:
        self.match.auto.change_speed(by)
        self._acted()

    def action_next_agent(self) -> None:
        self.advisor.select_next()
        self._acted()

    def action_next_level(self) -> None:
        self.session.next_level()
        self.redraw()

    def action_hint(self) -> None:
        self.match.hint()
        self.redraw()

    def action_duel(self) -> None:
        self.session.toggle_duel()
        self.redraw()

    def action_challenge(self) -> None:
        self.session.challenge()
        self._acted()

    def action_learn(self) -> None:
        self.session.learn_or_pause()
        self._acted()

    def action_full_speed(self) -> None:
        if self.advisor.worker:
            self.advisor.worker.toggle_speed()
        self.redraw()

    # The other screens are imported when they are first opened, which keeps the first frame quick.

    async def action_review(self) -> None:
        from rpg_tui.ui.screens.review import ReviewScreen

        if record := self.session.last_record():
            await self.open(ReviewScreen(self.session, record))
        else:
            self.notify("Finish a game first, then press r to review it.")

    async def action_stats(self) -> None:
        from rpg_tui.ui.screens.stats import StatsScreen

        await self.open(StatsScreen(self.session))

    async def action_practice(self) -> None:
        from rpg_tui.ui.screens.practice import open_practice

        await open_practice(self)
