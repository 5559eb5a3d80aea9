from dataclasses import replace
from threading import Event

import pytest
from helpers import SEED, game_of, new_session, playing, until

from rpg_tui import api
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.learning.backward import BackwardTrainer
from rpg_tui.play.venue import Venue
from rpg_tui.storage.history import History
from rpg_tui.ui.game.keys import GAME_KEYS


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
        for text in ("2/12", "67 gold, with 2 health left", "less in 4.2%", "29.8", "17.4", "c Quest"):
            assert text in screen
        await player.press("a")
        player.session.keeper.close()
        assert [record.game for record in History().records()] == [game_of("aasii")]
        assert f"seed {SEED + 1}" in await player.press("n")


@pytest.mark.parametrize(
    ("size", "marked"), [((80, 24), "fatal 60%  1 2 ✖ ✖ ✖"), ((60, 20), "fatal 60% ✖3–5")]
)
async def test_the_risk_shown_is_the_risk_run(size, marked):
    async with playing(seed=4821, size=size) as player:
        screen = await player.press("a a")
        assert marked in screen and "fatal 100%" in screen and "┃4 needed" in screen


@pytest.mark.parametrize("key", ["enter", "space"])
async def test_a_doomed_game_says_so_and_one_key_plays_it_out(key):
    async with playing(seed=4821, level="off") as player:
        assert "There is no way home: you have 2 health and need 3." in await player.press("a a i")
        assert "Investing in round 3 was fatal: 105 gold lost." in await player.press(key)
    assert [(record.rated, record.given_up) for record in History().records()] == [(True, False)]


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_die_shows_the_roll_that_was_made(size):
    async with playing(seed=4821, size=size) as player:
        screen = await player.press("a")
        assert "1 [3] A bandit attacks: −3 health, +30 gold" in screen and "(=o=" in screen
        assert size[0] == 80 or all(row in screen for row in ("│ ●     │", "│   ●   │", "│     ● │"))


async def test_a_blank_agent_does_not_agree_with_a_blunder():
    async with playing(agent="random", size=(160, 45)) as player:
        screen = await player.press("i")
        assert "blunder" in screen and "agrees" not in screen


async def test_a_target_is_the_aim_and_its_losses_are_points():
    async with playing(rules=Rules(target=100), agent="exact", level="off") as player:
        assert "Win 100 gold or more" in await player.press("d")
        await player.press("i s s s s")
        assert "your choices lost 31.2 points" in player.words and "− 31.2 points" in player.words


async def test_arrows_and_enter_play_a_card():
    async with playing() as player:
        await player.press("enter right enter left enter right right enter")
        assert player.match.game == game_of("asi")


async def test_a_long_road_scrolls_and_follows_the_player():
    async with playing(rules=api.road("the-long-road"), agent="exact") as player:
        assert "▶ 1 Meadow" in player.screen and "3 more" in player.screen and "Tower" not in player.screen
        assert "8 Tower" in await player.press("down down down down")
        assert "▶ 2 Mine" in await player.press("s")


async def test_an_agent_without_values_shows_none():
    async with playing(agent=api.agent_from(lambda state: 2)) as player:
        assert "– 77.0 –" in player.words and "untried" not in player.screen and " 1.0" not in player.screen


async def test_twelve_digit_gold_is_whole():
    async with playing(rules=Rules(gold=123_456_789_012), agent="exact") as player:
        await player.press("i")
        assert all(
            f" {text} " in player.words
            for text in ("185,185,183,518", "277,777,775,277", "416,666,662,915.0")
        )


async def test_reviewing_during_a_game_is_assistance():
    async with playing(level="off") as player:
        await player.press("a a s i i n r escape")
        assert not player.match.assisted
        assert "assisted" in await player.press("a r escape")


async def test_a_death_can_be_undone():
    async with playing() as player:
        assert "You died" in await player.press("i i i i")
        assert "Round 4 of 5" in await player.press("u")


async def test_the_mouse_plays_cards_and_hints():
    async with playing() as player:
        await player.pilot.click("#adventure")
        await player.pilot.click("#save")
        await player.click_on("AI move")
        assert player.match.game.moves[:2] == game_of("as").moves and player.match.turns[2].agent == "q"


@pytest.mark.parametrize("keys", ["A ａ Ｓ I", "ф Ф ы ш", "あ ア ｓ い"])
async def test_the_key_in_the_right_place_works(keys):
    async with playing() as player:
        await player.press(keys)
        assert player.match.game == game_of("aasi")


