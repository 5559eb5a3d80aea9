"""An agent's own game on the player's dice."""

from typing import NamedTuple

from rpg_tui.coach.review import review
from rpg_tui.exact.agent import TIE_TOLERANCE
from rpg_tui.game.game import Game
from rpg_tui.storage.record import Outcome


class DuelResult(NamedTuple):
    outcome: Outcome  # for the player
    choices: Outcome  # "won" if the player gave up less than the rival did


class Rival(NamedTuple):
    name: str
    game: Game  # played to the end in advance, so nothing that happens later can change it

    def as_far_as(self, player: Game) -> Game:
        """Its moves for the rounds that the player has committed and no more, since its roll is theirs."""
        return self.game if player.is_over else self.game.rewound(len(player.moves))


def judge(player: Game, rival: Game) -> DuelResult:
    mine, theirs = review(player.rules, player.moves), review(rival.rules, rival.moves)
    rounding = TIE_TOLERANCE * (mine.expected + mine.lost + theirs.lost)
    choices = _outcome(theirs.lost - mine.lost, rounding)
    return DuelResult(_outcome(mine.result - theirs.result, 0), choices)


def _outcome(lead: float, margin: float) -> Outcome:
    return "drawn" if abs(lead) <= margin else "won" if lead > 0 else "lost"
