"""The game screen: a match, with the session's keys and clocks around it."""

from concurrent.futures import Future

from textual.binding import Binding
from textual.timer import Timer

from rpg_tui.coach import progress
from rpg_tui.coach.ranking import rank_line
from rpg_tui.exact.agent import Agent
from rpg_tui.exact.graph import graph_of
from rpg_tui.game.game import Game
from rpg_tui.game.roads import campaign, road_title
from rpg_tui.game.rules import Rules
from rpg_tui.play.autoplay import SPEEDS
from rpg_tui.play.kinds import Duel, Quest
from rpg_tui.play.match import LEVELS, Match
from rpg_tui.play.rivals import rivals_on
from rpg_tui.play.session import Session
from rpg_tui.play.venue import Venue
from rpg_tui.storage.history import LockedError
from rpg_tui.ui.common.keys import HELP, QUIT, hint
from rpg_tui.ui.common.shell import in_background
from rpg_tui.ui.common.text import GOLD, MUTED, Part, line, spaced
from rpg_tui.ui.common.widgets import Lines
from rpg_tui.ui.game import keys
from rpg_tui.ui.game.board import round_title
from rpg_tui.ui.game.match_screen import MatchScreen
from rpg_tui.ui.game.quest_ending import QuestEnding
from rpg_tui.ui.game.rivals_panel import Field, RivalsPanel
from rpg_tui.ui.game.status import duel_line, duel_verdict, tally_line


