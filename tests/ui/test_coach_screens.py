import re

import pytest
from helpers import ROAD, TRACE, new_session, play, playing

from rpg_tui.game.rules import Rules
from rpg_tui.storage.history import History


async def test_the_look_ahead_can_be_walked_down_and_back():
    async with playing(level="off", agent="textbook") as player:
        assert "Q(adventure) = 79.4 = (91.3 + 85.4 + 82.1 + 63.0 + 75.0) / 5" in await player.press("e")
        assert "Adventure 79.4 ✓ best 75.2 4%" in player.words and player.match.assisted
        await player.press("down down down right down down down down right")
        assert "Round 3, 5 health, 70 gold" in player.screen and "[3] 2♥ 100 gold 0.0 ✖ fatal" in player.words
        assert "Final gold: adventure" in player.screen and re.search("dead ▇+ +60%", player.screen)
        assert "Final gold: save" in await player.press("end") and re.search("70 ▇+ +100%", player.screen)
        assert "Round 1, 12 health" in await player.press("left left left")


async def test_a_large_window_has_the_tree_and_the_spread_of_the_selected_move():
    async with playing(seed=4821, size=(160, 45)) as player:
        assert "Final gold: save" in await player.press("a a") and "[2] 3♥ 90 gold" in player.screen
        assert "Final gold: invest" in await player.press("right right")


async def test_the_review_sets_three_lines_side_by_side_and_explains_luck():
    async with playing(agent="textbook") as player:
        screen = await player.press("a a s i i r")
        assert "Best play expects 79.4, your choices cost 29.8, the dice gave 17.4, you got 67." in screen
        assert "1 adventure 11♥ 10 ✓ +12.0 save 11♥ 0 adventure 11♥ 10" in player.words
        assert "?! inaccuracy" in screen and "Investing gives up 18.0 gold" in screen
        assert "the luckiest" in await player.press("home")
        await player.press("c")
        assert player.app.clipboard == TRACE


async def test_a_retry_plays_on_to_the_end_and_is_not_stored():
    async with playing() as player:
        screen = await player.press("a a s i i r up enter")
        assert "Round 3 of 5" in screen and "9/12" in screen and "★" not in screen
        screen = await player.press("a s i")
        assert (
            "Your choices lost 0.0 gold." in screen
            and "The first time: 29.8 gold lost, 67 gold won." in screen
        )
        assert "you got 67" in await player.press("enter")
    assert len(History().records()) == 1


async def test_a_long_review_opens_on_its_worst_move_and_shows_that_it_scrolls():
    async with playing(rules=Rules(14, 12, gold=1000, multiplier=1), agent="exact") as player:
        await player.press("s " * 11 + "i r")
        assert "12 invest" in player.words and "scroll for all 12" in player.screen
        assert player.app.screen.query_one("Choices").show_vertical_scrollbar


async def test_stats_lead_to_the_review_of_any_earlier_game():
    play(new_session("off"), "aasii")
    play(new_session("off", "exact", Rules(rounds=1, target=10)), "s")
    async with playing() as player:
        await player.press("t")
        assert (
            "with luck taken out 49.6" in player.words
            and "the purse is too small, 18.0 gold a game" in player.words
        )
        assert "your choices cost 100.0 points" in await player.press("enter")
        assert "you got 67" in await player.press("escape down enter")


async def test_a_long_history_can_be_walked_to_its_end():
    session = new_session("off", seed=0)
    for _ in range(250):
        for _ in range(5):
            session.match.play(2)
        session.new_game()
    async with playing(session) as player:
        assert "seed 0 " in await player.press("t end enter")


async def test_practice_grades_a_position_and_remembers_it():
    play(new_session("off"), "aasii")
    async with playing() as player:
        assert "You have lost 18.0 gold here" in await player.press("x")
        assert "blunder" in await player.press("i") and "returns in your next practice" in player.screen
        screen = await player.press("enter a")
        assert (
            "Practice 2 of 10" in screen
            and "1 of 2 decisions best." in screen
            and "returns in 1 day" in screen
        )
    async with playing() as player:
        assert "You missed this last time." in await player.press("x")
        assert "A fresh position." in await player.press("a enter")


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
        await player.press("escape d " + "s " * rules.rounds)
        assert "Best play expects" in await player.press("r")
        assert "Rated games" in await player.press("enter a escape escape t")
        assert "Practice 1" in await player.press("x a")
        assert "It gets" in await player.press("escape escape l")
        assert "tries, by health and gold" in await player.press("e m n t")
