import shutil
from dataclasses import replace
from datetime import timedelta

import pytest
from helpers import NOON, ROOT, best_letters, new_session, play, playing, quest_session
from textual import events

from rpg_tui import api
from rpg_tui.game.roads import campaign
from rpg_tui.game.rules import CLASSIC
from rpg_tui.play import reports
from rpg_tui.play.quest import Quest
from rpg_tui.storage.history import History

TODAY = "2027-01-02"


@pytest.fixture(autouse=True)
def at_noon(monkeypatch):
    monkeypatch.setattr("rpg_tui.game.clock.now", lambda: NOON)


def best_keys(match):
    return " ".join(best_letters(match))


async def go(player, *labels):
    """Through the menu with the mouse, as someone who knows no key would."""
    for label in ("Menu", *labels):
        await player.click_on(label)
    return await player.press("")


async def test_todays_road_and_then_the_campaign():
    async with playing() as player:
        assert "c Today's road" in player.footer
        screen = await player.press("c")
        assert f"Today's road {TODAY}" in screen and "advice" not in screen and "◆" not in screen
        assert "★★★ if your choices cost under 1%" in screen and "★ under 25%" in screen
        screen = await player.press(best_keys(player.match))
        assert all(
            text in screen for text in ("You win!", "Every choice was the best.", "streak 1", "! surprise")
        )
        assert player.app.clipboard.startswith(f"rpg-tui {TODAY} ★★★ ●●●●● target met")
        assert "replay, not rated" in await player.press("n")
        assert "First Steps" in await player.press("c") and "Health buys gold." in player.screen
        assert "Next in the campaign: Market Day" in await player.press(best_keys(player.match))
        assert "Market Day  Round 1" in await player.press("enter") and "Invest once" in player.screen


@pytest.mark.parametrize("size", [(80, 24), (60, 20)], ids=str)
async def test_the_gauge_shows_the_choice_and_the_die_and_the_game_ends_on_its_last_move(size):
    async with playing(quest_session(CLASSIC, 4823, "textbook"), size) as player:
        assert "★ under 25%" in player.words
        await player.press("a")
        assert "91.3 ✓ best luck +12" in player.words and "77.0 save choice −2.3" in player.words
        await player.press("i")
        assert f"Choices cost you {player.match.review.lost:.1f} expected gold, the AI" in player.words
        await player.press("s s a")
        assert (
            "5 [" in player.screen and "attacks" in player.screen and "The AI chose better" in player.screen
        )


async def test_a_decided_quest_says_so_at_once_and_no_later_move_is_called_best():
    async with playing(quest_session(api.Rules(target=100), 1, "exact")) as player:
        assert "The target is out of reach." in await player.press("i")
        screen = await player.press("s enter")
        assert "Target missed" in screen and not any(" best" in row for row in screen.splitlines()[:9])


async def test_no_key_spoils_a_quest_or_shows_its_road():
    play(new_session("off", "exact", api.road(7)), "iiiii")
    async with playing(quest_session()) as player:
        for moves in ("", "s"):
            await player.press(moves)
            game = player.match.game
            for key in [
                "h",
                "e",
                "u",
                "r",
                "l",
                "p",
                "g",
                "v",
                "b",
                "d",
                "w",
                "f",
                "n",
                "y",
                "space",
                "enter",
            ]:
                await player.press(key)
                assert (player.match.game, player.app.screen) == (game, player.app.game_screen)
        assert player.footer == "a Adventure i Invest s Save m Menu ? Help q Quit"
        assert "road by" not in (await player.press("t")).lower()
        await player.press("x")
        assert api.road(7) not in [problem.rules for problem in player.app.screen.practice.problems]
        await player.press("escape escape m down down down down enter l")
        assert player.app.bench.rules == CLASSIC
    assert (History().records()[-1].is_waiting, History().records()[-1].rated) == (True, True)


async def test_a_quest_that_is_left_waits_in_the_menu():
    async with playing(quest_session()) as player:
        await player.press("s a")
        assert "AI advice" in await go(player, "Free game", "Classic game")
        assert "Road 7  Round 3" in await go(player, "More roads", "Waiting for you in round 3")


async def test_a_second_copy_takes_up_the_stored_game_and_says_so():
    async with playing(quest_session()) as player:
        play(quest_session(), "sa")
        assert "Round 3" in await player.press("i")
        assert [note.message for note in player.app._notifications] == [reports.TAKEN_UP]


async def test_d_opens_a_quest_against_the_present_ai():
    async with playing(agent="textbook") as player:
        assert "AI: Textbook Q-learning" in await player.press("d") and isinstance(player.match, Quest)


@pytest.mark.parametrize("road", campaign(), ids=lambda road: road.name)
async def test_a_campaign_road_is_wholly_in_view_with_its_lesson(road):
    async with playing(quest_session(road.name, rival="exact")) as player:
        places = player.screen.splitlines()[2]
        assert all(road.rules.terms(round_ + 1).place in places for round_ in range(road.rules.rounds))
        told = " ".join(" ".join(row[16:] for row in player.screen.splitlines()[6:11]).split())
        assert "…" not in "".join(player.screen.splitlines()[:6]) and road.lesson in told and "25%" in told


