from pathlib import Path

import pytest
from helpers import TRACE, new_session, play, playing
from pytest import approx

from rpg_tui import api
from rpg_tui.game.rules import Rules


async def test_review_retry_and_copy():
    async with playing() as player:
        screen = await player.press("a a s i i r")
        assert "Best play expects 79.4, your choices cost 29.8, the dice gave 17.4, you got 67." in screen
        assert all(text in screen for text in ("? mistake", "?? blunder", "+12.0", "3 of 5 decisions best"))
        screen = await player.press("enter")
        assert "Round 4 of 5" in screen and "8/12" in screen and "★" not in screen
        assert "Best. No roll can kill you" in await player.press("a")
        await player.press("enter c")
        assert player.app.clipboard == TRACE


async def test_stats_lead_to_the_review_of_any_earlier_game():
    play(new_session("off"), "aasii")
    play(new_session("off", "exact", Rules(rounds=1, target=10)), "s")
    async with playing() as player:
        screen = await player.press("t")
        assert "49.6" in screen and "saving when adventuring was better" in screen
        assert "your choices cost 100.0%" in await player.press("enter")
        assert "you got 67" in await player.press("escape down enter")


async def test_practice_deals_the_players_worst_position_and_grades_it():
    play(new_session("off"), "aasii")
    async with playing() as player:
        assert "You have lost 18.0 here" in await player.press("x")
        assert "Blunder." in await player.press("i")
        screen = await player.press("enter a")
        assert "Practice 2 of 10" in screen and "1 of 2 decisions best, 18.0 lost." in screen


async def test_the_lab_trains_maps_and_sends_an_agent():
    async with playing() as player:
        await player.press("l f space")
        await player.sees("Trained  30k/30k episodes  exact score 76.3 of 79.4  47 wrong")
        screen = await player.press("m n n")
        assert "Round 1, 12 health, 0 gold" in screen and "S!" in screen and "79.4 ✓" in screen
        assert "5!" in await player.press("t")
        assert "Advisor: lab textbook Q-learning" in await player.press("g")
        assert player.session.advisor.score.value == approx(76.32)


async def test_stepping_through_an_episode():
    async with playing() as player:
        screen = await player.press("l e e")
        assert "Episode 1: update 2 of" in screen and "0.00 + 0.1 × (0.00 − 0.00) = 0.00" in screen


async def test_a_discount_is_explained_in_the_lab_and_in_the_game():
    async with playing() as player:
        assert "no longer gold" in await player.press("l right right right down")
        assert "no longer gold" in await player.press("e g")


async def test_an_experiment_reports_what_it_measured():
    async with playing() as player:
        await player.press("l f 3")
        await player.sees("30.0 against 76.3, medians of 7 seeds.")


async def test_saving_keeps_the_name_as_typed_and_asks_before_replacing():
    Path("Aq.npz").write_text("precious")
    async with playing() as player:
        assert "exists" in await player.press("l e w A q full_stop n p z enter")
        assert Path("Aq.npz").read_text() == "precious"
        await player.press("enter")
        assert api.load("Aq.npz").settings.episodes == 1
        assert "Cannot write" in await player.press("w x slash y enter")


@pytest.mark.parametrize(
    "rules",
    [
        Rules(health=1),
        Rules(rounds=1),
        Rules(health=500, rounds=2, max_damage=100),
        Rules(gold=10**11),
        Rules(target=9999),
    ],
)
async def test_every_screen_draws_under_odd_rules(rules):
    async with playing(rules=rules, agent="exact", size=(140, 40)) as player:
        await player.press("d " + "s " * rules.rounds)
        assert "Best play expects" in await player.press("r")
        assert "Your record" in await player.press("enter a escape escape t")
        assert "Exact score" in await player.press("escape l")
        assert "tries, by health and gold" in await player.press("e m n t")
