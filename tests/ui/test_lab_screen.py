import sys
from math import isnan
from pathlib import Path

import pytest
from helpers import OWN_LEARNER, ROAD, playing
from pytest import approx

from rpg_tui import api
from rpg_tui.game.rules import Rules
from rpg_tui.learning.catalog import withhold_the_keyboard

SHORT_RUN = "left left left up up up up right right right"  # 3,000 episodes


async def trained(player, keys="l f space"):
    await player.press(keys)
    await player.sees("✓ Trained")


async def test_the_lab_trains_maps_steps_and_sends_an_ai():
    async with playing() as player:
        await trained(player)
        assert "0.05 76.3 78.7 2.0 0% 47" in player.words
        screen = await player.press("m")
        assert "Round 1, 12 health, 0 gold" in screen and "12♥ s!" in screen
        assert "reached in 100% of its games, costs 2.3 expected gold a game" in screen
        assert "47 wrong states, 3 reached by its games" in screen
        assert "Round 4, 6 health, 40 gold" in await player.press("k")
        screen = await player.press("v")
        assert "12♥ a!" in screen and "best move" in screen
        assert "tries 0 ▁▂▃▄▅▆▇█ 30k" in await player.press("t")

        screen = await player.press("t e e e e e e")
        assert "Episode 30,001" in screen and "75.6 + 0.1 × (73.5 − 75.6) = 75.4" in screen
        assert "next state: a 73.5" in screen and "max Q(s′,·)" in screen
        await player.press("g")
        assert player.session.advisor.agent.name == "lab textbook Q-learning"
        assert player.session.advisor.agent.settings.episodes == 30_001


async def test_an_experiment_concludes_and_the_map_is_of_its_median_seed():
    async with playing() as player:
        await player.press("l f 2")
        await player.sees("Yes: the fast decay ends at 30.0 against 76.2.")
        assert "exact score 30.0 of 79.4" in await player.press("m")
        assert "exact score 30.0 of 79.4" in await player.press("e")
        assert player.app.bench.score.value == approx(30)


async def test_the_seventh_experiment_concludes_and_saves_its_figure(monkeypatch):
    monkeypatch.setattr("rpg_tui.lab.generalising.EPISODES", 500)
    monkeypatch.setattr("rpg_tui.lab.generalising.SCORED_ROADS", 2)
    async with playing(first="lab") as player:
        await player.press("7")
        await player.sees("Trained on 1 road")
        assert f"it gets {player.app.screen.results[0].trained:.0f}% of the optimum" in player.words
        await player.press("w x full_stop s v g enter")
    assert "roads that it has never seen" in Path("x.svg").read_text(encoding="utf-8")


async def test_any_ai_opens_on_the_map_and_a_click_selects_a_state():
    async with playing(agent=api.agent_from(lambda state: 0), first="map") as player:
        assert "exact score 13.7 of 79.4" in player.screen and "It only chooses" in player.screen
        await player.pilot.click(offset=(12, 3))
        await player.sees("Round 2, 11 health, 0 gold")
        await player.click_on("Curves")
        await player.sees("Reward per episode")


async def test_the_network_opens_on_the_map_of_any_road():
    async with playing(agent="net", rules=ROAD, first="map") as player:
        score = api.evaluate(api.load("net", ROAD))
        assert f"exact score {score.value:.1f}" in player.screen and "2 Cave" in player.screen
        assert "It only chooses" not in player.screen


async def test_a_click_selects_a_setting_and_another_turns_it():
    async with playing(first="lab") as player:
        await player.click_on("0.9999")
        assert "[0.9999]" in player.screen and "The factor on ε" in player.screen
        await player.click_on("0.9999")
        assert "[0.99999]" in player.screen


