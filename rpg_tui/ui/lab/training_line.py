"""How training is going, in one line. The game shows it too, so this imports little."""

from textual.content import Content

from rpg_tui.exact.scoring import Score
from rpg_tui.game import words
from rpg_tui.lab.worker import Worker
from rpg_tui.ui.common.text import MUTED, Part, line, spaced


def exact_score(score: Score) -> Content:
    rules = score.agent.rules
    return line(
        ("exact score ", MUTED),
        (words.amount(rules, score.value), "bold"),
        (f" of {words.amount(rules, score.optimal_value)}", MUTED),
    )


def training_line(worker: Worker, narrow: bool = False) -> Content:
    if worker.error:
        return line((f"✖ Training failed: {worker.error}", "bold $error"))
    run = worker.runs[-1]
    if run.goal is None:
        return line(_stage(worker))
    episodes = line(words.short(run.episodes), (f"/{words.short(run.goal)} episodes", MUTED))
    return spaced(_stage(worker), "" if narrow else episodes, exact_score(run.score))


def _stage(worker: Worker) -> Part:
    if worker.is_running:
        return ("▶▶ Learning" if worker.full_speed else "▶ Learning", "bold $success")
    if worker.is_done:
        return ("✓ Trained", "bold $success")
    return ("‖ Paused" if worker.runs[0].episodes else "■ Blank", "bold $warning")
