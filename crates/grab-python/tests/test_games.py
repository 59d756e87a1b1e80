"""Games, views and moves."""

import copy
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from support import SMALL, cli, cli_json, each_game, flags, played, random_play

import grab_games
from grab_games import Game, IllegalMove, Move, ShippedRobot


@each_game
def test_a_game_played_here_is_a_record_that_the_command_line_accepts(name: str) -> None:
    game = played(name)
    game.save("game.ron")
    summary = cli_json("show", "game.ron")
    assert summary["finished"]
    assert tuple(summary["ranks"]) == game.outcome.ranks
    assert summary["winner"] == game.outcome.winner
    assert summary["score"] == pytest.approx([game.view.score(seat) for seat in range(game.view.seats)], abs=0.5)


@pytest.mark.parametrize(
    ("name", "robots"),
    [
        ("grab", "simple,basic,tactician,champion:budget=0"),
        ("dots", "pupil,scholar"),
        ("archipelago", "deckhand,captain,captain:strategy=trader,deckhand"),
    ],
)
def test_a_seed_means_the_same_record_as_on_the_command_line(name: str, robots: str) -> None:
    cli("play", *flags(name), "--robots", robots, "--seed=5", "--save=theirs.ron")
    theirs = Path("theirs.ron").read_text(encoding="utf-8")
    assert grab_games.play(name, robots.split(","), seed=5, **SMALL[name]).to_record() == theirs
    assert Game.load("theirs.ron").to_record() == theirs


@each_game
def test_the_shipped_robots_are_those_of_the_command_line(name: str) -> None:
    listed = {robot["name"] for robot in cli_json("robots")["robots"] if robot["game"] == name}
    assert set(grab_games.shipped_robots(name)) == listed | {"Random"}


@each_game
@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_its_own_way_with_the_same_chance(name: str, duplicate: Callable[[Game], Game]) -> None:
    game = played(name, 9)
    record = game.to_record()
    view = game.view
    frame = view.frame
    other = duplicate(game)
    for _ in zip(random_play(other), range(30), strict=False):
        assert game.turn == view.turn
    assert game.to_record() == record != other.to_record()
    for _ in zip(random_play(game), range(30), strict=False):
        assert view.frame == frame
    assert game.view.frame == other.view.frame


@each_game
def test_views_moves_and_outcomes_survive_pickling(name: str) -> None:
    view = played(name, 12).view
    moves = view.legal_moves()
    other, other_moves = pickle.loads(pickle.dumps((view, moves)))
    assert type(other) is type(view)
    assert other_moves == moves
    assert len(set(moves)) == len(moves)
    assert other.try_move(moves[0]).frame == view.try_move(moves[0]).frame
    outcome = played(name).outcome
    assert pickle.loads(pickle.dumps(outcome)) == outcome


@each_game
def test_a_notebook_gets_a_picture(name: str) -> None:
    game = played(name, 5)
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert len(game.svg(ids=True)) > len(game.svg())


@pytest.mark.parametrize("name", ["grab", "dots"])
def test_trying_a_move_gives_what_playing_it_does(name: str) -> None:
    for game in random_play(Game(name, seed=2, **SMALL[name])):
        move = game.legal_moves()[0]
        other = game.copy()
        other.play(move.data)
        assert game.view.try_move(move).frame == other.view.frame


def test_a_view_of_archipelago_knows_nothing_of_the_real_dice() -> None:
    game = Game("archipelago", seed=1)
    other_dice = (Game.from_record(game.to_record().replace('seed: "1"', f'seed: "{seed}"')) for seed in range(2, 99))
    twins = [twin for twin in other_dice if twin.view.frame == game.view.frame]
    assert len(twins) > 3
    real_winds = set()
    for twin in twins:
        assert pickle.dumps(twin.view) == pickle.dumps(game.view)
        assert twin.view.try_move(Move.END_TURN).frame == game.view.try_move(Move.END_TURN).frame
        twin.play(Move.END_TURN)
        real_winds.add(twin.view.wind)
    assert len(real_winds) > 1


def test_each_seed_and_each_further_move_draws_another_future() -> None:
    view = Game("archipelago", seed=1).view
    assert len({view.try_move(Move.END_TURN, seed).wind for seed in range(30)}) > 3
    winds = set()
    for _ in range(20):
        view = view.try_move(Move.END_TURN)
        winds.add(view.wind)
    assert len(winds) > 3


