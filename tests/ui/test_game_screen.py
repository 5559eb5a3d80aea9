from dataclasses import replace

import pytest
from helpers import SEED, game_of, new_session, playing, until

from rpg_tui import api
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.learning.batched import BatchedTrainer
from rpg_tui.storage.history import History


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (140, 40)])
async def test_a_whole_game(size):
    async with playing(size=size) as player:
        screen = await player.press("a a")
        for text in (
            "Round 3 of 5",
            "9/12",
            "30 (+20)",
            "Adventure ★",
            "40…80",
            "learned",
            "96.8",
            "67.8",
            "85.0",
            "q Quit",
        ):
            assert text in screen
        screen = await player.press("s i i")
        for text in ("2/12", "67 gold, with 2 health left", "Beats", "29.8", "17.4", "c Challenge"):
            assert text in screen
        await player.press("a")
        assert [record.game for record in History().records()] == [game_of("aasii")]
        assert f"seed {SEED + 1}" in await player.press("n")


async def test_a_death_is_not_blamed_on_a_move_without_a_choice():
    async with playing(seed=4821) as player:
        assert "No health left for round 5: 105 gold lost." in await player.press("a a s i s")


async def test_reviewing_during_a_game_is_assistance():
    async with playing(level="off") as player:
        await player.press("a a s i i n r escape")
        assert not player.match.assisted
        assert "assisted" in await player.press("a r escape")


async def test_danger_and_death():
    async with playing() as player:
        screen = await player.press("i i i")
        assert "danger!" in screen and "death 60%" in screen and "death 100%" in screen
        assert "You died" in await player.press("i")
        assert "Round 4 of 5" in await player.press("u")


async def test_the_mouse_plays_cards_and_hints():
    async with playing() as player:
        await player.pilot.click("#adventure")
        await player.pilot.click("#save")
        await player.click_on("u Undo")
        await player.click_on("g agent")
        assert (player.match.game, player.session.advisor.name) == (game_of("a"), "mc")


async def test_caps_lock_and_full_width_keys():
    async with playing() as player:
        await player.press("A ａ Ｓ I")
        assert player.match.game == game_of("aasi")


async def test_switching_agents():
    async with playing() as player:
        assert "Monte Carlo" in await player.press("g")
        assert "The agent is wrong here" in await player.press("g")
        assert "exact solver" in await player.press("g")
        screen = await player.press("g")
        assert (screen.count("untried"), screen.count("★")) == (3, 6)


@pytest.mark.parametrize("level", ["warn", "off"])
async def test_hidden_advice_does_not_leak(level):
    """Two agents that disagree must give the same screen, colours and all."""
    exact, seen = api.solve(), []
    for q in (exact.q, -exact.q):
        async with playing(level=level, agent=replace(exact, name="x", q=q), size=(140, 40)) as player:
            screen = await player.press("s a")
            seen.append([list(strip) for strip in player.strips])
    assert not any(mark in screen for mark in ("★", "✓", "?!", "worth", "agrees"))
    assert [[(part.text, str(part.style)) for part in row] for row in seen[0]] == [
        [(part.text, str(part.style)) for part in row] for row in seen[1]
    ]


async def test_a_hint_lasts_one_move():
    async with playing(level="off") as player:
        assert "79.4" in await player.press("h")
        assert "★" not in await player.press("a")


async def test_advice_after_shows_the_last_position_only():
    async with playing(level="after") as player:
        assert "★" not in player.screen
        screen = await player.press("s")
        assert "last move (round 1)" in screen and "79.4" in screen and screen.count("★") == 1


async def test_a_warning_asks_first():
    async with playing(level="warn") as player:
        screen = await player.press("i")
        assert "Investing here is a blunder" in screen and "★" not in screen
        assert "blunder" not in await player.press("escape")
        await player.press("i enter")
        assert player.match.game == game_of("i")


async def test_auto_play_runs_pauses_and_steps():
    async with playing() as player:
        assert "★ ◀" in await player.press("minus p")
        await player.press("plus plus plus plus")
        await until(lambda: player.match.tally.games >= 2)
        assert "(expected 79.4)" in await player.press("p")
        await player.press("n")
        await player.pilot.pause(0.2)
        await player.press("space")
        assert player.match.game == api.load("q").play(player.match.game.seed).rewound(1)


async def test_the_challenge():
    async with playing() as player:
        screen = await player.press("c")
        assert "Same dice as yours" in screen and "★" not in screen
        screen = await player.press("a g v b")  # a challenge ignores the last three
        assert "1 save" in screen and "Advisor: textbook" in screen and not player.match.assisted
        screen = await player.press("a a i i")
        assert "You beat textbook's 80, and you chose better." in screen and "won 1 lost 0" in screen
        assert "Q-learning" in await player.press("c")


async def test_learning_in_the_background():
    async with playing() as player:
        assert "▶ Learning" in await player.press("b")
        assert "Paused" in await player.press("b a")
        await player.press("f b")
        await player.sees("Trained  10M/10M episodes  exact score 79.4")


async def test_a_failure_in_training_is_shown(monkeypatch):
    monkeypatch.setattr(BatchedTrainer, "run", lambda *_: [][0])
    async with playing() as player:
        await player.press("b")
        await player.sees("Training failed: IndexError")
        assert "Round 2 of 5" in await player.press("a")


async def test_other_rules_are_playable_while_the_agent_trains():
    async with playing(rules=Rules(30, 14, target=900)) as player:
        screen = await player.press("s")
        assert all(text in screen for text in ("Round 2 of 14", "29/30", "target 900", "chance of 900+ gold"))


async def test_a_small_window_asks_for_room_and_loses_nothing():
    async with playing() as player:
        await player.press("a")
        await player.pilot.resize_terminal(50, 15)
        assert "needs 60×20" in await player.press("a")
        await player.pilot.resize_terminal(80, 24)
        await player.press("a")
        assert (player.match.game, "96.8" in player.screen) == (game_of("aa"), True)


async def test_an_agents_name_is_never_markup():
    name = "[bold]私の [x].npz"
    async with playing(agent=replace(api.solve(CLASSIC), name=name)) as player:
        assert (await player.press("d")).count(name) == 2


async def test_a_damaged_history_is_mentioned_and_the_game_goes_on(home):
    home.mkdir()
    History().path.write_text("[damaged]" * 99)
    async with playing() as player:
        await player.sees("Cannot use the history")
        await player.press("a a s i i")
        assert (player.match.game, len(player.app._notifications)) == (game_of("aasii"), 1)


async def test_help_fits_and_the_theme_is_remembered():
    async with playing() as player:
        screen = await player.press("question_mark ctrl+t")
        assert all(text in screen for text in ("12 health and 5 rounds", "Q-value", "the training lab"))
    async with playing(new_session()) as player:
        assert player.app.theme == "rpg-light"
