"""One sitting: a free game, perhaps a quest in front of it, and the ways from one game to the next."""

from rpg_tui.coach.grading import grade
from rpg_tui.coach.progress import default_ai
from rpg_tui.game.game import Game
from rpg_tui.game.rules import CLASSIC, Action, Rules
from rpg_tui.play.advisor import Advisor, following
from rpg_tui.play.autoplay import SECONDS_PER_MOVE, AutoPlay
from rpg_tui.play.free_game import LEVELS, FreeGame
from rpg_tui.play.match import Match, Venue, stored_match
from rpg_tui.play.quest import Quest, open_quest
from rpg_tui.storage.keeper import Keeper
from rpg_tui.storage.record import Record

LINGERING = 8  # times as long on a mistake of the AI's, so that its reason can be read


class Session:
    def __init__(
        self,
        keeper: Keeper,
        venue: Venue,
        advisor: Advisor,
        seed: int | None = None,
        level: str | None = None,
    ) -> None:
        self.keeper = keeper
        remembered = keeper.preferences.get("advice", "")
        self.level = level or (remembered if remembered in LEVELS else "always")
        self.first = self.free = FreeGame(venue, advisor, venue.new_game(seed), self.level, keeper)
        self.match: Match = self.free  # the game on screen
        self.quests: list[Quest] = []  # all that were opened
        self.auto = AutoPlay()
        self._last_finished: Match | None = None

    @property
    def rules(self) -> Rules:
        return self.match.rules

    @property
    def advisor(self) -> Advisor:
        return self.match.advisor

    def begin(self, match: Match) -> None:
        """Puts a game on screen. The methods below only make games, since that can take a while."""
        if self.match.game.is_over:
            self._last_finished = self.match
        if match.advisor is not self.advisor:
            self.advisor.pause()
            match.advisor.select(match.advisor.name)
        self.match = match
        self.auto.is_on = False
        if isinstance(match, Quest):
            self.quests.append(match)
        elif isinstance(match, FreeGame):
            if match.rules != self.free.rules:
                self.auto = AutoPlay(speed=self.auto.speed)
            self.free = match

    def free_game(self, venue: Venue, seed: int | None = None) -> FreeGame:
        """Rules that were in use keep their AIs."""
        known = (each.advisor for each in (self.match, self.free, self.first) if each.rules == venue.rules)
        advisor = next(known, None) or Advisor(venue.rules, default_ai(venue.road))
        return FreeGame(venue, advisor, venue.new_game(seed), self.level, self.keeper)

    def another_game(self) -> Match:
        """A quest comes again, on its road's dice or fresh ones. A free game moves on to the next seed."""
        venue = self.match.venue
        seed = self.match.game.seed
        if isinstance(self.match, Quest):
            return open_quest(self.keeper, venue, None if venue.seed is None else seed, self.advisor)
        return self.free_game(venue, seed + 1)

    def duel(self) -> Quest:
        """A quest on the rules in use, with fresh dice, against the present AI."""
        return open_quest(self.keeper, self.match.venue._replace(seed=None), rival=self.advisor)

    def outside_the_quest(self) -> FreeGame:
        """The lab follows the free game's rules. Those become a quest's road only once the quest is over."""
        if self.match is not self.free and self.match.game.is_over:
            return self.free_game(self.match.venue)
        if self.hidden_rules == self.free.rules:
            return self.free_game(Venue.of(1) if self.rules == CLASSIC else Venue(CLASSIC))
        return self.free

    @property
    def hidden_rules(self) -> Rules | None:
        """Those of a quest under way. No other screen may show a position on its road."""
        return None if self.match is self.free or self.match.game.is_over else self.rules

    def without_the_quests_road(self, records: list[Record]) -> list[Record]:
        hidden = self.hidden_rules
        return [record for record in records if not (hidden and record.is_under(hidden))]

    def retry(self, match: Match, so_far: Game) -> FreeGame:
        return FreeGame(match.venue, match.advisor, so_far, "after", keeper=None)

    def last_finished(self) -> Match | None:
        if self.match.game.is_over:
            return self.match
        stored = (each for each in reversed(self.keeper.records()) if not each.given_up and each.is_readable)
        return self._last_finished or next(map(stored_match, stored), None)

    def set_level(self, level: str) -> None:
        self.level = level
        self.keeper.prefer("advice", level)
        self.free.set_level(level)

    def next_level(self) -> None:
        self.set_level(following(list(LEVELS), self.level))

    def play(self, action: Action) -> None:
        """A move of the player's takes over from the AI."""
        self.auto.is_on = False
        self.match.play(action)

    def toggle_auto(self) -> None:
        self.auto.is_on = not self.auto.is_on
        self.free.hint()  # the AI's choice is on show before it is made, and in a pause

    def step(self) -> None:
        """The AI's move in the free game, or the next game after the last."""
        free = self.free
        if free.game.is_over:
            self._play_on()
        elif free.is_decided and not self.auto.is_on and None in free.movers:
            free.confirm()
        else:
            free.ai_move()
            if free.game.is_over and free.movers == {free.advisor.name}:
                self.auto.count(free.advisor.name, free.game, free.advisor.score)
        if self.auto.is_on:
            self.free.hint()

    @property
    def seconds_to_next_step(self) -> float:
        game = self.free.game
        seconds = SECONDS_PER_MOVE[self.auto.speed]
        if game.is_over or not self.auto.travels:
            return seconds
        is_mistake = grade(game.rules, game.state, self.advisor.agent.choose(game)).lost > 0
        return LINGERING * seconds if is_mistake else seconds

    def _play_on(self) -> None:
        auto = self.auto
        was_on = auto.is_on
        if auto.travels:
            self.begin(self.free_game(Venue.of(self.free.game.seed + 1)))
        else:
            self.begin(self.another_game())
        self.auto = auto
        auto.is_on = was_on
