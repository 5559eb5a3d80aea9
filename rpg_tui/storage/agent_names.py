"""The agents that go by a name."""

from rpg_tui.learning.settings import Settings

TITLES = {
    "q": "Q-learning",
    "mc": "Monte Carlo",
    "textbook": "Textbook Q-learning",
    "net": "Network",
    "exact": "Exact solver",
    "random": "Random play",
}
# How each learned agent is trained under rules for which none is bundled.
LEARNED = {"q": Settings("q"), "mc": Settings("mc"), "textbook": Settings("q", textbook=True)}
