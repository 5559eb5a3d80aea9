"""The kinds of game. A match has one, and its first move settles it."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from rpg_tui.coach.review import Review, review
from rpg_tui.exact.agent import Agent
from rpg_tui.game import words
from rpg_tui.game.game import Game
from rpg_tui.game.roads import road_title
from rpg_tui.storage.record import Outcome

NEAR_PERFECT = 0.05  # of the optimum: losing less is always worth a star


@dataclass(frozen=True)
class Free:
    """The player alone, with as much advice as they like."""


@dataclass(frozen=True)
class Duel:
    """Against the advisor, on the same dice."""


@dataclass(frozen=True)
class Quest:
    """Against three rivals on the same dice, with the advice hidden."""

    road: str  # its name or number; empty for a user's own rules
    day: date | None = None  # if it is the road of the day
    is_replay: bool = False

    @property
    def title(self) -> str:
        if self.day:
            return f"Today's road {self.day}"
        return road_title(self.road) if self.road else "Quest"


@dataclass(frozen=True)
class Retry:
    """A game that is already over, played on again from one of its rounds. It is never stored."""

    original: Game
    kept_moves: int


Kind = Free | Duel | Quest | Retry


class Rival(NamedTuple):
    name: str
    agent: Agent
    game: Game  # played to the end in advance, so nothing that happens later can change it

    @property
    def review(self) -> Review:
        return review(self.game.rules, self.game.moves)

    def as_far_as(self, player: Game) -> Game:
        """Its moves for the rounds that the player has committed and no more, since its roll is theirs."""
        return self.game if player.is_over else self.game.rewound(len(player.moves))


def outcome(player: Review, rival: Rival) -> Outcome:
    """Decided by what the choices lost, because gold is mostly luck."""
    lead = player.lead_over(rival.review)
    return "won" if lead > 0 else "lost" if lead < 0 else "drawn"


def stars_earned(player: Review, rivals: list[Rival]) -> int:
    matched = sum(outcome(player, rival) != "lost" for rival in rivals)
    return max(matched, player.share_lost < NEAR_PERFECT)


def share_line(quest: Quest, game: Game, stars: int, assisted: bool, streak: int) -> str:
    """It tells how well each round was played, but no move and no roll."""
    played = review(game.rules, game.moves)
    marks = "".join("●" if not graded.verdict.lost else "○" for graded in played.moves)
    seed = f" seed {game.seed}" * (str(game.seed) != quest.road and not quest.road[:1].isalpha())
    name = str(quest.day) if quest.day else quest.title.lower()
    notes = ["with help"] * assisted + ["replay"] * (quest.is_replay and quest.road.isdecimal())
    notes += [f"streak {streak}"] * (quest.day is not None and streak > 1)
    lost = f"lost {words.percent(played.share_lost)}" if played.lost else "flawless"
    return ", ".join([f"rpg-tui {name}{seed} {words.stars(stars)} {marks[:12]} {lost}", *notes])
