from decimal import Decimal

import numpy as np
import pytest
from helpers import ROAD, ROOT, A, I, S, game_of, small_rules
from hypothesis import given
from hypothesis import strategies as st

from rpg_tui.exact.scoring import Score
from rpg_tui.exact.solver import solve
from rpg_tui.game import dice
from rpg_tui.game.errors import InputError
from rpg_tui.game.rules import CLASSIC, Rules, State
from rpg_tui.game.rules_file import format_rules, parse_rules, read_rules


def test_what_each_action_does():
    after = [CLASSIC.after(State(1, 9, 45), action, 4) for action in (A, I, S)]
    assert after == [(2, 5, 85), (2, 6, 67), (2, 8, 45)]


def test_death_takes_everything_in_the_last_round_too():
    assert CLASSIC.after(State(5, 3, 90), I, 0) == State(6, 0, 0)


@pytest.mark.parametrize("rules", [Rules(multiplier=1.15), parse_rules("[investment]\nmultiplier = 1.15")])
def test_a_decimal_multiplier_is_exact(rules):
    assert rules.after(State(1, 9, 100), I, 0) == (2, 6, 115)


def test_a_road_changes_the_terms_of_its_rounds_and_healing_stops_at_full_health():
    assert [state[1:] for state in ROAD.outcomes(State(2, 7, 0), A)][::4] == [(5, 40), (1, 120)]
    assert [ROAD.after(State(3, health, 9), S, 0).health for health in (5, 11)] == [7, 12]
    assert ROAD.after(State(4, 5, 30), I, 0) == (5, 3, 60)


def test_a_change_that_changes_nothing_is_no_road():
    assert parse_rules("[round.2]\nsave.cost = 1\n[round.3]") == CLASSIC


def test_a_seed_is_one_game_everywhere():
    assert [game_of("", 4824).roll(round_) for round_ in range(1, 6)] == [2, 2, 1, 2, 3]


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
        (" \n", "it is empty"),
        ("[round.6]\nsave.cost = 2", "round.6 does not exist"),
        ("[round.0]", "round.0 does not exist"),
        ("[round.two]", "round.two does not exist"),
        ("[round.2]\nhealth = 3", "unknown key 'round.2.health'"),
        ("[round.2]\nsave.price = 3", "unknown key 'round.2.save.price'"),
        ("place = 'Cave'", "unknown key 'place'"),
        ("[[round]]", "round must be a section"),
        ("[round.2]\nplace = 3", "round.2.place must be one line of text"),
        ('[round.2]\nplace = "a\\u001b"', "round.2.place must be one line of text"),
        ("[round.2]\nadventure.min_damage = 6", "round.2.adventure.min_damage (6) is above"),
        pytest.param("a." * 20_000 + "a = 1", "limit of 2,000 characters", id="one long key"),
        pytest.param(
            "".join(f"k{n}{'.a' * 900} = 1\n" for n in range(99)),
            "too many dotted parts",
            id="many long keys",
        ),
    ],
)
def test_bad_rules_are_refused_by_name(text, named):
    with pytest.raises(InputError) as refusal:
        parse_rules(text)
    assert named in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    text = "health = 20\r\n[investment]\r\nmultiplier = 1.15  # 100 × 1.15\r\n"
    (tmp_path / "r.toml").write_bytes(text.encode(encoding))
    assert read_rules("r.toml") == Rules(health=20, multiplier=Decimal("1.15"))


def test_a_place_in_windows_1252_is_refused_with_the_cause(tmp_path):
    text = '[round.2]\nplace = "Café"\n'
    (tmp_path / "r.toml").write_bytes(text.encode("cp1252"))
    with pytest.raises(InputError, match=r"r.toml: round.2.place is not UTF-8.*Windows-1252"):
        read_rules("r.toml")
    (tmp_path / "r.toml").write_bytes(text.encode())
    assert read_rules("r.toml").terms(2).place == "Café"


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "r.toml").write_text("#\n" * 500_001)
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_rules("r.toml")


def test_any_name_of_a_place_survives_being_written():
    rules = Rules(road={2: {"place": 'The "[bold]" 洞窟 \\ 🐉'}})
    assert parse_rules(format_rules(rules)) == rules


def test_the_longest_road_is_within_the_limits():
    changes = {"place": "Cave", "min_damage": 2, "max_damage": 7, "gold_per_damage": 20, "multiplier": 1.25}
    rules = Rules(
        rounds=1000, road=dict.fromkeys(range(1, 1001), changes | {"investment_cost": 1, "save_cost": 0})
    )
    assert parse_rules(format_rules(rules)) == rules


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