async def test_switching_agents():
    async with playing() as player:
        assert "Monte Carlo" in await player.press("g")
        assert "The agent is wrong here" in await player.press("g")
        assert "Exact solver" in await player.press("g")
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
    assert not any(mark in screen for mark in ("★", "✓", "?!", "exact", "agrees", "Final gold"))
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
        assert "your last move, in round 1" in screen and "79.4" in screen and screen.count("★") == 1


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
        await until(lambda: player.session.tally.games >= 2)
        assert "(expected 79.4)" in await player.press("p")
        tally = player.session.tally
        assert f"mean {tally.result / tally.games:.1f} " in player.screen
        await player.press("n")
        await player.pilot.pause(0.2)
        await player.press("space")
        assert player.match.game == api.load("q").play(player.match.game.seed).rewound(1)


async def test_the_tally_counts_deaths():
    session = new_session(agent="random")
    while session.tally.games < 20:
        session.step()
    async with playing(session) as player:
        assert "deaths 35% (expected 49.9%)" in player.screen


async def test_a_duel():
    async with playing(level="off", agent="textbook", seed=SEED + 1) as player:
        assert "Duel Textbook Q-learning  save  11♥ 0 gold" in await player.press("d a")
        screen = await player.press("a a i i")
        assert "You win: your choices lost 0.0 gold, the rival's 2.3." in screen and "won 1 lost 0" in screen


async def test_learning_in_the_background():
    async with playing() as player:
        assert "▶ Learning" in await player.press("b")
        assert "Paused" in await player.press("b a")
        await player.press("f b")
        await player.sees("Trained  20M/20M episodes  exact score 79.4")


async def test_a_failure_in_training_is_shown(monkeypatch):
    monkeypatch.setattr(BackwardTrainer, "run", lambda *_: [][0])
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


async def test_nor_is_the_name_of_a_place():
    rules = Rules(road={1: {"place": "[b]$red[/]"}})
    async with playing(rules=rules, agent="exact", size=(160, 45)) as player:
        for keys in ("", "e", "escape s s s s s r", "escape t", "escape m"):
            assert "[b]$red[/]" in await player.press(keys)


async def test_a_damaged_history_is_mentioned_and_the_game_goes_on(home):
    home.mkdir()
    History().path.write_text("[damaged]" * 99)
    async with playing() as player:
        await player.sees("Cannot use the history")
        await player.press("a a s i i")
        assert (player.match.game, len(player.app._notifications)) == (game_of("aasii"), 1)


async def test_the_help_lists_the_keys_and_the_theme_is_remembered():
    async with playing(size=(100, 60)) as player:
        screen = await player.press("question_mark ctrl+t")
        assert (
            all(each.tooltip in screen for each in GAME_KEYS)
            and "12 health" in screen
            and "Q-value" in screen
        )
    async with playing(new_session()) as player:
        assert player.app.theme == "rpg-light"


async def test_slow_work_shows_progress_and_keeps_the_keys_typed_meanwhile(monkeypatch):
    release, prepare = Event(), Venue.prepare
    monkeypatch.setattr(Venue, "prepare", lambda *given: release.wait() and prepare(*given))
    async with playing() as player:
        await player.pilot.press("c", "s", "a")
        await player.sees("Solving the game…")
        release.set()
        await until(lambda: len(player.match.turns) == 2)
        assert [move.action for move in player.match.game.moves] == [2, 0] and player.match.rivals


async def test_where_getting_home_takes_luck_the_screen_says_so():
    async with playing(rules=api.road("desert-crossing"), agent="exact", level="off") as player:
        assert "┃6 needed to get home" in player.screen and "with luck; 8 to be sure" in player.screen
        screen = await player.press("s")
        assert (screen.count("needs luck"), screen.count("safe")) == (0, 3)
        screen = await player.press("u i")  # 9 health: a 4 leaves 5, and the way home may take 6
        assert (screen.count("needs luck"), screen.count("safe")) == (1, 2)


async def test_a_target_that_is_out_of_reach_is_said_to_be():
    async with playing(rules=Rules(target=100), agent="exact", level="off") as player:
        assert "out of reach" not in player.screen
        assert "target 100: out of reach" in await player.press("i")
        assert "0 gold, short of the target of 100." in await player.press("s s s s")


async def test_a_duel_on_a_road_fits():
    async with playing(rules=api.road(7), agent="textbook", level="after") as player:
        screen = await player.press("d s s")
        assert "gives up" in screen and "Duel" in screen.splitlines()[-2]
