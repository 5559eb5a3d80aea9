import re
from datetime import timedelta

import pytest
from helpers import ROAD, TRACE, new_session, play, playing

from rpg_tui.game import clock
from rpg_tui.game.rules import Rules
from rpg_tui.storage.history import History


async def test_the_tree_can_be_walked_down_and_back():
    async with playing(level="off", agent="textbook") as player:
        assert "Q(adventure) = 79.4 = (91.3 + 85.4 + 82.1 + 63.0 + 75.0) / 5" in await player.press("e")
        assert "Adventure 79.4 ✓ 75.2 4%" in player.words and player.match.assisted
        await player.press("down down down right down down down down right")
        assert "Round 3, 5 health, 70 gold" in player.screen and "[3] 2♥ 100 gold 0.0 ✖" in player.words
        assert "Final gold: adventure" in player.screen and re.search(r"nothing ▇+ +60%", player.screen)
        assert "Final gold: save" in await player.press("end") and re.search("70 ▇+ +100%", player.screen)
        assert "Round 1, 12 health" in await player.press("left left left")


async def test_the_analysis_of_a_game_under_way_gives_no_roll_away():
    async with playing() as player:
        await player.press("s e")
        assert "1 save ?! adventure ✓" in player.words and "2 adventure" not in player.words


async def test_a_large_window_has_the_tree_and_the_endings_of_the_selected_move():
    async with playing(seed=4821, size=(160, 45)) as player:
        assert "Final gold: save" in await player.press("a a") and "[2] 3♥ 90 gold" in player.screen
        assert "Final gold: invest" in await player.press("right right")


async def test_the_analysis_sets_both_lines_beside_the_tree_of_the_costliest_move():
    async with playing(agent="textbook") as player:
        screen = await player.press("a a s i i r")
        assert "Best play expects 79.4, your choices cost 29.8, the dice gave 17.4, you got 67." in screen
        assert "1 adventure ✓ save ?!" in player.words and "Round 4, 8 health, 30 gold" in screen
        assert "Round 4: invest  ?? blunder, costing 18.0 expected gold" in screen
        assert "A roll of 1 was worth 91.3" in await player.press("home")
        await player.click_on("3 save")
        assert "Round 3, 9 health, 30 gold" in player.screen
        await player.press("c")
        assert player.app.clipboard == TRACE


async def test_a_retry_is_a_free_game_that_is_not_stored():
    async with playing() as player:
        screen = await player.press("a a s i i r up enter")
        assert all(text in screen for text in ("Round 3 of 5", "9/12", "retry, not stored"))
        await player.press("a s i")
        assert "your choices cost 0.0" in player.words
    assert len(History().records()) == 1


async def test_a_long_analysis_opens_on_its_worst_move_and_shows_that_it_scrolls():
    async with playing(rules=Rules(14, 12, gold=1000, multiplier=1), agent="exact") as player:
        await player.press("s " * 11 + "i r")
        assert "12 invest" in player.words and player.app.screen.query_one("#rounds").show_vertical_scrollbar


async def test_stats_show_what_was_played_and_lead_to_the_analysis_of_any_earlier_game():
    async with playing() as player:
        assert "–" not in await player.press("t") and "A game is rated if" in player.screen
    play(new_session("off"), "aasii")
    play(new_session("off", "exact", Rules(rounds=1, target=10)), "s")
    async with playing() as player:
        assert "Quests" not in await player.press("t")
        assert "with luck taken out 49.6" in player.words and "the purse is too small" in player.words
        assert "Your choices cost 100.0 percentage points" in await player.press("enter")
        assert "you got 67" in await player.press("escape down enter")


async def test_a_long_history_can_be_walked_to_its_end():
    (record,) = play(new_session("off", seed=0), "sssss").keeper.records()
    History().store(*(record._replace(token=str(seed), seed=seed) for seed in range(1, 250)))
    async with playing() as player:
        assert "seed 0 " in await player.press("t end enter")


async def test_practice_grades_a_position_ends_with_a_summary_and_brings_a_miss_back_on_a_later_day(
    monkeypatch,
):
    play(new_session("off"), "aasii")
    tomorrow = clock.now() + timedelta(1)
    monkeypatch.setattr("rpg_tui.game.clock.now", lambda: tomorrow)
    async with playing() as player:
        assert "18.0 expected gold" in await player.press("x")
        assert "blunder" in await player.press("i") and "returns in 1 day" in player.screen
        assert "Practice 2 of 10" in await player.press("enter a")
        practice = player.app.screen.practice
        await player.press("enter s " * 8 + "enter")
        assert practice.summary in player.words and "Round 4, 8 health, 30 gold invest ??" in player.words
        await player.press("enter x")
        assert player.app.screen.practice.problem[:2] != practice.problems[0][:2]


@pytest.mark.parametrize(
    "rules",
    [
        ROAD,
        Rules(health=1),
        Rules(rounds=1),
        Rules(health=500, rounds=2, max_damage=100),
        Rules(gold=10**11),
        Rules(target=9999),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("size", [(80, 24), (160, 45)], ids=str)
async def test_every_screen_draws_under_odd_rules(rules, size):
    async with playing(rules=rules, agent="exact", size=size) as player:
        assert "Final gold" in await player.press("e end")
        await player.press("escape " + "s " * rules.rounds)
        assert "Analysis" in await player.press("r")
        assert "not stored" in await player.press("enter a")
        assert "Games, newest first" in await player.press("t")
        assert "Practice 1" in await player.press("x a")
        await player.press("escape escape d s")
        assert "Lab" in await player.press("m down down down down enter l")
        for keys in ("e", "escape m", "n t"):
            await player.press(keys)
