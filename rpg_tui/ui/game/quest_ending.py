"""The end of a quest: the stars, where everyone parted from best play, and what the Master thought."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from rpg_tui.coach import agent_words
from rpg_tui.coach.reasons import why_move
from rpg_tui.coach.review import GradedMove, Review
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.game.rules import ACTIONS
from rpg_tui.play.kinds import Rival, outcome
from rpg_tui.play.match import Match
from rpg_tui.ui.common.text import (
    ACTION_COLOURS,
    FAINT,
    GOLD,
    MUTED,
    Part,
    aligned,
    centred,
    line,
    muted,
    spaced,
    verb,
    wrapped,
)
from rpg_tui.ui.common.widgets import Lines, View
from rpg_tui.ui.game.finale import headline

STAR = (r"__/\__", r"\ ** /", "/_/\\_\\")
NO_STAR = ("  ..  ", " .  . ", " .''. ")
FLAWLESS = (
    "┏━╸╻  ┏━┓╻ ╻╻  ┏━╸┏━┓┏━┓╻",
    "┣╸ ┃  ┣━┫┃╻┃┃  ┣╸ ┗━┓┗━┓╹",
    "╹  ┗━╸╹ ╹┗┻┛┗━╸┗━╸┗━┛┗━┛╹",
)


class Result(NamedTuple):
    game: Game
    review: Review
    rivals: list[Rival]
    stars: int
    assisted: bool

    @property
    def is_flawless(self) -> bool:
        return not self.review.lost and not self.assisted


class QuestEnding(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self._panels = (StarsPanel(), Standings(), MasterPanel())
        self._share = Lines(id="share")

    def compose(self) -> ComposeResult:
        yield from (*self._panels, self._share)

    def show(self, match: Match, share_line: str, next_step: Part) -> None:
        for panel in self._panels:
            panel.show(Result(match.game, match.review, match.rivals, match.stars, match.assisted))
        self._panels[0].border_subtitle = line(next_step)
        self._share.show([line(("To share: ", MUTED), share_line)])


class StarsPanel(View[Result]):
    def changed(self, before: Result | None, data: Result) -> None:
        self.border_title = f"{words.stars(data.stars)}  {words.counted(data.stars, 'star')}"

    def draw(self, data: Result) -> Iterator[Part]:
        share = words.percent(data.review.share_lost)
        lost = f"{words.gap(data.game.rules, data.review.lost)}, {share} of the optimum"
        choices = f"Your choices lost {lost}." if data.review.lost else "Every choice was the best."
        matched = [rival.name for rival in data.rivals if outcome(data.review, rival) != "lost"]
        verdict = (
            f"You chose as well as the {' and the '.join(matched)}."
            if matched
            else "Every rival chose better."
        )
        if len(matched) == len(data.rivals):
            is_unlucky = not data.review.lost and not data.review.result
            verdict = "The right gamble, and bad luck." if is_unlucky else "No rival chose better."
        if data.assisted:
            verdict = "With help there are no stars."
        elif data.stars > len(matched):
            verdict = "Losing under 5% is always worth a star."
        for row, text in enumerate((headline(data.game), choices, (verdict, "bold"))):
            stars = [
                (STAR[row], f"bold {GOLD}") if place < data.stars else (NO_STAR[row], FAINT)
                for place in range(3)
            ]
            yield spaced(spaced(*stars, gap=" ") if self.size.width >= 72 else "", text)


class Standings(View[Result]):
    DEFAULT_CLASSES = "panel"
    BORDER_TITLE = "Where each parted from best play"

    def changed(self, before: Result | None, data: Result) -> None:
        self.border_subtitle = f"✓ best move   −12 the {words.gap_unit(data.game.rules)} that a move lost"

    def draw(self, data: Result) -> Iterator[Part]:
        """In the fullest form that fits. If none does, with the costliest rounds only."""
        games = [data.review, *(rival.review for rival in data.rivals)]
        played = range(max(len(game.moves) for game in games))
        rounds = sorted(
            played, key=lambda n: -sum(each.verdict.lost for game in games for each in game.moves[n : n + 1])
        )
        forms = [
            (rounds[:20], 14, 3),
            (rounds[:20], 6, 2),
            *((rounds[:count], 2, 1) for count in range(20, 0, -1)),
        ]
        tables = (self._table(data, sorted(shown), heading, gap) for shown, heading, gap in forms)
        yield from next((table for table in tables if table[0].cell_length <= self.size.width), [])

    def _table(self, data: Result, rounds: list[int], heading: int, gap: int) -> list[Content]:
        places = (
            f"{n + 1} {data.game.rules.terms(n + 1).place}"[: max(heading, len(str(n + 1)))] for n in rounds
        )
        rows = [muted("", *places, "lost", "gold", "")]
        for rival in (None, *data.rivals):
            game = rival.review if rival else data.review
            cells = [_cell(game.moves[n], heading > 9) if n < len(game.moves) else "" for n in rounds]
            star = "★" * (rival is not None and not data.assisted and outcome(data.review, rival) != "lost")
            gold = (
                (words.short(game.final_gold), GOLD)
                if game.moves[-1].move.after.health
                else ("died", "$error")
            )
            rows.append(
                [
                    (rival.name if rival else "You", "bold"),
                    *cells,
                    (_brief(game.lost), "bold"),
                    gold,
                    (star, GOLD),
                ]
            )
        return aligned(rows, f"<{'<' * len(rounds)}>><", gap)


class MasterPanel(View[Result]):
    DEFAULT_CLASSES = "panel"

    def changed(self, before: Result | None, data: Result) -> None:
        title = "The Master's Q-values, where you chose otherwise"
        self.border_title = "" if data.is_flawless else title
        self.border_subtitle = title if data.is_flawless and _parted(data) else ""
        self.set_class(data.is_flawless, "-flawless")
        if data.is_flawless:
            self.play_animation(2.5)

    def draw(self, data: Result) -> Iterator[Part]:
        width, height = self.size
        master = data.rivals[-1].agent
        parted = _parted(data)
        rows: list[list[Part]] = [
            [
                (f"Round {state.round}", "bold"),
                line("you ", verb(action)) if width >= 70 else "",
                *(
                    line(
                        (f"{words.VERBS[each]} ", MUTED),
                        (value + "★" * (each in master.best(state)), ACTION_COLOURS[each]),
                    )
                    for each, value in zip(ACTIONS, agent_words.values(master, state), strict=True)
                ),
                (
                    "" if verdict.lost else "a tie" if master.best(state)[0] in verdict.best else "it errs",
                    MUTED,
                ),
            ]
            for (state, action, _), verdict, _ in parted
        ]
        values = dict(zip(parted, aligned(rows, "<<<<<<", gap=1 + (width > 90)) if rows else (), strict=True))
        if data.is_flawless:
            yield from self._confetti(height - len(values))
        elif not values:
            yield ("The Master would have made each of your moves.", MUTED)
        spare = height - max(1, len(values))
        reasons = {}
        for graded in sorted(
            (each for each in data.review.moves if each.verdict.lost), key=lambda each: -each.verdict.lost
        ):
            lead = "" if graded in values else f"Round {graded.move.before.round}: "
            reason = wrapped(lead + why_move(data.game.rules, *graded.move[:2]), width - 2)
            if len(reason) <= spare:
                reasons[graded] = [row.pad_left(2 * (not lead)) for row in reason]
                spare = spare - len(reason)
        for graded in data.review.moves:
            yield from ([values[graded]] if graded in values else []) + reasons.get(graded, [])

    def _confetti(self, height: int) -> Iterator[Part]:
        fallen = int(20 * self.progress)
        top = (height - len(FLAWLESS)) // 2
        for row in range(height):
            rng = random.Random(row - fallen)
            is_banner = 0 <= row - top < len(FLAWLESS)
            colours = (GOLD, "$success", *ACTION_COLOURS)
            bits = [
                (rng.choice("*+·°") if rng.random() < 0.12 else " ", rng.choice(colours))
                for _ in range(self.size.width)
            ]
            middle = (len(bits) - len(FLAWLESS[0]) - 4) // 2
            banner = (f"  {FLAWLESS[row - top]}  ", f"bold {GOLD}") if is_banner else ""
            yield centred(
                line(*bits[:middle], banner, *bits[-middle:]) if is_banner else line(*bits), len(bits)
            )


def _parted(result: Result) -> list[GradedMove]:
    master = result.rivals[-1].agent
    return [each for each in result.review.decisions if each.move.action not in master.best(each.move.before)]


def _cell(graded: GradedMove, in_full: bool) -> Part:
    action = graded.move.action
    lost = graded.verdict.lost
    name = verb(action) if in_full else (str(action)[0], ACTION_COLOURS[action])
    return line(name, (f" −{_brief(lost)}", "bold $error") if lost else (" ✓", "$success"))


def _brief(lost: float) -> str:
    return (
        "0"
        if not lost
        else "<0.1"
        if 0 < lost < 0.05
        else f"{lost:.1f}"
        if lost < 9.95
        else words.short(round(lost))
    )
