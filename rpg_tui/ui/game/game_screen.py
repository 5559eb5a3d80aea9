"""A free game, with the AI's advice."""

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from rpg_tui.coach import progress
from rpg_tui.coach.grading import grade
from rpg_tui.coach.reasons import advised, why_advice, why_move
from rpg_tui.game import words
from rpg_tui.game.errors import InputError
from rpg_tui.game.game import Move
from rpg_tui.game.roads import own_seed
from rpg_tui.game.rules import ACTIONS, Action
from rpg_tui.play import reports
from rpg_tui.play.autoplay import SPEEDS
from rpg_tui.play.free_game import LEVELS, FreeGame
from rpg_tui.storage.record import Turn
from rpg_tui.ui.common.keys import HELP, QUIT, hint, labelled
from rpg_tui.ui.common.text import MUTED, Part, grade_mark, line, spaced
from rpg_tui.ui.game import keys
from rpg_tui.ui.game.endings import Endings
from rpg_tui.ui.game.match_screen import MatchScreen
from rpg_tui.ui.game.tree import PositionTree
from rpg_tui.ui.lab.training_line import training_line

PLAY_ANYWAY = labelled(keys.ENTER, "Play anyway")
RETHINK = labelled(keys.UNDO, "Rethink")


class GameScreen(MatchScreen):
    KEYS = keys.GAME_KEYS
    BINDINGS = [*KEYS]

    def __init__(self) -> None:
        super().__init__()
        self._tree = PositionTree()
        self._endings = [Endings(action) for action in ACTIONS]

    @property
    def match(self) -> FreeGame:
        return self.session.free

    def under_the_cards(self) -> list[Widget]:
        return [self.advice, self.result]

    def read_history(self) -> None:
        is_played = progress.is_today_played(self.session.keeper.records(own_seed(progress.todays_road())))
        self._quest_key = labelled(keys.QUEST, "Campaign" if is_played else "Today's road")

    def offered(self) -> list[Binding]:
        match = self.match
        if match.questioned is not None:
            return [PLAY_ANYWAY, RETHINK, HELP]
        if self.session.auto.is_on:
            return [labelled(keys.AUTO_PLAY, "Pause"), keys.SLOWER, keys.FASTER, keys.STEP, keys.MENU, QUIT]
        if match.game.is_over:
            return [keys.ANALYSIS, self._quest_key, keys.NEW_GAME, keys.UNDO, keys.MENU, QUIT]
        if match.is_decided:
            return [keys.PLAY_OUT, keys.UNDO, keys.MENU, HELP, QUIT]
        worker = match.advisor.worker
        if worker and worker.has_work and not match.advisor.is_preparing:
            return [labelled(keys.LEARN, "Pause or resume"), keys.FULL_SPEED, keys.AUTO_PLAY, keys.MENU, QUIT]
        return [
            self._quest_key,
            keys.LOOK_AHEAD if match.shows_advice else keys.HINT,
            keys.STEP,
            keys.MENU,
            HELP,
            QUIT,
        ]

    def draw(self) -> None:
        match = self.match
        game = match.game
        agent = match.advisor.agent
        marks: dict[Action, str] = {}
        if match.shows_advice and not match.is_decided:
            marks = dict.fromkeys(advised(agent, game.state), "◆")
            if self.session.auto.is_on:
                marks[agent.choose(game)] = "◆ ◀"
        self._show_side()
        self.show_match(self._notes(), marks)
        self.advice.display = not game.is_over
        self.advice.border_subtitle = self.result.border_subtitle = self._tally()
        if game.is_over:
            self.result.show(game, [match.review.ledger_line()])
            return
        worker = match.advisor.worker
        self.advice.border_title = line("AI advice: ", (match.advisor.title, "bold"))
        if worker and (worker.has_work or not self.advice.border_subtitle):
            self.advice.border_subtitle = training_line(worker, narrow=self.app.size.width < 80)
        self._advise()

    def _show_side(self) -> None:
        match = self.match
        self.side.display = self.is_large and match.shows_advice
        if not self.side.display:
            return
        if not self.side.children:  # mounted only when needed, which keeps the first frame quick
            self.side.mount(self._tree, *self._endings)
        self._tree.show(match.advisor.agent, match.game.state, bar_width=8)
        for endings in self._endings:
            endings.show((match.rules, match.game.state))

    def _notes(self) -> list[Part]:
        auto = self.session.auto
        if auto.is_on:
            pace = "waits for training" if self.match.advisor.is_preparing else f"plays, {SPEEDS[auto.speed]}"
            return [(f"▶ The AI {pace}", "bold $success")]
        if self.match.keeper is None:
            return [("retry, not stored", "bold")]
        if self.match.assisted and self.match.level != "always":
            return [("with help", MUTED)]
        return []

    def _advise(self) -> None:
        match = self.match
        agent = match.advisor.agent
        state = match.game.state
        if match.is_decided:
            why = reports.why_decided(match.game)
            self.show_notice((why, "bold $error"), hint(keys.PLAY_OUT), is_alarm=True)
        elif match.questioned is not None:
            answers = spaced(hint(PLAY_ANYWAY), hint(RETHINK))
            self.show_notice((match.warning, "bold $error"), answers, is_alarm=True)
        elif match.shows_advice:
            self.show_advice(agent, state, words.aim(match.rules), why_advice(agent, state))
        elif match.shows_last_move:
            before, action, _ = match.game.moves[-1]
            caption = f"round {before.round}, where the move was to {words.VERBS[action]}"
            self.show_advice(agent, before, caption, why_move(match.rules, before, action))
        else:
            self.show_notice((LEVELS[match.level], MUTED))

    def _tally(self) -> str:
        tally = self.session.auto.tally
        if not tally.games or self.session.auto.tallied != self.match.advisor.name:
            return ""
        rules = self.match.rules
        games = tally.games
        result = words.amount(rules, tally.result / games)
        expected = words.amount(rules, tally.expected_result / games)
        deaths = f"{words.percent(tally.deaths / games)} ({words.percent(tally.expected_deaths / games)})"
        return f"{words.counted(games, 'game')}: mean {result} (expected {expected}), deaths {deaths}"

    def remarks(self, move: Move, turn: Turn) -> list[Content]:
        if not self.match.shows_grades:
            return [line()]
        verdict = grade(self.match.rules, move.before, move.action)
        wordings = [grade_mark(verdict, with_name=True), grade_mark(verdict)]
        if turn.agent is None and verdict.is_decision and 0 < len(turn.suggested) < 3:
            view = "AI agrees" if turn.suggested == (move.action,) else f"AI: {words.briefly(turn.suggested)}"
            wordings.insert(0, spaced((view, MUTED), wordings[0]))
        return wordings

    def acted(self) -> None:
        """After a key the AI waits its full time again, so that its choice is seen before it is made."""
        super().acted()
        if self.session.auto.is_on and self.is_active:
            self.call_in(self.session.seconds_to_next_step, self._auto_step)

    def _auto_step(self) -> None:
        is_seen = self.is_active and not self.is_cramped
        if self.session.auto.is_on and is_seen and not self.match.advisor.is_preparing:
            self.session.step()
        self.acted()

    async def action_step(self) -> None:
        self.session.auto.is_on = False
        await self.app.when_ready(
            "The AI is training", self.match.advisor.wait, lambda _: self.session.step()
        )

    async def action_menu(self) -> None:
        if self.match.questioned is None:
            await super().action_menu()
        else:
            self.action_undo()

    async def action_look_ahead(self) -> None:
        self.match.look_ahead()
        await self.app.analyse(lambda: self.match)

    def action_undo(self) -> None:
        self.session.auto.is_on = False
        self.match.undo()

    def action_hint(self) -> None:
        self.match.hint()

    def action_auto_play(self) -> None:
        self.session.toggle_auto()

    def action_speed(self, by: int) -> None:
        self.session.auto.change_speed(by)

    def action_next_ai(self) -> None:
        self.match.advisor.select_next()

    def action_next_level(self) -> None:
        self.session.next_level()

    def action_learn(self) -> None:
        try:
            self.match.advisor.learn_or_pause(self.match.game.seed)
        except InputError as error:
            self.app.refuse(error)

    def action_full_speed(self) -> None:
        if worker := self.match.advisor.worker:
            worker.toggle_speed()
