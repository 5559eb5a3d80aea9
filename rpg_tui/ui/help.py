"""The words of the help screen."""

from itertools import zip_longest

from textual.content import Content

from rpg_tui.game import words
from rpg_tui.game.rules import Rules
from rpg_tui.ui.widgets.view import ACTION_COLOURS, Part, line

KEYS = {
    "game": [
        ("a i s", "adventure, invest, save"),
        ("u n", "undo (same dice), new game"),
        ("space", "the AI makes one move"),
        ("p + -", "auto-play, faster, slower"),
        ("g", "next agent"),
        ("v h", "advice level, hint"),
        ("c", "challenge the AI unaided"),
        ("d", "duel on your dice"),
        ("b f", "learn from blank, full speed"),
        ("r t x", "review, stats, practice"),
        ("l", "the training lab"),
    ],
    "lab": [
        ("←→ ↑↓", "choose a setting, change it"),
        ("space", "start, pause or resume"),
        ("f", "full speed, or paced"),
        ("r x", "reset, clear earlier runs"),
        ("c m", "curves, policy map"),
        ("b n t", "map: round back, next; tries"),
        ("e", "an episode, update by update"),
        ("1 2 3", "run an experiment"),
        ("g w", "send to the game, save"),
    ],
    "review": [
        ("↑↓", "choose a round or a game"),
        ("enter", "retry it, or review it"),
        ("c", "copy the game as a trace"),
        ("a i s", "answer, in practice"),
    ],
}
EVERYWHERE = [("esc", "back"), ("ctrl+t", "dark or light theme"), ("q", "quit")]
IDEAS = {
    "game": [
        (
            "Q-values",
            "A move's Q-value is the {aim} if you make it and then play well. The agent estimates it by "
            "trying moves (learned, tries); the solver works it out (exact). ★ is the agent's choice and "
            "✓ is truly best. The log grades your moves from ✓ through · ?! ? to ??.",
        )
    ],
    "lab": [
        (
            "Settings",
            "α is how far a value moves towards each target. γ discounts later reward. ε is the chance of "
            "a random move, and is multiplied by the decay after each episode. Initial Q is what an "
            "untried move is taken to be worth. Default training sets all of these itself.",
        ),
        (
            "Curves",
            "Reward is what the episodes paid, random moves and random starts included. The exact score "
            "is the {aim} if the agent always made its best move. In a wrong state it may pick a worse "
            "move than the best.",
        ),
    ],
    "review": [
        (
            "Skill and luck",
            "A move's loss is how much less it is worth than the best one. Its luck is how much better "
            "the roll was than the average roll. What best play expects, less the losses, plus the luck, "
            "is exactly your result.",
        ),
        (
            "Grades",
            "Under the classic rules a loss below 2 gold is good, from 2 an inaccuracy, from 5 a mistake "
            "and from 15 a blunder. Other rules scale these by their optimum.",
        ),
        (
            "Rated games",
            "Skill figures come from unassisted games under the rules in use. Advice before a move, a "
            "warning, an undo or an AI move makes a game assisted.",
        ),
    ],
}


def help_text(rules: Rules, topic: str, width: int) -> Content:
    ideas = [_section(title, text.format(aim=words.aim(rules))) for title, text in IDEAS[topic]]
    keys = [line((f"{key:<7}", "bold $primary"), f"{does:<30}") for key, does in KEYS[topic] + EVERYWHERE]
    if width >= 80:
        half = (len(keys) + 1) // 2
        keys = [line(*pair) for pair in zip_longest(keys[:half], keys[half:], fillvalue=line())]
    return Content("\n\n").join([_rules(rules)] * (topic == "game") + ideas + [_section("Keys", *keys)])


def _rules(rules: Rules) -> Content:
    goal = "as much gold as you can" if rules.target is None else f"at least {rules.target:,} gold"
    effects = (
        f"lose {rules.min_damage}–{rules.max_damage} health; win {rules.gold_per_damage:,} gold for each",
        f"lose {rules.investment_cost:,} health; gold × {rules.multiplier}, rounded down",
        f"lose {rules.save_cost:,} health; keep your gold",
    )
    names = ("Adventure", "Investment", "Save")
    return _section(
        "Rules",
        f"You have {rules.health:,} health and {words.counted(rules.rounds, 'round')} to end with {goal}. "
        "At 0 health you die and lose it all, in the last round too.",
        *(line((f"{n:<12}", c), e) for n, c, e in zip(names, ACTION_COLOURS, effects, strict=True)),
    )


def _section(title: str, *lines: Part) -> Content:
    return Content("\n").join(map(line, [(title, "bold $warning"), *lines]))