async def test_a_closed_road_cannot_be_played():
    async with playing() as player:
        assert "A star on the road before opens it" in await player.press("m down down enter down")
        assert "First Steps  Round 1 of 3" in await player.press("enter")


async def test_everything_can_be_found_from_a_menu_of_eight_entries():
    play(new_session(), "aasii")
    ways = [
        (["Today's road"], "Chance of the target"),
        (["More roads", "still to be played"], "Road 2027-01-01"),
        (["More roads", "Past days", "2026-12-25"], "Road 2026-12-25"),
        (["More roads", "Fresh road"], "Gold to expect"),
        (["Campaign", "First Steps"], "Health buys gold"),
        (["Free game", "Fresh road"], "AI advice: Network"),
        (["Free game", "For 100 gold"], "chance of 100+ gold"),
        (["Free game", "Merchant"], "Round 1 of 7"),
        (["Watch the AI", "Watch it play"], "The AI plays"),
        (["Free game", "Classic game"], "79.4"),
        (["Settings", "AI ›", "whole games paid"], "AI advice: Monte Carlo"),
        (["Settings", "Advice ›", "Off"], "Advice is hidden"),
    ]
    screens = [
        (["Practice"], "What is the best move?"),
        (["Stats"], "Games, newest first"),
        (["Watch the AI", "Watch it learn"], "Q-learning"),
        (["Watch the AI", "Its map"], "exact score"),
        (["Watch the AI", "Train AIs"], "Lab"),
    ]
    async with playing() as player:
        await player.press("m")
        assert player.app.screen.query_one("Choices").option_count == 8
        await player.press("escape")
        for labels, shown in ways:
            assert shown in await go(player, *labels)
        for labels, shown in screens:
            assert shown.lower() in (await go(player, *labels)).lower()
            assert player.app.screen is not player.app.game_screen
            await player.press("escape")


async def test_a_friends_road_by_its_number_or_date():
    async with playing() as player:
        assert "No road is named 'q7'" in await player.press("m down enter end enter q 7 enter")
        await player.press("backspace backspace 4 2 enter s")
        assert (player.match.rules, player.match.game.seed, len(player.match.turns)) == (api.road(42), 42, 1)
        await player.press("m down enter down down down enter 2 0 2 6 - 5 - 1 enter")
        assert (player.match.rules, player.match.game.seed) == (api.road("2026-05-01"), 20260501)


async def test_after_midnight_the_road_is_yesterdays_and_its_line_can_be_copied_again(monkeypatch):
    async with playing(quest_session(TODAY)) as player:
        assert "Tomorrow brings a new road." in await player.press(best_keys(player.match))
        line = player.app.clipboard
        monkeypatch.setattr("rpg_tui.game.clock.now", lambda: NOON + timedelta(1))
        screen = await player.press("w")
        assert (
            f"Road {TODAY}" in screen and f"Today's road {TODAY}" not in screen and "Tomorrow" not in screen
        )
    async with playing() as player:
        assert line in await go(player, "More roads", "Past days", "★★★ target met")
        assert player.app.clipboard == line
    assert len(History().records()) == 1


async def test_the_end_of_the_campaign():
    for road in campaign()[:-1]:
        session = quest_session(road.name, rival="exact")
        play(session, best_letters(session.match))
    async with playing(quest_session("the-long-road", 4823, "exact")) as player:
        assert "A star wins the campaign." in await player.press("i i i i i i")
        await player.press("n")
        assert "The campaign is won!" in await player.press(best_keys(player.match))
        await player.press("enter")
        assert "You bring home 36 of 36 stars." in player.words and "★★★ Wizard Tower" in player.words


async def test_a_game_that_is_not_finished_has_no_analysis():
    play(quest_session(), "s")
    async with playing() as player:
        assert "waiting" in await player.press("t enter")
        await player.sees("Only a finished game has an analysis.")


async def test_alt_and_a_letter_never_moves_in_a_quest():
    async with playing(quest_session(TODAY)) as player:
        for _ in range(3):
            player.app.post_message(events.Key("alt+s", "s"))
        assert "More roads" in await player.press("")
        assert not player.match.game.moves


async def test_a_key_for_a_menu_that_midnight_has_closed_makes_no_move(monkeypatch):
    async with playing(quest_session(TODAY)) as player:
        await player.press("right m")
        monkeypatch.setattr("rpg_tui.game.clock.now", lambda: NOON + timedelta(1))
        assert "More roads" not in await player.press("enter")
        assert not player.match.game.moves


async def test_the_analysis_names_an_ai_whose_file_is_gone_and_the_one_that_stands_in():
    play(quest_session(CLASSIC, 5, replace(api.load("random"), name="mine.npz")), "sssss")
    async with playing() as player:
        assert "AI: mine.npz; in the tree, Q-learning" in await player.press("r")


async def test_past_days_show_the_dailies_of_an_earlier_release(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/stored/history-v2-contests.sqlite3", home / "history.sqlite3")
    async with playing() as player:
        assert "2026-12-30, still to be played" in await go(player, "More roads")
        await player.press("down enter")
        assert "2027-01-01 ★★★ got home" in player.words
        assert "To share: rpg-tui road 20270101 ★★★" in await player.press("enter")


async def test_a_quest_that_goes_on_says_so():
    play(quest_session("7"), "s")
    async with playing(quest_session("7")) as player:
        await player.sees("This quest was waiting for you")
