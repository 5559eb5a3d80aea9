from pathlib import Path

import pytest
from helpers import OWN_LEARNER, playing
from pytest import approx

from rpg_tui import api


async def trained(player, keys="l f space"):
    await player.press(keys)
    await player.sees("Trained  30k/30k episodes")


async def test_the_lab_trains_maps_and_sends_an_agent():
    async with playing() as player:
        await trained(player)
        assert "0.05 76.3 78.7 0% 47" in player.words
        screen = await player.press("m")
        assert (
            "Round 1, 12 health, 0 gold" in screen
            and "reached in 100% of its games, costs 2.3 gold a game" in screen
        )
        assert "47 wrong states; its games reach 3" in screen and "S!" in screen
        assert "Round 4, 6 health, 40 gold" in await player.press("k")
        assert "5!" in await player.press("k k t")
        assert "Advisor: lab textbook Q-learning" in await player.press("g")
        assert player.session.advisor.score.value == approx(76.32)


async def test_any_agent_opens_on_the_map():
    async with playing(agent=api.agent_from(lambda state: 0), first="map") as player:
        assert "exact score of 13.7 of 79.4" in player.screen and "A!" in player.screen


async def test_stepping_through_an_episode_shows_its_real_arithmetic():
    async with playing() as player:
        await trained(player)
        screen = await player.press("e e e")
        assert "Episode 30,001: update 3 of 5" in screen and "75.63 + 0.1 × (73.51 − 75.63) = 75.42" in screen
        assert "adventure 73.51  invest" in screen and "max Q(s′,·)" in screen
        assert "After the game" in await player.press("up r e")


async def test_a_users_learner_is_reloaded_beside_its_earlier_run_and_its_errors_are_named():
    Path("mine.py").write_text(OWN_LEARNER, encoding="utf-8")
    async with playing(first="lab", lab_method="mine.py") as player:
        await trained(player, "f space")
        Path("mine.py").write_text(OWN_LEARNER.replace("max(", "mxa("), encoding="utf-8")
        await player.press("r")
        await player.sees("mine.py, line 12: NameError")
        Path("mine.py").write_text(OWN_LEARNER.replace("max(", "min("), encoding="utf-8")
        await trained(player, "r")
        first, second = (curves.median[-1] for curves in player.app.bench.curves)
        assert first.believed == approx(78.7, abs=0.05) and second.believed < 40
        assert "my own rule" in await player.press("e")


async def test_a_discount_is_explained_in_the_lab_and_in_the_game():
    async with playing() as player:
        assert "no longer gold" in await player.press("l right right right down e")
        assert "no longer gold" in await player.press("g")


async def test_an_experiment_reports_what_it_measured():
    async with playing() as player:
        await player.press("l f 3")
        await player.sees("It helps: the optimist ends at 76.3 against 30.0.")


async def test_a_click_on_a_tab_opens_it():
    async with playing(first="lab") as player:
        await player.click_on("Map")
        await player.sees("by health and gold")


async def test_saving_keeps_the_name_as_typed_and_asks_before_replacing():
    Path("Aq.npz").write_text("precious")
    async with playing() as player:
        assert "exists" in await player.press("l e w A q full_stop n p z enter")
        assert Path("Aq.npz").read_text() == "precious"
        await player.press("enter")
        assert api.load("Aq.npz").settings.episodes == 1
        assert "Cannot write" in await player.press("w x slash y enter")


@pytest.mark.parametrize(
    ("tab", "suffix", "opening"),
    [
        ("c", "csv", b"method,alpha"),
        ("c", "svg", b"<?xml"),
        ("m", "png", b"\x89PNG"),
        ("m", "csv", b"round,health"),
    ],
)
async def test_curves_and_figures_are_saved(tab, suffix, opening):
    async with playing() as player:
        await trained(player)
        await player.press(f"{tab} w x full_stop {' '.join(suffix)} enter")
    assert Path(f"x.{suffix}").read_bytes().startswith(opening)


async def test_without_matplotlib_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("rpg_tui.lab.figures.find_spec", lambda name: None)
    async with playing() as player:
        await player.press("l w x full_stop p n g enter")
        assert "pip install matplotlib" in player.words
