"""One-line reports: training, auto-play and the duel."""

from collections import Counter
from collections.abc import Iterator

from textual.content import Content

from rpg_tui.game import words
from rpg_tui.lab.worker import Worker
from rpg_tui.play.match import Match
from rpg_tui.storage.record import Outcome
from rpg_tui.ui.widgets.view import MUTED, Part, line


def status_lines(match: Match, narrow: bool, short: bool) -> Iterator[Part]:
    if worker := match.advisor.worker:
        yield training_line(worker, narrow)
    if short and (rival := match.rival):
        game = rival.as_far_as(match.game)
        move = f"{game.moves[-1].action}, " if game.moves else ""
        tally = duel_tally(match.duels_against(rival.name))
        yield line(
            ("Rival ", "bold"), f"{move}♥{game.state.health:,}, {game.state.gold:,} gold  ", (tally, MUTED)
        )
    if match.tally.games:
        yield _tally_line(match, narrow)


def duel_tally(duels: Counter[Outcome]) -> str:
    return f"won {duels['won']} lost {duels['lost']}" + (f" drew {duels['drawn']}" if duels["drawn"] else "")


def training_state(worker: Worker) -> tuple[str, str]:
    if worker.is_running:
        return ("▶▶ Learning" if worker.full_speed else "▶ Learning", "bold $success")
    if worker.is_done:
        return ("✓ Trained", "bold $success")
    return ("‖ Paused" if worker.runs[0].latest.episodes else "■ Blank", "bold $warning")


def training_line(worker: Worker, narrow: bool = False) -> Content:
    if worker.error:
        return line((f"✖ Training failed: {worker.error}", "bold $error"))
    run = worker.runs[-1]
    score, rules = run.score, run.score.agent.rules
    return line(
        training_state(worker),
        f"  {words.short(run.latest.episodes)}",
        (
            f"{'' if narrow else f'/{words.short(run.goal)}'} episodes  {'' if narrow else 'exact '}score ",
            MUTED,
        ),
        (words.amount(rules, score.value), "bold"),
        (f" of {words.amount(rules, score.optimal_value)}", MUTED),
        ("" if narrow else f"  {score.wrong_states:,} wrong", MUTED),
    )


def _tally_line(match: Match, narrow: bool) -> Content:
    tally, rules = match.tally, match.rules
    exact = "" if narrow else "expected "
    return line(
        (f"AI, {words.counted(tally.games, 'game')}", "bold"),
        ("  mean " if rules.target is None else "  hit ", MUTED),
        words.amount(rules, tally.result / tally.games),
        (f" ({exact}{words.amount(rules, tally.expected_result / tally.games)})  deaths ", MUTED),
        words.percent(tally.deaths / tally.games),
        (f" ({exact}{words.percent(tally.expected_deaths / tally.games)})", MUTED),
    )
