from decimal import Decimal

import numpy as np
import pytest
from helpers import ROOT, A, I, S, game_of, small_rules
from hypothesis import given
from hypothesis import strategies as st

from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game import dice
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Rules, State
from rpg_tui.game.rules_file import format_rules, parse_rules, read_rules


def test_what_each_action_does():
    assert CLASSIC.apply(9, 45, A, 4) == (5, 85)
    assert CLASSIC.apply(9, 45, I, 4) == (6, 67)
    assert CLASSIC.apply(9, 45, S, 4) == (8, 45)


def test_death_takes_everything_in_the_last_round_too():
    assert CLASSIC.after(State(5, 3, 90), I, 1) == State(6, 0, 0)
    assert CLASSIC.death_chance(State(5, 4, 90), A) == 0.4


def test_arrays_follow_the_same_rule():
    health, gold = CLASSIC.apply(np.array([9, 3]), np.array([45, 45]), I, 1)
    assert (health.tolist(), gold.tolist()) == ([6, 0], [67, 0])


@pytest.mark.parametrize("rules", [Rules(multiplier=1.15), parse_rules("[investment]\nmultiplier = 1.15")])
def test_a_decimal_multiplier_is_exact(rules):
    assert rules.apply(9, 100, I, 1) == (6, 115)


def test_a_seed_is_one_game_everywhere():
    assert [dice.roll(CLASSIC.die, 4824, round_) for round_ in range(1, 6)] == [2, 2, 1, 2, 3]


def test_the_die_does_not_depend_on_earlier_moves():
    assert game_of("sa").state.gold == game_of("ia").state.gold == 20


def test_the_die_is_fair_and_apart_from_tie_breaks():
    pairs = [(dice.roll(range(3), seed, 1), dice.break_tie(range(3), seed, 1)) for seed in range(9000)]
    assert all(880 < pairs.count((roll, pick)) < 1120 for roll in range(3) for pick in range(3))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("helth = 3", "unknown key 'helth'"),
        ("[save]\nprice = 3", "unknown key 'save.price'"),
        ("[shop]", "unknown key 'shop'"),
        ("save = 1", "save must be a section"),
        ("health = '12'", "health must be a whole number, not the text '12'"),
        ("health = true", "health must be a whole number"),
        ("rounds = 2.5", "rounds must be a whole number, not 2.5"),
        ("health = 0", "health must be at least 1"),
        ("rounds = 1001", "rounds is past the limit of 1,000"),
        ("gold = 1_000_000_000_001", "gold is past the limit"),
        ("[adventure]\nmin_damage = 6", "adventure.min_damage (6) is above"),
        ("[adventure]\nmax_damage = 101", "the limit is 100"),
        ("[investment]\nmultiplier = nan", "investment.multiplier must be above 0"),
        ("[investment]\nmultiplier = -1", "investment.multiplier must be above 0"),
        ("[investment]\nmultiplier = 1e-999999", "decimal places"),
        ("[investment]\ncost = -1", "investment.cost must be at least 0"),
        ("health = ", "not valid TOML"),
    ],
)
def test_bad_rules_are_refused_by_name(text, named):
    with pytest.raises(InputError) as refusal:
        parse_rules(text)
    assert named in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    text = "health = 20\r\n[investment]\r\nmultiplier = 1.15  # 100 × 1.15\r\n"
    (tmp_path / "r.toml").write_bytes(text.encode(encoding))
    assert read_rules("r.toml") == Rules(health=20, multiplier=Decimal("1.15"))


def test_utf_16_is_named(tmp_path):
    (tmp_path / "r.toml").write_bytes("health = 20".encode("utf-16"))
    with pytest.raises(InputError, match="UTF-16"):
        read_rules("r.toml")


@given(small_rules())
def test_rules_survive_being_written(rules):
    assert parse_rules(format_rules(rules)) == rules


@given(st.integers(0, 200), st.text(max_size=4))
def test_a_mangled_file_is_read_or_refused(place, junk):
    text = format_rules(CLASSIC)
    try:
        rules = parse_rules(text[:place] + junk + text[place + 1 :])
    except InputError as error:
        assert str(error)
    else:
        assert parse_rules(format_rules(rules)) == rules


@pytest.mark.parametrize("path", sorted((ROOT / "rules").glob("*.toml")), ids=lambda path: path.stem)
def test_the_example_rules_have_a_use_for_every_action(path):
    exact = solve(read_rules(path))
    reached = np.flatnonzero(Score(exact).reach[: exact.graph.states])
    assert {exact.best(exact.graph.state(node)) for node in reached} >= {(A,), (I,), (S,)}
