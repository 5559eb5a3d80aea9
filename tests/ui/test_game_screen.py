from dataclasses import replace
from threading import Event

import pytest
from helpers import SEED, A, game_of, new_session, play, playing, until

from rpg_tui import api
from rpg_tui.coach.reasons import why_move
from rpg_tui.game.rules import CLASSIC, Rules
from rpg_tui.game.survival import is_doomed
from rpg_tui.learning.textbook import TextbookTrainer
from rpg_tui.play.quest import next_quest
from rpg_tui.storage.history import History
from rpg_tui.ui.game.keys import GAME_KEYS
from rpg_tui.ui.game.vitals import Vitals


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (140, 40)])
async def test_a_whole_game(size):
    async with playing(size=size) as player:
        screen = await player.press("a a")
        for text in (
            "Round 3 of 5",
            "9/12",
            "30 (+20)",
            "Adventure ◆",
            "40…80",
            "learned",
            "96.8",
            "67.8",
            "85.0",
            "q Quit",
        ):
            assert text in screen
        await player.press("s i i")
        screen = player.words
        for text in ("2/12", "67 gold, with 2 health left", "29.8", "17.4", "c Today's road"):
            assert text in screen
        await player.press("a")
        play(player.session, "")
        assert [record.game for record in History().records()] == [game_of("aasii")]
        assert f"seed {SEED + 1}" in await player.press("n")


@pytest.mark.parametrize(
    ("size", "marked"), [((80, 24), "fatal 60%  1 2 ✖ ✖ ✖"), ((60, 20), "fatal 60% ✖3–5")]
)
async def test_the_risk_shown_is_the_risk_run(size, marked):
    async with playing(seed=4821, size=size) as player:
        screen = await player.press("a a")
        assert marked in screen and screen.count("fatal") >= 2 and "┃ keep 3 to get home" in screen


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


async def test_a_target_is_the_aim_and_its_costs_are_percentage_points():
    async with playing(rules=Rules(target=100), agent="exact", level="off") as player:
        assert "Win 100 gold or more" in player.screen
        await player.press("i s s s s")
        assert "from 31.2% to 0%. Your choices cost 31.2 percentage" in player.words


async def test_arrows_and_enter_play_a_card():
    async with playing() as player:
        await player.press("enter right enter left enter right right enter")
        assert player.match.game == game_of("asi")


async def test_a_long_road_scrolls_and_follows_the_player():
    async with playing(rules=api.road("the-long-road"), agent="exact", size=(60, 20)) as player:
        assert "▶Meadow" in player.screen and "Rounds 1 to 6 of 8" in player.screen
        assert "Tower" in await player.press("down down down down")
        assert "▶Mine" in await player.press("s")


async def test_an_agent_without_values_shows_none():
    async with playing(agent=api.agent_from(lambda state: 2)) as player:
        assert "– 77.0" in player.words and "untried" not in player.screen and " 1.0" not in player.screen


async def test_twelve_digit_gold_is_whole():
    async with playing(rules=Rules(gold=123_456_789_012), agent="exact") as player:
        await player.press("i")
        assert all(
            f" {text} " in player.words
            for text in ("185,185,183,518", "277,777,775,277", "416,666,662,915.0")
        )


async def test_only_the_analysis_of_this_game_is_help():
    async with playing(level="off") as player:
        assert "with help" not in await player.press("a a s i i n a r escape")
        assert "with help" in await player.press("e escape")


async def test_a_death_can_be_undone():
    async with playing() as player:
        assert "Died" in await player.press("i i i i")
        assert "Round 4 of 5" in await player.press("u")


async def test_the_mouse_plays_cards_and_hints():
    async with playing() as player:
        await player.click_on("health 12 → 7")
        await player.click_on("gold stays 10")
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
        assert "The AI is wrong here" in await player.press("g")
        assert "Network" in await player.press("g")
        assert "Exact solver" in await player.press("g")
        screen = await player.press("g")
        assert (screen.count("untried"), screen.count("◆")) == (3, 4)


@pytest.mark.parametrize("level", ["warn", "off"])
async def test_hidden_advice_does_not_leak(level):
    """Two agents that disagree must give the same screen, colours and all."""
    exact, seen = api.solve(), []
    for q in (exact.q, -exact.q):
        async with playing(level=level, agent=replace(exact, name="x", q=q), size=(140, 40)) as player:
            screen = await player.press("s a")
            seen.append([list(strip) for strip in player.strips])
    assert not any(mark in screen for mark in ("◆", "✓", "?!", "exact", "agrees", "Final gold"))
    assert [[(part.text, str(part.style)) for part in row] for row in seen[0]] == [
        [(part.text, str(part.style)) for part in row] for row in seen[1]
    ]


async def test_a_hint_lasts_one_move():
    async with playing(level="off") as player:
        assert "79.4" in await player.press("h")
        assert "◆" not in await player.press("a")


