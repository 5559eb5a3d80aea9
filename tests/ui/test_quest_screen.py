import pytest
from helpers import NOON, SEED, new_session, play, play_as, playing, quest_session, until

from rpg_tui import api
from rpg_tui.game.roads import campaign
from rpg_tui.game.rules import CLASSIC
from rpg_tui.play.kinds import Duel, Free, Quest
from rpg_tui.storage.history import History


@pytest.fixture(autouse=True)
def at_noon(monkeypatch):
    monkeypatch.setattr("rpg_tui.game.clock.now", lambda: NOON)


def best_keys(match):
    return " ".join(str(move.action)[0] for move in api.solve(match.rules).play(match.game.seed).moves)


async def go(player, *labels):
    """Through the menu with the mouse, as someone who knows no key would."""
    await player.click_on("Menu")
    for label in labels:
        await player.press("")
        await player.click_on(label)
    return await player.press("")


async def test_todays_road_and_then_the_campaign():
    async with playing() as player:
        screen = await player.press("c")
        assert all(
            text in screen
            for text in ("Today's road 2027-01-02", "▶ 1 Harbour", "5 Volcano", "forfeit the stars")
        )
        assert "Advisor" not in screen and "invest  " not in screen
        await player.sees("learned from 25,000 games  moves after you")
        assert "★★★  3 stars" in await player.press(best_keys(player.match))
        assert player.app.clipboard == "rpg-tui 2027-01-02 ★★★ ●●●●● flawless" and "streak 1" in player.screen
        assert "replay, unrated" in await player.press("n")
        assert "First Steps" in await player.press("c")
        assert "Next in the campaign: Market Day" in await player.press(best_keys(player.match))
        assert "Market Day  Round 1" in await player.press("enter")


async def test_the_rivals_moves_follow_the_players():
    async with playing(quest_session("7"), size=(160, 45)) as player:
        await player.press("s s")
        for rival in player.match.rivals:
            (row,) = (row for row in player.screen.splitlines() if f" {rival.name} " in row)
            verbs = [word for word in row.split() if word in ("adventure", "invest", "save")]
            assert [verb[0] for verb in verbs] == [str(move.action)[0] for move in rival.game.moves[:2]]


async def test_the_footer_offers_nothing_that_voids_a_contest_and_stray_keys_do_not():
    async with playing(quest_session()) as player:
        await player.press("s g v b d w f enter x a escape")
        assert player.footer == "a Adventure i Invest s Save m Menu ? Help"
        assert (player.match.is_at_stake, player.match.assisted, player.session.level) == (
            True,
            False,
            "always",
        )


@pytest.mark.parametrize("keys", ["h", "e escape", "u", "space", "l escape"])
async def test_help_is_said_to_have_cost_the_stars(keys):
    async with playing(quest_session(), size=(160, 45)) as player:
        assert "earns no stars" in await player.press(f"s {keys}")


async def test_the_ending_shows_the_masters_values_and_one_key_watches_it():
    async with playing(quest_session()) as player:
        await player.press("a s s s s")
        master, start = player.match.rivals[-1], player.match.rules.start
        adventure = master.agent.values(start)[0]
        assert f"Round 1 you adventure adventure {adventure:.1f}" in player.words
        assert "Advisor: Master" in await player.press("w")
        await player.press("plus plus plus")
        await until(lambda: not player.session.auto.is_on)
        assert player.match.game == master.game
    assert len(History().records()) == 1


async def test_a_closed_road_cannot_be_played():
    async with playing() as player:
        assert "A star on First Steps opens" in await player.press("m down enter down enter")
        assert "First Steps  Round 1 of 3" in await player.press("up enter")


@pytest.mark.parametrize(
    ("labels", "shown"),
    [
        (["Today's road"], "Rivals on your dice"),
        (["Campaign"], "Health buys gold"),
        (["Any road", "Fresh quest"], "Rivals on your dice"),
        (["Any road", "With advice"], "Advisor"),
        (["Any road", "A blank agent learns a new road"], "new Q-learning"),
        (["Duel"], "plays your dice"),
        (["Watch the AI"], "The AI plays"),
        (["Watch it learn"], "Learning"),
        (["Every move and roll"], "Q(adventure) = 79.4"),
        (["Review"], "you got 67"),
        (["Practice"], "What is the best move?"),
        (["Stats"], "Rated games"),
        (["Lab"], "It believes"),
        (["Policy map"], "It is right in every state."),
        (["Rules", "For 100 gold"], "chance of 100+ gold"),
        (["Rules", "Merchant"], "Round 1 of 7"),
        (["Agent", "Monte Carlo"], "Advisor: Monte Carlo"),
        (["Advice ›", "Off"], "Advice is hidden"),
        (["The rules, and the keys"], "You have 12 health"),
    ],
    ids=str,
)
async def test_everything_can_be_found_from_the_menu(labels, shown):
    play(new_session(), "aasii")
    async with playing() as player:
        assert shown in await go(player, *labels)


async def test_a_friends_road_by_its_number_typed_fast():
    async with playing() as player:
        assert "No road is named 'q7'" in await player.press("m down down enter end enter q 7 enter")
        await player.press("backspace backspace 4 2 enter s")
        assert (player.match.rules, player.match.game.seed, len(player.match.turns)) == (api.road(42), 42, 1)


async def test_the_menu_warns_before_a_quest_is_given_up_and_leads_back_to_the_classic_game():
    async with playing(quest_session()) as player:
        assert "gives up" not in await player.press("escape")
        assert "gives up" in await player.press("escape s escape")
        assert isinstance(player.match.kind, Quest)
        await player.press("down down down enter")
        assert (player.match.rules, player.match.kind, player.match.level) == (CLASSIC, Free(), "always")
        await player.press("m d")
        assert player.match.kind == Duel()
    assert [record.given_up for record in History().records()] == [True]


async def test_the_end_of_the_campaign():
    for road in campaign()[:-1]:
        play_as(quest_session(road.name), api.solve(road.rules))
    async with playing(quest_session("the-long-road", SEED)) as player:
        assert "A star wins the campaign." in await player.press("i i i i i i")
        await player.press("n")
        assert "The campaign is won, with ★ 36 of 36." in await player.press(best_keys(player.match))


async def test_a_game_that_was_given_up_is_not_reviewed():
    play(quest_session(), "s")
    async with playing() as player:
        await player.press("t enter")
        await player.sees("has no ending to review")
