"""One sitting at the game: the match, and everything that leads from one match to the next."""

from collections import Counter, defaultdict

from rpg_tui.coach import progress
from rpg_tui.game import clock
from rpg_tui.game.game import Game
from rpg_tui.game.roads import road_of_day
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.autoplay import AutoPlay, Tally
from rpg_tui.play.kinds import Duel, Free, Kind, Quest, Retry, share_line
from rpg_tui.play.match import LEVELS, Level, Match
from rpg_tui.play.venue import Venue
from rpg_tui.storage.keeper import Keeper
from rpg_tui.storage.record import Outcome, Record

MOST_PEEKS = 50


class Session:
    match: Match

    def __init__(
        self,
        keeper: Keeper,
        venue: Venue,
        advisor: Advisor,
        seed: int | None = None,
        level: Level | None = None,
    ) -> None:
        self.keeper = keeper
        self.venue = venue
        self.first_venue = venue
        self.level: Level = level or next(
            (each for each in LEVELS if each == keeper.preferences.get("advice")), "always"
        )
        self.auto = AutoPlay()
        self.wants_duel = False  # in the next game that is not a quest
        self.streak = 0  # as of the last quest opened or finished
        self.best_stars: dict[str, int] = {}  # by road, as of the last quest finished
        self.shares: list[str] = []  # a line for each finished quest
        self.last_record: Record | None = None
        self._advisors = {venue.rules: advisor}
        self._tallies: dict[tuple[Rules, str], Tally] = defaultdict(Tally)
        self._duels: dict[tuple[Rules, str], Counter[Outcome]] = defaultdict(Counter)
        self._ended: Match | None = None
        self.match = Match(
            advisor, venue.first_seed() if seed is None else seed, Free(), self.level, self._changed
        )

    @property
    def advisor(self) -> Advisor:
        return self.match.advisor

    @property
    def rules(self) -> Rules:
        return self.match.rules

    @property
    def rules_in_use(self) -> Rules:
        """For the stats. A quest's road is passing, and is rated with the other quests."""
        return CLASSIC if isinstance(self.match.kind, Quest) else self.rules

    @property
    def tally(self) -> Tally:
        return self._tallies[self.rules, self.advisor.name]

    def duels_against(self, name: str) -> Counter[Outcome]:
        return self._duels[self.rules, name]

    def open(self, venue: Venue, seed: int | None = None) -> None:
        """A game with advice, or a duel."""
        self.auto.stop()
        self._begin(venue, venue.first_seed() if seed is None else seed, self._wanted_kind)

    def open_quest(self, venue: Venue, seed: int | None = None) -> None:
        self.auto.stop()
        seed = venue.first_seed() if seed is None else seed
        quests = self.keeper.quests()
        today = clock.today()
        day = today if venue.road == road_of_day(today) else None
        self.streak = progress.streak(quests, today)
        self._begin(venue, seed, Quest(venue.road, day, self.keeper.is_replay(venue.rules, seed)))
        is_first = all(quest.road != venue.road for quest in quests)
        self.match.assisted = is_first and not {venue.road, f"{venue.road}:{seed}"}.isdisjoint(self._peeks)

    def next_quest(self) -> Venue:
        """Today's road if it is still to be played, and otherwise the campaign's next."""
        quests = self.keeper.quests()
        today = clock.today()
        is_played = any(quest.day == today for quest in quests)
        return Venue.of(progress.next_road(quests) if is_played else road_of_day(today))

    def new_game(self) -> None:
        if isinstance(self.match.kind, Quest):
            self.open_quest(self.venue, self.match.game.seed if self.venue.road.isdecimal() else None)
        else:
            self._begin(self.venue, self.match.game.seed + 1, self._wanted_kind)

    def toggle_duel(self) -> None:
        """A game that has begun keeps its kind, so then it applies from the next."""
        self.wants_duel = not self.wants_duel
        match = self.match
        if isinstance(match.kind, Quest):
            self.wants_duel = True
            self.open(self.first_venue)
        elif match.game.is_over:
            self.new_game()
        elif not match.is_settled:
            match.kind = self._wanted_kind

    def set_level(self, level: Level) -> None:
        self.level = level
        self.keeper.prefer("advice", level)
        if not isinstance(self.match.kind, Quest):
            self.match.set_level(level)

    def step(self) -> None:
        """The agent's move, or a new game after the last."""
        match = self.match
        if match.game.is_over:
            self.new_game()
        elif match.is_doomed and not self.auto.is_on:
            match.play_out()
        else:
            match.agent_move()
        if self.match.game.is_over and (self.auto.for_one_game or isinstance(match.kind, Quest)):
            self.auto.stop()
        if self.auto.is_on:
            self.match.hint()  # the choice is on show before it is made

    def toggle_auto(self) -> None:
        self.auto.stop() if self.auto.is_on else self.auto.start()
        self.match.hint()  # and it stays on show in a pause

    def watch_master(self) -> None:
        """After a quest: its best rival plays the road on the same dice."""
        master = self.match.rivals[-1].agent
        seed = self.match.game.seed
        self._begin(self.venue, seed, Free())
        self.advisor.adopt(master)
        self.auto.start(for_one_game=True)
        self.match.hint()

    def note_answers_shown(self, rules: Rules) -> None:
        """Other screens show exact values: help to a game under way, and to a quest from its start."""
        match = self.match
        if rules == match.rules and (match.turns or isinstance(match.kind, Quest)):
            match.note_help()

    def records(self) -> list[Record]:
        """Without the contest under way, which is stored as given up only in case it is left."""
        return [
            r for r in self.keeper.records() if not (r.token == self.match.token and self.match.is_at_stake)
        ]

    def advisor_for(self, rules: Rules) -> Advisor:
        if rules not in self._advisors:
            kept = (self.first_venue.rules, self.rules)
            self._advisors = {each: self._advisors[each] for each in kept} | {rules: Advisor(rules)}
        return self._advisors[rules]

    def retry(self, game: Game) -> Match:
        return Match(
            self.advisor_for(game.rules), game.seed, Retry(game, len(game.moves)), "after", lambda match: None
        )

    def _begin(self, venue: Venue, seed: int, kind: Kind) -> None:
        left = self.match
        advisor = self.advisor_for(venue.rules)
        if advisor is not left.advisor:
            left.advisor.pause()
            advisor.select(advisor.name)
        self.venue = venue
        self.match = Match(
            advisor, seed, kind, "off" if isinstance(kind, Quest) else self.level, self._changed
        )
        self.note_peek()

    @property
    def _wanted_kind(self) -> Kind:
        return Duel() if self.wants_duel else Free()

    @property
    def _peeks(self) -> list[str]:
        return self.keeper.preferences.get("peeks", "").split()

    def note_peek(self) -> None:
        """Help on a road may leave no stored game, yet it still helps the first quest there."""
        road = self.venue.road
        match = self.match
        peek = road if isinstance(match.kind, Quest) else f"{road}:{match.game.seed}"
        is_quests_dice = isinstance(match.kind, Quest) or str(match.game.seed) == road
        if road and match.assisted and is_quests_dice and peek not in self._peeks:
            self.keeper.prefer("peeks", " ".join([*self._peeks[-MOST_PEEKS:], peek]))

    def _changed(self, match: Match) -> None:
        """A contest is stored from its first move, so leaving it in any way gives it up."""
        self.note_peek()
        is_over = match.game.is_over
        is_first_ending = self._ended is not match
        is_own = None in match.movers or (isinstance(match.kind, Quest) and bool(match.turns))
        if not (is_over or (is_own and match.is_contest and is_first_ending)):
            return
        record = match.record()
        if is_own:
            self.keeper.keep(record)
        if is_over:
            self.last_record = record
            self._ended = match
        if is_over and is_first_ending:
            self._count(match, record)

    def _count(self, match: Match, record: Record) -> None:
        if isinstance(match.kind, Quest):
            quests = self.keeper.quests()
            self.streak = progress.streak(quests, clock.today())
            self.best_stars = progress.best_stars(quests)
            self.shares.append(share_line(match.kind, match.game, match.stars, match.assisted, self.streak))
        elif match.movers == {self.advisor.name}:
            self.tally.add(match.game, self.advisor.score)
        elif record.duel and None in match.movers:
            self.duels_against(record.duel.rival)["lost" if record.forfeited else record.duel.outcome] += 1