def test_grabs_arrays_say_what_the_protocol_does() -> None:
    view = played("grab", 9).view
    countries = view.fixed["countries"]
    assert view.owners.tolist() == [-1 if owner is None else owner for owner in view.frame["owners"]]
    assert view.armies.tolist() == view.frame["armies"]
    assert view.sizes.tolist() == [country["size"] for country in countries]
    assert view.capacities.tolist() == [country["capacity"] for country in countries]
    assert [row[row >= 0].tolist() for row in view.neighbours] == [country["neighbours"] for country in countries]
    assert view.spares == pytest.approx(np.maximum(view.armies - view.threats * view.rules["protection"], 0))
    assert view.my_countries() == np.flatnonzero(view.owners == view.me).tolist()
    assert view.my_targets() == sorted({enemy for mine in view.my_countries() for enemy in view.enemies(mine)})
    for target in np.array(view.my_targets()):
        move = view.click(target)
        assert move == Move.attack(target, np.array(view.my_neighbours(target)))
        assert view.wins(move) == (view.try_move(move).owners[target] == view.me)


def test_a_capture_shows_in_the_arrays_of_dots() -> None:
    game = Game("dots", width=7, height=5)
    for point in [(3, 0), (3, 1), (2, 1), (0, 4), (4, 1), (1, 4)]:
        game.play(Move.place(*point))
    assert game.view.threats(0) == [((3, 2), 1)]
    game.play({"place": np.array([3, 2]).tolist()})
    view = game.view
    assert (view.dots[1, 3], view.bases[1, 3], view.free[1, 3]) == (1, 0, False)
    assert view.free.shape == (5, 7)
    assert view.free.sum() == 28
    assert view.last_dot == (3, 2)
    assert str(view).splitlines()[1].replace(" ", "") == "..XoX.."


def test_a_ship_heads_for_a_tile_by_a_legal_move_that_brings_it_nearer() -> None:
    view = Game("archipelago", seed=3).view
    costs = view.costs("catamaran")
    assert np.isinf(costs[~view.sea]).all()
    goal = np.unravel_index(np.where(np.isfinite(costs), costs, 0).argmax(), costs.shape)
    move = view.head_for("catamaran", goal)
    assert move in view.legal_moves()
    assert move == Move.sail("catamaran", move.at)
    after = view.try_move(move)
    assert after.costs("catamaran")[goal] < costs[goal]
    assert after.head_for("catamaran", goal) is None
    assert [ship["at"] for ship in after.ships if ship["team"] == view.team] == [list(move.at)]
    assert 0 < view.danger().max() <= 1


def test_options_presets_and_seats() -> None:
    game = Game("Grab", seed=2**200, preset="duel", growth=1 / 3, distribution="compact", seats=["Ann", "Bo\x1b", "Cy"])
    assert game.seed == 2**200
    assert game.names[0] == "Ann"
    assert "\x1b" not in game.names[1]
    assert (game.options["countries"], game.options["growth"], game.options["distribution"]) == (33, 1 / 3, "compact")
    assert Game("grab", preset="duel").view.seats == 2
    assert Game("grab").seed != Game("grab").seed
    merchants = Game("archipelago", seed=1, preset="merchants")
    assert Game("archipelago", seed=1, **merchants.options).to_record() == merchants.to_record()


def test_resigning_ends_a_duel() -> None:
    game = Game("grab", seats=2)
    game.resign(0)
    assert Game.from_record(game.to_record()).outcome == grab_games.Outcome("resignation", (2, 1))


GRAB = Game("grab", seed=1)
SEA = Game("archipelago", seed=1)


