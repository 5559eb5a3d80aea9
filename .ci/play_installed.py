"""Plays each bundled agent and a campaign quest through the screen, using whichever rpg-tui is installed."""

import asyncio

from rpg_tui.game.rules import CLASSIC
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.session import Session
from rpg_tui.play.venue import Venue
from rpg_tui.storage.keeper import Keeper
from rpg_tui.ui.app import RpgApp


async def play(session, keys):
    async with RpgApp(session.keeper, lambda: session).run_test() as pilot:
        await pilot.press(*keys)
    assert session.match.game.is_over and session.match.game.state.gold > 0
    assert not session.keeper.close()
    return session.match.game.state.gold


for name in ("q", "mc", "textbook"):
    session = Session(Keeper(), Venue(CLASSIC), Advisor(CLASSIC, name), seed=4824)
    print(f"installed: {name} won {asyncio.run(play(session, ['space'] * CLASSIC.rounds))} gold")

assert Venue.of("merchant").rules.gold
session.open_quest(Venue.of("first-steps"))
print(f"installed: a quest won {asyncio.run(play(session, 'aas'))} gold")
