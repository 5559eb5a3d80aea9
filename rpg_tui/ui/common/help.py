"""The words of the help screen."""

from collections.abc import Iterator, Mapping, Sequence

from textual.binding import Binding

from rpg_tui.game import words
from rpg_tui.game.rules import ACTIONS, Rules
from rpg_tui.play.reports import stars_rule, terms_in_words
from rpg_tui.ui.common.keys import APP_KEYS, key_name
from rpg_tui.ui.common.text import ACTION_COLOURS, Part, line

HEADING = "bold $warning"
IDEAS = {
    "Fatal": "A roll or a move is fatal if it kills you, or leaves too little health to get home. A move "
    "needs luck if it is not fatal now, but only good rolls can then get you home. The mark on the health "
    "bar is the least that this move may leave you with.",
    "Best play": "The game is solved exactly. A move's Q-value is what you can expect if you make it and "
    "then play your best. The AI has learned its own values by trying moves. ◆ is the AI's choice and ✓ a "
    "best move.",
    "Cost and luck": "A move's cost is how much less it is worth than the best one. Its luck is how much "
    "better the roll was than the average roll. What best play gets, less the costs, plus the luck, is your "
    "result. In the classic game a cost of 2 is an inaccuracy, 5 a mistake and 15 a blunder; other rules "
    "scale these by what best play gets.",
    "Quests": "In a quest there is no advice, and an AI plays the same dice. Whoever's choices cost less "
    "wins. A surprise (!) is a position in which the obvious move is a costly one. A quest "
    "that you leave waits for you. The keys n, d, r and l work once it is over.",
    "Rated": "A game is rated if it gave you no help before a move, and is your first on those rules "
    "and dice.",
    "Copying": "Some terminals cannot copy. To select text instead, hold Shift, or Fn in macOS Terminal, or "
    "Option in iTerm2.",
}


def help_text(rules: Rules, ideas: Mapping[str, str], keys: Sequence[Binding]) -> Iterator[Part]:
    if ideas is IDEAS:
        yield ("Rules", HEADING)
        yield f"{words.goal(rules)} You have {rules.health:,} health; at 0 you die, in the last round too."
        for action in ACTIONS:
            yield (terms_in_words(rules.usual_terms, action), ACTION_COLOURS[action])
        yield "Gold is rounded down. A road shows where a round has other terms."
        yield f"A quest earns stars. {stars_rule(rules)}\n"
    yield ("Keys", HEADING)
    for binding in (*keys, *APP_KEYS):
        if binding.tooltip:
            yield line((f"{key_name(binding):<8}", "bold $primary"), binding.tooltip)
    for title, text in ideas.items():
        yield (f"\n{title}", HEADING)
        yield text
