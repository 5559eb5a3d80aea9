"""A quest: no help, and one AI on the same dice. Every move is stored, so a quest that is left waits."""

from secrets import token_hex

from rpg_tui.coach import progress
from rpg_tui.coach.progress import default_ai, todays_road
from rpg_tui.coach.review import review
from rpg_tui.exact.solver import optimum
from rpg_tui.game import clock
from rpg_tui.game.errors import InputError
from rpg_tui.game.game import Game
from rpg_tui.game.roads import own_seed
from rpg_tui.game.rules import Action
from rpg_tui.game.rules_file import format_rules
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.match import Match, Venue, ai_of
from rpg_tui.storage.keeper import Keeper
from rpg_tui.storage.record import Record, Turn, moves_text


class Quest(Match):
    """The history holds the game. This only follows it, so two copies of the program cannot disagree."""

    def __init__(self, venue: Venue, advisor: Advisor, game: Game, keeper: Keeper) -> None:
        super().__init__(venue, advisor, game)
        self.keeper = keeper
        self.record: Record | None = None  # from the first move on
        self.was_behind = False  # whether the last move was dropped, since another copy had played on
        self.is_replay = any(record.is_under(self.rules) for record in keeper.records(game.seed))

    @property
    def waits_for_ai(self) -> bool:
        return self.record is None and self.advisor.is_preparing

    @property
    def is_waiting(self) -> bool:
        """It is begun and not finished."""
        return self.record is not None and self.record.is_waiting

    def play(self, action: Action) -> None:
        seen = self.game
        self._follow_history()
        self.was_behind = self.game != seen
        if not self.was_behind and not self.game.is_over:
            self.record = self._after(action)
            self.keeper.keep(self.record)
            self._follow_history()

    def take_up(self, record: Record) -> None:
        super().take_up(record)
        self.record = record
        self.is_replay = record.replay

    def _follow_history(self) -> None:
        for record in self.keeper.records(self.game.seed):
            is_this = record.token == self.record.token if self.record else _waits_at(record, self.venue)
            if is_this and record.is_readable:
                self.take_up(record)

    def _after(self, action: Action) -> Record:
        record = self.record or self._begun()
        suggested = self.advisor.suggestion(self.game.state) if self.advisor.name == record.rival else ()
        game = self.game.play(action)
        moves = moves_text(game, (*self.turns, Turn(None, suggested)))
        record = record._replace(moves=moves, finished=clock.now(), given_up=not game.is_over)
        if game.is_over and record.rival_game:
            mine = review(self.rules, game.moves)
            duel = mine.against(review(self.rules, record.rival_game.moves))
            return record._replace(stars=mine.stars, share_lost=mine.share_lost, duel=duel)
        return record

    def _begun(self) -> Record:
        """The AI plays its whole game now, so nothing that happens later can change it."""
        self.advisor.wait()
        return Record(
            token_hex(8),
            clock.now(),
            format_rules(self.rules),
            self.game.seed,
            moves="[]",
            agent=self.advisor.name,
            assisted=False,
            rival=self.advisor.name,
            rival_moves=moves_text(self.advisor.agent.play(self.game.seed)),
            road=self.venue.road,
            day=clock.today() if self.is_todays else None,
            stars=0,
        )


def open_quest(
    keeper: Keeper,
    venue: Venue,
    seed: int | None = None,
    rival: Advisor | None = None,
    or_result: bool = False,
) -> Quest:
    """The quest that waits here, or else a new one. With `or_result`, a played road shows its result."""
    if not optimum(venue.rules):
        raise InputError("This would be no quest: whatever you do, nothing can be won under these rules.")
    records = keeper.records(seed)
    record = progress.first_finished(records, venue.road) if or_result else None
    waiting = (each for each in reversed(records) if _waits_at(each, venue) and each.is_readable)
    record = record or next(waiting, None)
    if record is None:
        rival = rival or Advisor(venue.rules, default_ai(venue.road))
        return Quest(venue, rival, venue.new_game(seed), keeper)
    if rival is None or rival.name != record.rival:
        rival = ai_of(record)
    quest = Quest(Venue.of_record(record), rival, record.game, keeper)
    quest.take_up(record)
    return quest


def open_day(keeper: Keeper, road: str) -> Quest:
    """A dated or numbered road on its own dice."""
    return open_quest(keeper, Venue.of(road), own_seed(road), or_result=True)


def next_quest(keeper: Keeper) -> Quest:
    """Today's road if it is still to be played, and otherwise the campaign's next."""
    records = keeper.records()
    if progress.is_today_played(records):
        return open_quest(keeper, Venue.of(progress.next_road(records)))
    return open_day(keeper, todays_road())


def _waits_at(record: Record, venue: Venue) -> bool:
    """Two numbered roads may share their places, and are still two roads."""
    is_other_road = record.road and venue.road and record.road != venue.road
    return record.is_waiting and not is_other_road and record.is_under(venue.rules)
