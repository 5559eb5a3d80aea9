"""What every game has, be it a free game, a quest or a stored one: a venue, its moves and an AI."""

from typing import NamedTuple

from rpg_tui.coach.progress import default_ai, todays_road
from rpg_tui.coach.review import Review, review
from rpg_tui.exact.lookahead import look_ahead
from rpg_tui.exact.road_picker import road
from rpg_tui.exact.surprises import is_decided
from rpg_tui.game import words
from rpg_tui.game.dice import fresh_seed
from rpg_tui.game.game import Game
from rpg_tui.game.roads import own_seed, road_id, road_title
from rpg_tui.game.rules import ACTIONS, Action, Rules
from rpg_tui.game.rules_file import describe_rules
from rpg_tui.game.survival import doom
from rpg_tui.play.advisor import Advisor, agent_title
from rpg_tui.storage.agent_names import TITLES
from rpg_tui.storage.record import Record, Turn


class Venue(NamedTuple):
    rules: Rules
    road: str = ""  # its name, number or date, if the rules are that road's unchanged
    seed: int | None = None  # the dice that come with a numbered or dated road

    @classmethod
    def of(cls, name: str | int) -> "Venue":
        return cls(road(name), road_id(name), own_seed(road_id(name)))

    @classmethod
    def of_record(cls, record: Record) -> "Venue":
        name = record.road or ""
        return cls(record.game.rules, name, own_seed(name))

    @property
    def description(self) -> str:
        return road_title(self.road) or words.capital(describe_rules(self.rules))

    def new_game(self, seed: int | None = None) -> Game:
        if seed is None:
            seed = fresh_seed() if self.seed is None else self.seed
        return Game(self.rules, seed)


class Match:
    def __init__(self, venue: Venue, advisor: Advisor, game: Game) -> None:
        """Making one solves the game, so that a screen need not."""
        self.venue = venue
        self.rules = venue.rules
        self.advisor = advisor
        self.game = game
        self.turns = (Turn(None, ()),) * len(game.moves)
        self.rival_game: Game | None = None  # a quest's first move fixes it
        self._rival_name = ""
        look_ahead(self.rules, self.rules.start)

    @property
    def is_todays(self) -> bool:
        return self.venue.road == todays_road() and self.game.seed == own_seed(self.venue.road)

    @property
    def title(self) -> str:
        """Empty if it is on no road."""
        return f"Today's road {self.venue.road}" if self.is_todays else road_title(self.venue.road)

    @property
    def ai_title(self) -> str:
        """Of the AI whose game stands beside the player's."""
        return agent_title(self._rival_name if self.rival_game else self.advisor.name)

    @property
    def review(self) -> Review:
        return review(self.rules, self.game.moves)

    @property
    def ai_game(self) -> Game:
        """The AI's game on the same dice. Until the player's is over, it gives no roll away."""
        whole = self.rival_game or self.advisor.agent.play(self.game.seed)
        return whole if self.game.is_over else whole.rewound(len(self.game.moves))

    @property
    def is_decided(self) -> bool:
        return is_decided(self.rules, self.game.state)

    @property
    def waits_for_ai(self) -> bool:
        """Whether the player's next move needs an AI that is still being trained."""
        return False

    def take_up(self, record: Record) -> None:
        self.game = record.game
        self.turns = record.turns
        self.rival_game = record.rival_game
        self._rival_name = record.rival or ""

    def play(self, action: Action) -> None:
        raise NotImplementedError

    def confirm(self) -> None:
        """What `enter` does: it plays a decided game out, by the safest moves."""
        while self.is_decided:
            self.play(min(reversed(ACTIONS), key=lambda action: doom(self.rules, self.game.state, action)))


def stored_match(record: Record) -> Match:
    """A game from the history, to look at."""
    match = Match(Venue.of_record(record), ai_of(record), record.game)
    match.take_up(record)
    return match


def ai_of(record: Record) -> Advisor:
    """The game's AI if it goes by a name. A file may be gone by now, so the default one stands in for it."""
    name = record.rival or record.agent
    return Advisor(record.game.rules, name if name in TITLES else default_ai(record.road or ""))
