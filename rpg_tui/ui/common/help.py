"""The words of the help screen."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content

from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.learning.catalog import METHODS
from rpg_tui.learning.learner import formula_and_idea, title_of
from rpg_tui.ui.common.keys import APP_KEYS, key_name
from rpg_tui.ui.common.text import ACTION_COLOURS, Part, line

IDEAS = {
    "game": {
        "Fatal": "A roll or a move is fatal if it kills you, or leaves too little health to get home, so "
        "that death comes later. A move needs luck if it is not fatal now, but only good rolls can then get "
        "you home.",
        "Q-values": "A move's Q-value is the {aim} if you make it and then play your best. The agent "
        "estimates it by trying moves (learned, tries); the solver works it out (exact). ★ is the agent's "
        "choice and ✓ is truly best.",
        "Quests": "Three rivals play your road on your dice. You get a star for each one whose choices lose "
        "at least as much against best play as yours, and at least one for losing under 5% of the optimum. "
        "Hints, the look-ahead, the lab, undo and AI moves forfeit the stars. Leaving after your first move "
        "gives the quest up.",
    },
    "lab": {
        "Curves": "The exact score is the {aim} if the agent always made the move that it values most. What "
        "it believes is its highest value in round 1. Reward is what the episodes paid, random moves and "
        "starts included.",
        "The map": "In a wrong state the agent may pick a worse move than the best. That costs something "
        "only if its games reach the state. A small letter has an untried move, = is a tie, and ? was never "
        "visited.",
        **{title_of(method): "\n".join(formula_and_idea(method)) for method in METHODS.values()},
    },
    "review": {
        "Skill and luck": "A move's loss is how much less it is worth than the best one. Its luck is how "
        "much better the roll was than the average roll. What best play expects, less the losses, plus the "
        "luck, is your result.",
        "Grades": "Under the classic rules a loss below 2 gold is good, from 2 an inaccuracy, from 5 a "
        "mistake and from 15 a blunder. Other rules scale these by their optimum.",
        "Rated games": "A game is rated if it is neither assisted nor a replay. Advice before a move, a "
        "warning, an undo or an AI move makes it assisted. A replay has the rules and the seed of an "
        "earlier game, or is a second quest on a road.",
    },
}


def help_text(rules: Rules, topic: str, keys: Sequence[Binding]) -> Content:
    listed = [
        line((f"{key_name(each):<8}", "bold $primary"), each.tooltip)
        for each in (*keys, *APP_KEYS)
        if each.tooltip
    ]
    ideas = [_section(title, text.replace("{aim}", words.aim(rules))) for title, text in IDEAS[topic].items()]
    return Content("\n\n").join([_rules(rules)] * (topic == "game") + [_section("Keys", *listed), *ideas])


def _rules(rules: Rules) -> Content:
    terms = rules.usual_terms
    saving = f"lose {terms.save_cost:,}" if terms.save_cost >= 0 else f"regain {-terms.save_cost:,}"
    effects = {
        "Adventure": f"roll {words.span(terms.min_damage, terms.max_damage)}: lose that much health, and win "
        f"{terms.gold_per_damage:,} gold for each",
        "Investment": f"lose {terms.investment_cost:,} health; gold × {terms.multiplier}, rounded down",
        "Save": f"{saving} health; keep your gold",
    }
    road = ["The road shows where a round has other terms. Healing stops at full health."] * bool(rules.road)
    return _section(
        "Rules",
        f"{words.goal(rules)} You have {rules.health:,} health; at 0 you die, in the last round too.",
        *(
            line((f"{name:<12}", colour), effects[name])
            for name, colour in zip(effects, ACTION_COLOURS, strict=True)
        ),
        *road,
    )


def _section(title: str, *lines: Part) -> Content:
    return Content("\n").join(map(line, [(title, "bold $warning"), *lines]))
