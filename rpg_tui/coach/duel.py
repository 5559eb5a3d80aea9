"""An agent's own game on the player's dice."""

from typing import Literal, NamedTuple

from rpg_tui.agents.agent import TIE_TOLERANCE, Agent
from rpg_tui.coach.review import review
from rpg_tui.game.game import Game

Outcome = Literal["won", "lost", "drawn"]


class DuelResult(NamedTuple):
    outcome: Outcome  # for the player
    choices: Outcome  # "won" if the player gave up less than the rival did
    player_lost: float
    rival_lost: float


def keep_up(rival: Game, agent: Agent, player: Game) -> Game:
    """The rival's game as far as the player has committed and no further, since its roll is the player's."""
    moves = player.rules.rounds if player.is_over else len(player.moves)
    rival = rival.rewound(moves)
    while len(rival.moves) < moves and not rival.is_over:
        rival = rival.play(agent.choose(rival))
    return rival


def judge(player: Game, rival: Game) -> DuelResult:
    mine, theirs = review(player.rules, player.moves), review(rival.rules, rival.moves)
    rounding = TIE_TOLERANCE * (mine.expected + mine.lost + theirs.lost)
    choices = _outcome(theirs.lost - mine.lost, rounding)
    return DuelResult(_outcome(mine.result - theirs.result, 0), choices, mine.lost, theirs.lost)


def _outcome(lead: float, margin: float) -> Outcome:
    return "drawn" if abs(lead) <= margin else "won" if lead > 0 else "lost"
