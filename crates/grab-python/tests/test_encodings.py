"""Observations and numbered actions."""

import numpy as np
import pytest
from support import SMALL, each_game, played, random_play

import grab_games
from grab_games import Game, IllegalMove, Move, View


def board_of(view: View, seat: int) -> dict[str, np.ndarray]:
    return dict(zip(view.board_features, np.moveaxis(view.observe(seat)["board"], -1, 0), strict=True))


def status_of(view: View, seat: int) -> dict[str, float]:
    return dict(zip(view.status_features, view.observe(seat)["status"].tolist(), strict=True))


def check_actions(view: View) -> None:
    actions = np.flatnonzero(view.action_mask())
    moves = [view.move_of(action) for action in actions[:: 1 + len(actions) // 20]]
    assert set(moves) <= set(view.legal_moves())
    assert sorted(view.action_of(move) for move in view.legal_moves()) == actions.tolist()


@each_game
def test_the_mask_allows_exactly_the_legal_moves(name: str) -> None:
    for game in random_play(Game(name, seed=4, **SMALL[name])):
        check_actions(game.view)
    view = played(name, 7).view
    for action in np.flatnonzero(view.action_mask() == 0):
        with pytest.raises(IllegalMove):
            view.move_of(action)


def test_every_kind_of_action_in_a_captains_game_has_its_number() -> None:
    game = Game("archipelago", seed=2, preset="merchants")
    captain = grab_games.ShippedRobot("archipelago", "captain")
    kinds = set()
    while game.outcome is None:
        view = game.view
        for move in view.legal_moves():
            if move.kind != "move":
                assert view.move_of(view.action_of(move)) == move
                kinds.add(move.kind)
        game.play(captain.plan_move(view))
    assert kinds == {"end_turn", "claim", "load", "unload", "deliver", "build", "barter", "gift"}


def test_actions_have_the_numbers_that_the_manual_gives() -> None:
    grab = Game("grab", seed=1).view
    target = grab.my_targets()[0]
    assert (grab.action_of(grab.click(target)), grab.action_of(Move.PASS)) == (target, 140)
    dots = Game("dots", width=7, height=6).view
    assert (dots.action_of(Move.place(2, 3)), dots.action_of(Move.GROUND)) == (23, 42)
    record = Game("archipelago", seed=1)
    while record.view.team != "north":
        record.play(Move.END_TURN)
    sea = record.view
    for number, move in {
        961 + 31 * 2 + 3: {"move": {"ship": "warship", "to": [2, 3]}},
        2883 + 4 + 2: {"claim": {"ship": "warship", "side": "E"}},
        2895 + 80 + 20 + 4: {"load": {"ship": "warship", "side": "W", "quantity": 5}},
        3135: {"unload": {"ship": "catamaran", "side": "N", "quantity": 1}},
        3375 + 2: {"deliver": {"ship": "cargoship"}},
        3378 + 4 + 3: {"build": {"kind": "cargoship", "harbour": [1, 15]}},
        3386 + 6 + 1: {"barter": {"ship": "warship", "good": "iron"}},
        3404 + 3 + 1: {"gift": {"ship": "warship", "quantity": 10}},
        3413: "end_turn",
    }.items():
        assert sea.action_of(move) == number
    assert sea.action_count == 3414


def test_an_observation_of_grab_is_from_the_seats_side() -> None:
    view = Game("grab", seed=1).view
    board = board_of(view, 3)
    land = view.owners >= 0
    assert not land.all()
    assert (board["mine"] == (view.owners == 3)).all()
    assert (board["rival"] == (land & (view.owners != 3))).all()
    assert (board["owner"] == np.where(land, (view.owners - 3) % 4, 0)).all()
    assert board["border"].tolist() == [bool(view.enemies(country)) for country in range(140)]
    assert board["armies"] == pytest.approx(view.armies / 20)
    assert board["capacity"] == pytest.approx(view.capacities / 20)
    assert (view.observe(3)["neighbours"] == view.neighbours).all()
    lands = {f"land_{after}": view.score((3 + after) % 4) / 100 for after in range(4)}
    assert status_of(view, 3) == pytest.approx({"on_turn": 0, "round": 1 / 3000, "quiet": 1 / 200, **lands})


def test_an_observation_of_dots_is_from_the_seats_side() -> None:
    game = Game("dots", width=7, height=5)
    for point in [(3, 0), (3, 1), (2, 1), (0, 4), (4, 1), (1, 4), (3, 2)]:
        game.play(Move.place(*point))
    where = {name: np.argwhere(plane).tolist() for name, plane in board_of(game.view, 1).items()}
    assert where == {
        "my_dot": [[4, 0], [4, 1]],
        "rival_dot": [[0, 3], [1, 2], [1, 4], [2, 3]],
        "my_base": [],
        "rival_base": [[1, 3]],
        "dead_dot": [[1, 3]],
        "last_dot": [[2, 3]],
    }
    expected = {"on_turn": 0, "extra_dot": 1, "free": 28 / 35, "score_0": 0, "score_1": 1 / 35}
    assert status_of(game.view, 1) == pytest.approx(expected)


def test_an_observation_of_archipelago_says_what_the_protocol_does() -> None:
    game = Game("archipelago", seed=2, preset="merchants")
    captain = grab_games.ShippedRobot("archipelago", "captain")
    while game.view.round < 30:
        game.play(captain.plan_move(game.view))
    view = game.view
    frame = view.frame
    board = board_of(view, 1)
    status = status_of(view, 1)
    teams = ["west", "east", "south", "north"]

    assert (board["sea"] == view.sea).all()
    assert np.argwhere(board["unexplored"]).tolist() == frame["unexplored"]
    assert np.argwhere(board["pirate"]).tolist() == sorted(pirate["at"] for pirate in frame["pirates"])
    assert np.argwhere(board["whirlpool"]).tolist() == sorted(frame["whirlpools"])
    assert any(ship["cargo"] for ship in view.ships)
    for ship in view.ships:
        at = tuple(ship["at"])
        assert board[ship["kind"]][at] == board[f"team_{teams.index(ship['team'])}"][at] == 1
        if ship["cargo"]:
            assert board[ship["cargo"]["good"]][at] == 1
            assert board["quantity"][at] == pytest.approx(ship["cargo"]["quantity"] / 20)
    assert board["resource"].sum() == len(view.resources) > 0
    for resource in view.resources:
        assert board[resource["good"]][tuple(resource["at"])] == 1
    assert status[f"wind_{view.wind}"] == 1
    assert status["points_1"] == pytest.approx(view.score(2) / 100)
    offers = {f"{it['port']}_{it['good']}": it["amount"] / 20 for it in view.contracts if it["stage"] == "open"}
    assert offers
    assert {name: status[name] for name in offers} == pytest.approx(offers)