@pytest.mark.parametrize(
    ("mistake", "kind", "message"),
    [
        (lambda: Game("dost"), ValueError, "there is no game `dost`; did you mean `dots`?"),
        (lambda: Game(countries=5), ValueError, "countries must be a whole number from 10 to 10000, not `5`"),
        (lambda: Game(contries=50), ValueError, "did you mean `countries`?"),
        (lambda: Game(growth=float("nan")), ValueError, "growth must be a number"),
        (lambda: Game(preset="dule"), ValueError, "did you mean `Duel`?"),
        (lambda: Game(seats=10**12), ValueError, "Grab takes 2 to 16 seats"),
        (lambda: Game(seats="ab"), TypeError, "seats must be a whole number or a list of names"),
        (lambda: Game("dots", seats=["a"]), ValueError, "Dots takes 2 players, not 1"),
        (lambda: Game(seed=-1), ValueError, "a seed is a whole number from 0"),
        (lambda: Game(seed=1.5), TypeError, "integer"),
        (lambda: GRAB.play(Move.attack(500, [3])), IllegalMove, "there is no country 500 on this map"),
        (lambda: GRAB.play(Move.gather(GRAB.view.my_countries()[0], range(60000))), IllegalMove, "source"),
        (lambda: GRAB.play(Move.place(1, 1)), TypeError, "this move is of Dots, not of Grab"),
        (lambda: GRAB.play("surrender"), ValueError, "the move is not understood: unknown variant `surrender`"),
        (lambda: GRAB.play(3), TypeError, "a move is a Move, or its data as a str or a dict, not int"),
        (lambda: GRAB.play(None), TypeError, "not NoneType"),
        (lambda: GRAB.resign(4), IndexError, "there is no seat 4; they are numbered from 0 to 3"),
        (lambda: GRAB.view.score(-1), IndexError, "there is no seat -1"),
        (lambda: GRAB.view.observe(99), IndexError, "there is no seat 99"),
        (lambda: GRAB.view.enemies(140), IndexError, "there is no country 140"),
        (lambda: GRAB.view.move_of(141), IllegalMove, "there is no action 141; they are numbered from 0 to 140"),
        (lambda: GRAB.view.action_of(Move.attack(500, [3])), ValueError, "no action stands for `attack 500 from 3`"),
        (lambda: SEA.view.costs("warship"), IllegalMove, "warship"),
        (lambda: SEA.view.costs("canoe"), ValueError, "expected one of `catamaran`"),
        (lambda: Move.sail("catamaran", (31, 0)), IndexError, "there is no row 31"),
        (lambda: ShippedRobot("grab", "basik"), ValueError, "did you mean `Basic Robot`?"),
        (lambda: ShippedRobot("dots", "master:effort=0"), ValueError, "for Master, effort must be a whole number"),
        (lambda: ShippedRobot("dots", "pupil").plan_move(GRAB.view), TypeError, "this view is of Grab, not of Dots"),
        (lambda: Game.from_record(""), ValueError, "it is empty"),
        (lambda: Game.load("missing.ron"), FileNotFoundError, "missing.ron"),
        (lambda: Game.load(__file__), ValueError, "test_games.py: it is not a game record"),
        (lambda: GRAB.save("missing/game.ron"), FileNotFoundError, "game.ron"),
    ],
)
def test_a_mistake_is_an_exception_that_names_it(mistake: Callable[[], object], kind: type, message: str) -> None:
    with pytest.raises(kind, match=re.escape(message)):
        mistake()
    assert GRAB.to_record() == Game("grab", seed=1).to_record()


@each_game
def test_nothing_can_be_played_after_the_end(name: str) -> None:
    move = played(name, 0).legal_moves()[0]
    game = played(name)
    assert game.turn is None
    assert game.legal_moves() == []
    assert not game.view.action_mask().any()
    for use in [
        lambda: game.play(move),
        lambda: game.resign(0),
        lambda: game.view.try_move(move),
        lambda: game.view.move_of(0),
        lambda: ShippedRobot(name, "random").plan_move(game.view),
    ]:
        with pytest.raises(IllegalMove, match="the game is over"):
            use()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_opens_as_windows_editors_save_it(encoding: str) -> None:
    record = played("dots", 5).to_record()
    Path("game.ron").write_bytes(record.replace("\n", "\r\n").encode(encoding))
    assert Game.load("game.ron").to_record() == record


def test_a_very_long_game_is_freed_without_a_crash() -> None:
    game = Game("grab", seed=1, countries=10, seats=2)
    with_people = Game.from_record(game.to_record().replace("control: robot", "control: human"))
    for _ in range(100_000):
        with_people.play(Move.PASS)
    assert with_people.view.round == 50_001
    del with_people


@each_game
def test_a_shipped_robot_moves_legally_in_any_position_that_it_is_shown(name: str) -> None:
    views = [game.view for seed in (1, 2) for game in random_play(Game(name, seed=seed, **SMALL[name]))]
    cheap = {"Master": "Master:effort=1", "Champion": "Champion:budget=50"}
    for robot_name in grab_games.shipped_robots(name):
        robot = ShippedRobot(name, cheap.get(robot_name, robot_name))
        for view in views[:: -len(views) // 12]:
            view.try_move(robot.plan_move(view))


@pytest.mark.parametrize(
    ("name", "array"), [("grab", "armies"), ("grab", "neighbours"), ("dots", "dots"), ("archipelago", "sea")]
)
def test_writing_to_an_array_of_a_view_is_refused(name: str, array: str) -> None:
    with pytest.raises(ValueError, match="read-only"):
        getattr(Game(name, seed=1).view, array)[0] = 1