async def test_advice_after_shows_the_last_position_only():
    async with playing(level="after") as player:
        assert "◆" not in player.screen
        screen = await player.press("s")
        assert "round 1, where the move was to save" in screen and "79.4" in screen and screen.count("◆") == 1


async def test_a_warning_asks_first():
    async with playing(level="warn") as player:
        screen = await player.press("i")
        assert "Investing here is a blunder" in screen and "◆" not in screen
        assert "blunder" not in await player.press("escape")
        await player.press("i enter")
        assert player.match.game == game_of("i")


async def test_auto_play_runs_pauses_and_steps():
    async with playing() as player:
        assert "◆ ◀" in await player.press("minus p")
        await player.press("plus plus plus plus")
        await until(lambda: player.session.auto.tally.games >= 2)
        assert "(expected 79.4)" in await player.press("p")
        tally = player.session.auto.tally
        assert f"mean {tally.result / tally.games:.1f} " in player.screen
        await player.press("n")
        await player.pilot.pause(0.2)
        await player.press("space")
        assert player.match.game == api.load("q").play(player.match.game.seed).rewound(1)


async def test_the_tally_counts_deaths():
    session = new_session(agent="random")
    while session.auto.tally.games < 20:
        session.step()
    async with playing(session) as player:
        assert "deaths 35% (49.9%)" in player.screen


async def test_learning_in_the_background():
    async with playing() as player:
        assert "▶ Learning" in await player.press("b")
        assert "Paused" in await player.press("b a")
        await player.press("f b")
        await until(lambda: player.session.advisor.worker.is_done)
        await player.sees(f"exact score {player.session.advisor.worker.runs[0].score.value:.1f}")


async def test_a_failure_in_training_is_shown(monkeypatch):
    monkeypatch.setattr(TextbookTrainer, "run", lambda *_: [][0])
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
    async with playing(agent=replace(api.solve(CLASSIC), name=name), size=(120, 30)) as player:
        for keys in ("", "d", "s s s s s", "r", "escape t"):
            assert name in await player.press(keys)


async def test_nor_is_the_name_of_a_place():
    rules = Rules(road={1: {"place": "[b]$red[/]"}})
    async with playing(rules=rules, agent="exact", size=(160, 45)) as player:
        for keys in ("", "e", "escape s s s s s r", "escape m down down down enter"):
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
    release = Event()
    monkeypatch.setattr("rpg_tui.ui.app.next_quest", lambda keeper: release.wait() and next_quest(keeper))
    async with playing() as player:
        await player.pilot.press("c", "s", "a")
        await player.sees("Solving the game…")
        release.set()
        await until(lambda: len(player.match.turns) == 2)
        assert [move.action for move in player.match.game.moves] == [2, 0] and player.match.record


@pytest.mark.parametrize("rules", [CLASSIC, api.road("the-ransom"), api.road("healing-waters")], ids=range(3))
def test_the_mark_on_the_bar_is_a_floor_that_this_move_can_spend_down_to(rules):
    graph = api.solve(rules).graph
    for state in map(graph.state, range(graph.states)):
        floor = Vitals(rules, state, state).floor
        for after in (after for action in api.Action for after in rules.outcomes(state, action)):
            assert not floor or is_doomed(rules, after) == (after.health < floor)


async def test_where_getting_home_takes_luck_the_screen_says_so():
    async with playing(rules=api.road("desert-crossing"), agent="exact", level="off") as player:
        assert "┃ keep 5 to get home" in player.screen and "5 needs luck; 7 is sure" in player.screen
        screen = await player.press("s")
        assert (screen.count("│ needs luck"), screen.count("safe")) == (0, 3)
        screen = await player.press("u i")  # 9 health: a 4 leaves 5, and the way home may take 6
        assert (screen.count("│ needs luck"), screen.count("safe")) == (1, 2)


async def test_a_target_that_is_out_of_reach_is_said_to_be():
    async with playing(rules=Rules(target=100), agent="exact", level="off") as player:
        assert "out of reach" not in player.screen
        assert "The target is out of reach." in await player.press("i")
        assert "0 gold, short of the target of 100." in await player.press("s s s s")


async def test_a_long_reason_fits_on_a_road():
    async with playing(rules=api.road(7), agent="textbook", level="after") as player:
        await player.press("a")
        assert why_move(api.road(7), api.road(7).start, A) in player.words


async def test_a_blunder_is_red_and_a_best_move_green():
    async with playing() as player:
        await player.press("a i")
        colours = {part.text.strip(): part.style.color for strip in player.strips for part in strip}
        best, blunder = colours["✓ best"].triplet, colours["?? blunder"].triplet
        assert best.green > 1.5 * best.red and blunder.red > 1.5 * blunder.green


async def test_a_blank_ai_is_refused_on_rules_too_large_to_learn_that_way():
    async with playing(rules=Rules(45, 15), agent="exact") as player:
        await player.press("b")
        assert ["--agent q" in note.message for note in player.app._notifications] == [True]
