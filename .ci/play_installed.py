"""Plays one game through the screen with each bundled agent, using whichever rpg-tui is installed."""

import asyncio

from rpg_tui.game.rules import CLASSIC
from rpg_tui.play.advisor import Advisor
from rpg_tui.play.session import Session
from rpg_tui.storage.history import History
from rpg_tui.ui.app import RpgApp


async def play(agent):
    session = Session(Advisor(CLASSIC, agent), History(), seed=4824)
    async with RpgApp(session).run_test() as pilot:
        await pilot.press(*["space"] * CLASSIC.rounds)
    assert session.match.game.is_over and session.match.game.state.gold > 0
    print(f"installed: {agent} won {session.match.game.state.gold} gold")


for name in ("q", "mc", "textbook"):
    asyncio.run(play(name))