class GameScreen(MatchScreen):
    KEYS = keys.GAME_KEYS
    BINDINGS = [*KEYS]

    def __init__(self, session: Session) -> None:
        self._rivals = RivalsPanel()
        self._ending = QuestEnding()
        self._status = Lines()
        super().__init__(session, self._rivals, self._ending, self._status)
        self._next_move: Timer | None = None
        self._training: tuple[Rules, Future[list[Agent]]] | None = None
        self._has_drawn = self._has_warned = False
        self._shares_copied = 0

    @property
    def match(self) -> Match:
        return self.session.match

    @property
    def quest(self) -> Quest | None:
        return self.match.kind if isinstance(self.match.kind, Quest) else None

    def on_mount(self) -> None:
        self.call_after_refresh(self._after_first_frame)

    def _after_first_frame(self) -> None:
        """Training waits for this, since it would slow the first frame down."""
        self._has_drawn = True
        self.redraw()

    def draw(self) -> None:
        session = self.session
        match = self.match
        is_over = self.match.game.is_over
        # Under another screen training does not start, which leaves the memory to the lab.
        if self._has_drawn and self.is_active and (not self.quest or match.assisted or is_over):
            self.follow_learning()
        self.title_bar.show((self._title(), self._notes()))
        is_moving = session.auto.is_on and not is_over
        marks = {match.advisor.agent.choose(match.game): "★ ◀"} if is_moving else {}
        self.draw_match(marks, has_room=not (self.quest and is_over) or self.is_tall)
        self._draw_quest() if self.quest else self._draw_other()
        self.board.share_rows(taken=int(self._status.display))
        self._warn_of_history()
        if self._may_auto_play and not self._next_move:
            self._next_move = self.set_timer(session.auto.interval, self._auto_move)

    def offered(self) -> list[Binding]:
        match = self.match
        worker = self.match.advisor.worker
        if match.questioned is not None:
            return [keys.PLAY_ANYWAY, keys.RETHINK, HELP]
        if self.session.auto.is_on:
            return [keys.PAUSE, keys.SLOWER, keys.FASTER, keys.STEP, keys.MENU, QUIT]
        if match.game.is_over:
            other = keys.WATCH_MASTER if self.quest else keys.UNDO
            return [keys.QUEST, keys.REVIEW, other, keys.NEW_GAME, keys.MENU, QUIT]
        if match.is_contest:  # nothing that would void it
            return [
                *([keys.PLAY_OUT] if match.is_doomed else keys.MOVES),
                keys.MENU,
                HELP,
                *[QUIT] * (not match.is_settled),
            ]
        if match.is_doomed:
            return [keys.PLAY_OUT, keys.UNDO, keys.MENU, HELP, QUIT]
        if worker and worker.has_work and not match.advisor.is_preparing:
            return [keys.PAUSE_LEARNING, keys.FULL_SPEED, keys.AUTO_PLAY, keys.MENU, QUIT]
        return [
            keys.LOOK_AHEAD if match.shows_advice else keys.HINT,
            keys.STEP,
            keys.QUEST,
            keys.MENU,
            HELP,
            QUIT,
        ]

    def _title(self) -> Part:
        road = self.quest.title if self.quest else road_title(self.session.venue.road)
        return spaced(
            (road, f"bold {GOLD}") if road else "", round_title(self.match.rules, self.match.game.state)
        )

    def _notes(self) -> list[Part]:
        session = self.session
        match = self.match
        notes = list[Part]()
        if session.auto.is_on:
            pace = (
                "waits for training" if match.advisor.is_preparing else f"plays, {SPEEDS[session.auto.speed]}"
            )
            notes.append((f"▶ The AI {pace}", "bold $success"))
        elif match.assisted and (match.is_contest or match.level != "always"):
            notes.append(("assisted", MUTED))
        if self.quest and self.quest.is_replay:
            notes.append(("replay, unrated", MUTED))
        if self.quest and self.quest.day:
            notes.append((f"streak {session.streak}", "bold"))
        return [*notes, (f"seed {match.game.seed}", MUTED)]

    def _draw_other(self) -> None:
        session = self.session
        match = self.match
        self._rivals.display = self._ending.display = False
        status: list[Part] = [duel_line(session)] if isinstance(match.kind, Duel) else []
        if session.tally.games and not status:
            status = [tally_line(session.tally, match.rules, narrow=self.app.size.width < 80)]
        self._show_status(status)
        if match.game.is_over:
            invitation = line("Ready for a new road, against three rivals? ", hint(keys.QUEST))
            last = duel_verdict(session) if isinstance(match.kind, Duel) else invitation
            who = "You" if None in match.movers else "The AI"
            self.finale.show(match.game, who, (rank_line(match.rules, match.game.state.gold), MUTED), last)

    def _draw_quest(self) -> None:
        session = self.session
        match = self.match
        is_over = self.match.game.is_over
        has_news = not is_over and (match.shows_advice or match.shows_last_move or match.is_doomed)
        self.board.advisor.display = has_news
        if match.is_doomed:
            self.board.advisor.border_title = self.board.advisor.border_subtitle = ""
        self.finale.display = self.ledger.display = False
        self._rivals.display = not is_over and (self.is_tall or not has_news)
        self._ending.display = is_over
        self._show_status([])
        if is_over:
            self._ending.show(match, session.shares[-1], self._next_step())
            if self._shares_copied < len(session.shares):
                self._shares_copied = len(session.shares)
                self.app.copy_to_clipboard(session.shares[-1])
            return
        agents = [rival.agent for rival in match.rivals] or self._rivals_so_far()
        games = [rival.as_far_as(match.game) for rival in match.rivals] or [Game(match.rules, 0)] * len(
            agents
        )
        self._rivals.show(Field(agents, games, match.assisted))

    def _rivals_so_far(self) -> list[Agent]:
        if self._has_drawn and self._rivals_training().done():
            return self._rivals_training().result()
        self.redraw_in(0.1)
        return []

    def _rivals_training(self) -> Future[list[Agent]]:
        rules = self.match.rules
        if self._training is None or self._training[0] != rules:
            self._training = rules, in_background(lambda: rivals_on(graph_of(rules)))
        return self._training[1]

    @property
    def _is_campaign(self) -> bool:
        return any(road.name == self.session.venue.road for road in campaign())

    def _next_step(self) -> Part:
        road = self.session.venue.road
        if not self._is_campaign:
            return "Tomorrow brings a new road." if self.quest and self.quest.day else ""
        stars = self.session.best_stars
        names = [each.name for each in campaign()]
        unwon = [name for name in names if not stars.get(name)]
        if not unwon:
            return f"The campaign is won, with ★ {sum(stars[name] for name in names)} of {3 * len(names)}."
        if unwon[0] != road:
            return hint(keys.ONWARDS, f"Next in the campaign: {road_title(unwon[0])}")
        return "A star wins the campaign." if road == names[-1] else "A star opens the next road."

    def _show_status(self, lines: list[Part]) -> None:
        self._status.display = bool(lines)
        self._status.show(lines)

    def _warn_of_history(self) -> None:
        """A lock is usually soon over, and is waited out without a word."""
        failure = self.session.keeper.failure
        if failure and not isinstance(failure, LockedError) and not self._has_warned:
            self._has_warned = True
            warning = f"{failure} You can play on; games that are not stored will be printed when you leave."
            self.notify(warning, severity="warning", timeout=12, markup=False)

    @property
    def _may_auto_play(self) -> bool:
        # Waiting for an agent's training keeps a seed the same game here as in `simulate`.
        return (
            self.session.auto.is_on
            and self.is_active
            and not self.is_cramped
            and not self.match.advisor.is_preparing
        )

    def _auto_move(self) -> None:
        if self._may_auto_play:
            self.session.step()
        self.acted()

    def acted(self) -> None:
        """After a key the agent waits a full interval again, so that its choice is seen before it is made."""
        if self._next_move:
            self._next_move.stop()
        self._next_move = None
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match = self.match
        worker = self.match.advisor.worker
        is_training = worker is not None and worker.has_work
        if self.quest and action in ("next_agent", "next_level", "learn", "pause_learning"):
            return False  # a quest sets the agent and the advice, and a stray key must not spoil it
        return {
            "onwards": match.game.is_over and self.quest is not None and self._is_campaign,
            "again": match.game.is_over and not self.quest,
            "duel": not (self.quest and match.is_at_stake),
            "watch_master": self.quest is not None and match.game.is_over,
            "pause": self.session.auto.is_on,
            "pause_learning": is_training,
        }.get(action, super().check_action(action, parameters))

    async def action_play(self, action: int) -> None:
        self.session.auto.stop()
        if self.quest and not self.match.is_settled:
            await self.shell.when_ready(
                "The rivals are learning", self._rivals_training(), lambda _: self.play(action)
            )
        else:
            self.play(action)

    def action_undo(self) -> None:
        self.session.auto.stop()
        super().action_undo()

    def action_new_game(self) -> None:
        self.session.new_game()
        self.acted()

    action_again = action_new_game

    async def action_step(self) -> None:
        """The agent's move waits for its training, or it would be a blank agent's guess."""
        self.session.auto.stop()
        advisor = self.match.advisor
        if self.quest and self.match.game.is_over:
            return
        if advisor.is_preparing and not (self.match.game.is_over or self.match.is_doomed):
            await self.shell.when_ready(f"Training {advisor.title}", advisor.wait, lambda _: self._step())
        else:
            self._step()

    def _step(self) -> None:
        self.match.advisor.poll()
        self.session.step()
        self.acted()

    def action_auto_play(self) -> None:
        self.session.toggle_auto()
        self.acted()

    action_pause = action_auto_play

    def action_speed(self, by: int) -> None:
        self.session.auto.change_speed(by)
        self.acted()

    def action_onwards(self) -> None:
        self.session.open_quest(Venue.of(progress.next_road(self.session.keeper.quests())))
        self.acted()

    def action_watch_master(self) -> None:
        self.session.watch_master()
        self.acted()

    def action_duel(self) -> None:
        if self.match.is_settled and not self.match.game.is_over:
            change = "no duel" if self.session.wants_duel else "a duel"
            self.notify(f"This game stays as it began. The next will be {change}.", timeout=3)
        self.session.toggle_duel()
        self.acted()

    def action_next_agent(self) -> None:
        self.match.advisor.select_next()
        self.acted()

    def action_next_level(self) -> None:
        levels = list(LEVELS)
        self.session.set_level(levels[(levels.index(self.session.level) + 1) % len(levels)])
        self.redraw()

    def action_learn(self) -> None:
        self.match.advisor.learn_or_pause(self.match.game.seed)
        self.acted()

    action_pause_learning = action_learn

    def action_full_speed(self) -> None:
        if worker := self.match.advisor.worker:
            worker.toggle_speed()
        self.redraw()