async def test_without_colour_a_cell_shows_its_value_as_a_bar(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(agent="exact", first="map") as player:
        assert "12♥ a▆" in player.screen


async def test_a_users_learner_is_reloaded_beside_its_earlier_run_and_its_errors_are_named():
    Path("mine.py").write_text(OWN_LEARNER, encoding="utf-8")
    async with playing(first="lab", lab_method="mine.py") as player:
        await player.sees("Check: It is Q-learning.")
        await trained(player, f"{SHORT_RUN} f space")
        Path("mine.py").write_text(OWN_LEARNER.replace("max(", "mxa("), encoding="utf-8")
        await player.press("r")
        await player.sees("mine.py, line 12: NameError")
        talkative = OWN_LEARNER.replace("max(", "min(") + '            print("[b]now in", state)\n'
        Path("mine.py").write_text(talkative, encoding="utf-8")
        await trained(player, "r")
        assert "print  [b]now in None" in player.screen and "It is Q-learning" not in player.screen
        right, wrong = (curves.median[-1] for curves in player.app.bench.curves)
        assert wrong.believed < 1 < right.believed
        assert "my own rule" in await player.press("e")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("state = next_state", "pass", "Is `state = next_state` missing?"),
        ("state = next_state", "input()", "line 14: input() and breakpoint() have no keyboard here"),
        ("state = next_state", "breakpoint()", "line 14: input() and breakpoint() have no keyboard here"),
        ("reward + self.gamma * future", "1e308", "NaN or infinity"),
    ],
)
async def test_a_dead_end_is_named_on_loading_and_in_training(right, wrong, cause, monkeypatch):
    monkeypatch.setattr("builtins.input", input)  # so that both are put back afterwards
    monkeypatch.setattr("sys.breakpointhook", sys.breakpointhook)
    withhold_the_keyboard()
    Path("mine.py").write_text(OWN_LEARNER.replace(right, wrong), encoding="utf-8")
    async with playing(first="lab", lab_method="mine.py") as player:
        await player.sees("Check: mine.py")
        assert cause in player.words
        await player.press("space")
        await player.sees("Training failed")
        assert cause in player.words


async def test_a_learner_of_preferences_only_chooses():
    source = OWN_LEARNER.replace("    def episode", "    has_values = False\n\n    def episode")
    Path("mine.py").write_text(source, encoding="utf-8")
    async with playing(first="lab", lab_method="mine.py") as player:
        await trained(player, f"{SHORT_RUN} f space")
        assert isnan(player.app.bench.curves[0].median[-1].believed)
        assert "It only chooses" in await player.press("m")


async def test_a_discount_is_explained_and_default_training_is_not_stepped_through():
    async with playing() as player:
        assert "no longer gold" in await player.press("l right right right down e c")
        await player.press("left left up r e")
        assert "backward passes over every state" in player.words
        assert "so it has no episode" in player.words


async def test_watching_shows_each_move_and_update_and_plays_to_the_end(monkeypatch):
    monkeypatch.setattr("rpg_tui.lab.watching.SHOWN_EPISODES", (1, 2, 30))
    async with playing(first="watch", lab_method="mc") as player:
        assert "It knows nothing yet" in await player.press("space")
        assert "Monte Carlo  α 1/n, ε 0.3" in player.screen and "exact score 18.8 of 79.4" in player.screen
        await player.press("e e e e e")
        assert "◆ best guess" in player.screen and "? random" in player.screen and "●━" in player.screen
        assert "learned  exact" in await player.press("left")
        assert "▶ ×30" in await player.press("plus plus plus plus plus space") or "Done" in player.screen
        await player.sees("✓ Done")
        assert "Episode 30" in player.screen and "That was its last episode" in player.screen


async def test_watching_is_refused_on_large_rules():
    async with playing(first="watch", rules=Rules(health=30, rounds=10), agent="exact") as player:
        assert "--agent q" in player.words


async def test_the_solver_shows_the_backup_of_the_selected_state():
    async with playing(first="lab") as player:
        assert "has not come to this state yet" in await player.press("s n")
        await player.press("plus plus plus plus space")
        await player.sees("✓ Done")
        assert "adventure 79.4 = (91.3 + 85.4 + 82.1 + 63.0 + 75.0) / 5" in player.words


async def test_saving_keeps_the_name_as_typed_and_asks_before_replacing():
    Path("Aq.npz").write_text("precious")
    async with playing() as player:
        assert "exists" in await player.press("l e w A q full_stop n p z enter")
        assert Path("Aq.npz").read_text() == "precious"
        await player.press("enter")
        assert api.load("Aq.npz").settings.episodes == 1
        Path("d").mkdir()
        assert "Cannot write" in await player.press("w d enter")


async def test_curves_and_figures_are_saved():
    openings = {"c.csv": b"method,alpha", "c.svg": b"<?xml", "m.png": b"\x89PNG", "m.csv": b"round,health"}
    async with playing() as player:
        await trained(player, f"l {SHORT_RUN} f space")
        for name, opening in openings.items():
            tab, suffix = name.split(".")
            await player.press(f"{tab} w {tab} full_stop {' '.join(suffix)} enter")
            assert Path(name).read_bytes().startswith(opening)


async def test_without_matplotlib_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("rpg_tui.lab.figures.find_spec", lambda name: None)
    async with playing() as player:
        await player.press("l w x full_stop p n g enter")
        assert "pip install matplotlib" in player.words
