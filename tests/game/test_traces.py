import pytest
from helpers import TRACE, game_of, small_rules
from hypothesis import given
from hypothesis import strategies as st

from rpg_tui import api
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC
from rpg_tui.game.trace import format_trace, parse_traces

MOVES = game_of("aasii").moves
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def test_a_game_is_written_as_a_trace():
    assert format_trace(MOVES) + "\n" == TRACE


@pytest.mark.parametrize(
    "pasted",
    [
        f"# Round 1 of my tests (h=12, g=0)\n\n```text\n{TRACE}```\nFinal thoughts: not bad",
        TRACE.replace("\n", "\r\n\r\n"),
        TRACE.replace("\n", "\r"),
        f"Round (1) of the cup\nMy game (Final: h=2, g=67)\nStart state: h=12, g=0\n{TRACE}",
        TRACE.replace("Round(3)", "> a comment\nRound(3)"),
        "Out[3]: " + TRACE.replace("->", "-&gt;").replace("Final:", "**Final:**"),
        TRACE.upper(),
        TRACE.replace(" ", ""),
        TRACE.replace(" ", "\xa0\t"),
        TRACE.translate(FULL_WIDTH),
        TRACE.replace("->", "→"),
        "\ufeff" + TRACE.rstrip(),
        "".join(f"> `{line}`\n" for line in TRACE.splitlines()),
        "".join(f"{n}. {line}\n" for n, line in enumerate(TRACE.splitlines(), start=1)),
    ],
)
def test_a_pasted_trace_reads_like_a_clean_one(pasted):
    assert parse_traces(pasted, CLASSIC) == [MOVES]


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        (TRACE.replace("h=9", "h=8"), 3, "a roll from 'Round(3) : State(h=10, g=20)"),
        (TRACE.replace("g=67", "g=68"), 6, "'Final: h=2, g=67'"),
        (TRACE.replace("save", "safe"), 3, "adventure, investment or save"),
        (TRACE.replace("Round(1)", "Ruond(1)"), 1, "Round(1) : State(h=12, g=0)"),
        (TRACE.replace("Final", "Fnal"), 6, "Final: h=2, g=67"),
        (TRACE.replace("Round(4)", "Round(5)"), 4, "Round(4)"),
        (TRACE.split("Final")[0], 5, "Final: h=2, g=67"),
        (TRACE.split("Final")[0] + TRACE, 6, "Final: h=2, g=67"),
        (TRACE + "Round 1 : State h: 12, g: 0  Action: save", 7, "Round(1)"),
        (TRACE + "Rnd 1: h=12, g=0 -> save", 7, "Round(1)"),
        (TRACE + "Round(1", 7, "Round(1)"),
        (TRACE + "Final: h=2, g=67", 7, "Round(1)"),
        (TRACE + TRACE.replace("(", "[").replace(")", "]"), 7, "Round(1)"),
    ],
)
def test_a_bad_game_names_its_line_and_what_was_expected(text, line, expected):
    with pytest.raises(InputError) as refusal:
        parse_traces(text, CLASSIC)
    assert str(refusal.value).startswith(f"line {line}: ")
    assert expected in str(refusal.value).split("expected")[1]


@pytest.mark.parametrize("text", ["", "just a title\n"])
def test_a_file_without_a_game_is_an_error(text):
    with pytest.raises(InputError, match="no game found"):
        parse_traces(text, CLASSIC)


@given(small_rules(), st.lists(st.integers(0, 10**6), min_size=1, max_size=5))
def test_any_games_round_trip(rules, seeds):
    games = [api.load("random", rules).play(seed).moves for seed in seeds]
    assert parse_traces("\n".join(map(format_trace, games)), rules) == games


@given(st.integers(0, len(TRACE) - 1), st.text(max_size=2))
def test_a_typo_never_loses_or_changes_a_game(place, typo):
    try:
        games = parse_traces(TRACE + TRACE[:place] + typo + TRACE[place + 1 :], CLASSIC)
    except InputError as error:
        assert str(error).startswith("line ")
    else:
        assert games == [MOVES, MOVES]


@pytest.mark.parametrize("ending", ["h=0, g=0", "h=-1, g=0", "h=−1, g=157", "h=-1.0, g=0.0"])
def test_a_death_may_be_printed_with_negative_health(ending):
    moves = game_of("aaii", seed=4821).moves
    assert parse_traces(format_trace(moves).replace("h=0, g=0", ending), CLASSIC) == [moves]


def test_gold_may_be_printed_as_a_float_but_must_be_whole():
    assert parse_traces(TRACE.replace("g=45", "g=45.0").replace("g=67", "g=67.00"), CLASSIC) == [MOVES]
    with pytest.raises(InputError, match="line 6"):
        parse_traces(TRACE.replace("g=67", "g=67.5"), CLASSIC)


def test_a_living_player_is_not_read_as_dead():
    with pytest.raises(InputError, match="line 6"):
        parse_traces(TRACE.replace("h=2, g=67", "h=-2, g=67"), CLASSIC)


@pytest.mark.parametrize(
    "line", ["g=1" + "-" * 300_000, "1-" * 150_000, "g=1-" * 80_000, "round-" * 50_000], ids=range(4)
)
def test_a_long_line_of_junk_is_passed_over(line):
    assert parse_traces(f"{line}\n{TRACE}", CLASSIC) == [MOVES]
