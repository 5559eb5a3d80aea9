"""One-line reports: training, auto-play and the duel."""

from textual.content import Content

from rpg_tui.exact.solver import optimum
from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.lab.worker import Worker
from rpg_tui.play.advisor import agent_title
from rpg_tui.play.autoplay import Tally
from rpg_tui.play.kinds import outcome
from rpg_tui.play.session import Session
from rpg_tui.ui.common.text import GOLD, MUTED, Part, line, spaced, verb


def training_state(worker: Worker) -> tuple[str, str]:
    if worker.is_running:
        return ("▶▶ Learning" if worker.full_speed else "▶ Learning", "bold $success")
    if worker.is_done:
        return ("✓ Trained", "bold $success")
    return ("‖ Paused" if worker.runs[0].episodes else "■ Blank", "bold $warning")


def training_line(worker: Worker, narrow: bool = False) -> Content:
    run = worker.runs[-1]
    if worker.error:
        return line((f"✖ Training failed: {worker.error}", "bold $error"))
    if (point := run.latest) is None:
        return line(training_state(worker))
    score = line(
        ("exact score ", MUTED),
        (words.amount(run.rules, point.value), "bold"),
        (f" of {words.amount(run.rules, optimum(run.rules))}", MUTED),
    )
    episodes = line(words.short(run.episodes), (f"/{words.short(run.goal or 0)} episodes", MUTED))
    return spaced(training_state(worker), "" if narrow else episodes, score)


def duel_line(session: Session) -> Content:
    match = session.match
    if not match.rivals:
        terms = "With advice it is unrated." if match.assisted else "Choices decide; help forfeits."
        return line(("Duel ", "bold $accent"), f"{session.advisor.title} plays your dice. ", terms)
    rival = match.rivals[0]
    game = rival.as_far_as(match.game)
    duels = session.duels_against(rival.name)
    tally = f"won {duels['won']} lost {duels['lost']}" + f" drew {duels['drawn']}" * bool(duels["drawn"])
    standing = (
        line(f"{game.state.health:,}♥ ", (f"{game.state.gold:,} gold", GOLD)) if game.state.health else "died"
    )
    move = verb(game.moves[-1].action) if game.moves else ""
    return spaced(line(("Duel ", "bold $accent"), agent_title(rival.name)), move, standing, (tally, MUTED))


def duel_verdict(session: Session) -> Part:
    mine = session.match.review
    rival = session.match.rivals[0]
    if session.match.is_forfeited:
        return ("You had help, so this duel counts as lost.", "bold $error")
    result = outcome(mine, rival)
    verdict = {
        "won": ("You win", "bold $success"),
        "lost": ("You lose", "bold $error"),
        "drawn": ("A draw", "bold"),
    }
    yours = words.gap(mine.rules, mine.lost)
    its = words.gap(mine.rules, rival.review.lost, unit=False)
    return line(verdict[result], f": your choices lost {yours}, the rival's {its}.")


def tally_line(tally: Tally, rules: Rules, narrow: bool) -> Content:
    exact = "" if narrow else "expected "
    return line(
        (f"AI, {words.counted(tally.games, 'game')}", "bold"),
        ("  mean " if rules.target is None else "  hit ", MUTED),
        words.amount(rules, tally.result / tally.games),
        (f" ({exact}{words.amount(rules, tally.expected_result / tally.games)})  deaths ", MUTED),
        words.percent(tally.deaths / tally.games),
        (f" ({exact}{words.percent(tally.expected_deaths / tally.games)})", MUTED),
    )
