"""What the bars of the game screen say."""

from textual.content import Content

from rpg_tui.play.autoplay import SECONDS_PER_MOVE
from rpg_tui.play.session import Session
from rpg_tui.ui.widgets.bars import round_title
from rpg_tui.ui.widgets.view import MUTED, Part, hint, line


def game_title(session: Session) -> tuple[Part, list[Part]]:
    match = session.match
    notes: list[Part] = []
    if match.auto.is_on:
        pace = (
            "after training"
            if session.advisor.is_preparing
            else f"{match.auto.speed + 1}/{len(SECONDS_PER_MOVE)}"
        )
        notes.append((f"▶ Auto-play {pace}", "bold $success"))
    if match.is_duel:
        notes.append(("Challenge" if session.in_challenge else "Duel", "bold $accent"))
    if match.assisted and (match.is_duel or match.level != "always") and not match.auto.is_on:
        notes.append(("assisted", MUTED))
    return round_title(match.rules, match.game.state), [*notes, (f"seed {match.game.seed}", MUTED)]


def game_keys(session: Session) -> list[Content]:
    match = session.match
    challenge, lab, undo = hint("c", "Challenge"), hint("l", "Lab"), hint("u", "Undo")
    more = [hint("t", "Stats"), hint("x", "Practice"), hint("^t", "Theme", "ctrl+t")]
    if match.auto.is_on:
        speed = line(hint("-", "Slower", "minus"), "  ", hint("+", "Faster", "plus"))
        return [hint("p", "Pause"), hint("space", "Step"), speed, hint("a i s", "Take over", "p"), lab]
    if match.game.is_over:
        return [hint("n", "New game"), hint("r", "Review"), challenge, undo, hint("p", "Auto"), lab, *more]
    return [challenge, hint("space", "AI move"), hint("p", "Auto"), undo, hint("n", "New"), lab, *more]
