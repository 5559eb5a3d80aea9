"""Plays each bundled agent and two quests through the screen, using whichever rpg-tui is installed."""

import asyncio

from rpg_tui.game.rules import CLASSIC
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.match import Venue
from rpg_tui.play.quest import open_quest
from rpg_tui.play.session import Session
from rpg_tui.storage.keeper import Keeper
from rpg_tui.ui.app import RpgApp


async def play(session, keys):
    session.advisor.wait()
    async with RpgApp(session.keeper, lambda: session).run_test() as pilot:
        await pilot.press(*keys)
    assert session.match.game.is_over and session.match.game.state.gold > 0
    assert not session.keeper.close()
    return session.match.game.state.gold


for name in ("q", "mc", "textbook", "net"):
    session = Session(Keeper(), Venue(CLASSIC), Advisor(CLASSIC, name), seed=4824)
    print(f"installed: {name} won {asyncio.run(play(session, ['space'] * CLASSIC.rounds))} gold")

assert Venue.of("merchant").rules.gold
for road, keys in (("first-steps", "aas"), ("7", "sasii")):
    session = Session(Keeper(), Venue(CLASSIC), Advisor(CLASSIC))
    session.begin(open_quest(session.keeper, Venue.of(road)))
    print(f"installed: a quest on {road} won {asyncio.run(play(session, keys))} gold")
