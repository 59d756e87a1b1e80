"""Robots in Python, under `grab-cli` and in this process."""

import json
import os
import subprocess
import sys
import textwrap
import venv
from pathlib import Path

import pytest
from support import CHECKOUT, SMALL, cli, cli_json, each_game, flags

import grab_games
from grab_games import Game, GrabView, IllegalMove, Move, Robot, View

OPPONENTS = {"grab": "simple", "dots": "pupil", "archipelago": "deckhand,deckhand,deckhand"}


def write_robot(methods: str, fields: str = "") -> None:
    folder = Path("bot")
    folder.mkdir()
    body = textwrap.indent(textwrap.dedent(methods), "    ")
    head = "import os, sys\nfrom grab_games import *\nclass Bot(Robot):\n"
    (folder / "bot.py").write_text(f"{head}{body}\nrun(Bot)\n", encoding="utf-8")
    manifest = f'(name: "Bot", command: ["{Path(sys.executable).name}", "bot.py"], {fields})'
    (folder / "robot.ron").write_text(manifest, encoding="utf-8")


def play(*more: str) -> subprocess.CompletedProcess[str]:
    return cli("play", *flags("grab"), "--robots=./bot,basic", "--seed=1", "--move-time=0", "--json", *more)


@each_game
def test_a_new_robot_works_at_once_and_plays_as_it_does_in_process(name: str) -> None:
    made = cli("new", "viper", "--language", "python", "--game", name)
    assert "Edit robot.py" in made.stdout
    assert "pip install" not in made.stdout
    cli("install", "viper")
    robots = f"--robots=viper,{OPPONENTS[name]}"
    summary = cli_json("play", *flags(name), robots, "--seed=3", "--move-time=0", "--save=game.ron")
    assert not any(summary["faults"])

    module: dict[str, object] = {}
    exec(Path("viper/robot.py").read_text(encoding="utf-8"), module)
    here = grab_games.play(name, [module["MyRobot"], *OPPONENTS[name].split(",")], seed=3, **SMALL[name])
    assert here.to_record().replace("MyRobot", "Viper") == Path("game.ron").read_text(encoding="utf-8")
    rivals = ["random"] * (here.view.seats - 1)
    assert grab_games.play(name, [module["MyRobot"], *rivals], seed=3, **SMALL[name]).view.score(0) > 0


def test_a_replay_names_a_fault_that_the_logged_game_did_not_have(monkeypatch: pytest.MonkeyPatch) -> None:
    write_robot("""
        def plan_move(self, view):
            assert "MOODY" not in os.environ, "not today"
            return Move.PASS
    """)
    cli("tournament", *flags("grab"), "--robots=./bot,basic", "--games=1", "--out=log.jsonl")
    monkeypatch.setenv("MOODY", "1")
    command = [os.environ["GRAB_CLI"], "report", "log.jsonl", "--replay=0", "--robot=./bot", "--save=again.ron"]
    printed = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert "this time Bot" in printed
    assert "not today" in printed


def test_without_the_package_both_new_and_the_robot_say_how_to_get_it(monkeypatch: pytest.MonkeyPatch) -> None:
    venv.create("bare", symlinks=os.name == "posix")
    monkeypatch.setenv("PATH", str(Path("bare", Path(sys.executable).parent.name).absolute()))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    assert "pip install SOURCE" in cli("new", "viper", "--language=python").stdout
    faults = cli("play", *flags("grab"), "--robots=./viper,basic").stderr
    assert "grab-games is missing; activate its virtual environment, or see README.md" in faults
    monkeypatch.setenv("PATH", str(Path("nothing").absolute()))
    assert "Install Python 3.10 or later" in cli("new", "adder", "--language=python").stdout


def test_notes_marks_and_printing_reach_the_host() -> None:
    write_robot("""
        def plan_move(self, view):
            print('{"type": "move", "move": "żółw"}', end="")
            os.write(1, b'{"type": "done"}\\n')
            view.try_move("pass").note(f"round {view.round}, watched {view.watched}")
            view.mark(view.owners.argmax(), Colour.RED, "mine")
            return "pass"
    """)
    assert json.loads(play("--save=game.ron", "--notes").stdout)["faults"] == [0, 0]
    [notes] = [path.read_text(encoding="utf-8") for path in Path().glob("game*") if path.name != "game.ron"]
    for part in ["round 2, watched True", "mine", "żółw"]:
        assert part in notes


def test_every_hook_is_called_and_a_kept_process_gives_each_game_a_fresh_robot() -> None:
    methods = """
        moves = 0
        def start(self, start):
            self.told = [os.getpid(), self.moves, self.depth, start.move_time]
            self.seat = start.seat
        def plan_move(self, view):
            self.moves += 1
            return Move.attack(500, []) if self.moves == 1 else Move.PASS
        def refused(self, reason):
            self.told.append(reason)
        def end(self, view, outcome):
            with open("../told", "a") as file:
                print([*self.told, outcome.ranks[self.seat]], file=file)
    """
    write_robot(methods, 'keep_process: true, parameters: [(name: "depth", kind: whole, default: "2")]')
    cli("tournament", "--countries=30", "--robots=./bot:depth=5,basic", "--games=4", "--jobs=1", "--move-time=9000")
    lines = Path("told").read_text().splitlines()
    assert lines == lines[:1] * 4
    assert lines[0].endswith(", 0, 5, 9.0, 'there is no country 500 on this map', 2]")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("return 1 / 0", "ZeroDivisionError: division by zero (at bot.py:5)"),
        ("pass", "plan_move returned None"),
        ("return Move.GROUND", "this move is of Dots, not of Grab"),
    ],
)
def test_a_robots_mistake_is_a_fault_that_names_it(line: str, message: str) -> None:
    write_robot(f"def plan_move(self, view):\n    {line}")
    assert message in play().stderr


def test_a_robot_does_not_wait_for_the_training_libraries() -> None:
    code = "import sys, grab_games; print({'gymnasium', 'numpy', 'pettingzoo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_notes_are_kept_only_while_watched() -> None:
    view = Game("dots").view
    watched = view.watch()
    for each in (view, watched):
        each.note("a\nb")
        each.mark((1, 2), grab_games.Colour.BLUE, "here")
    assert (view.watched, view.notes, view.marks) == (False, [], [])
    assert (watched.notes, watched.marks) == (["a", "b"], [((1, 2), (40, 110, 220), "here")])


def test_in_process_a_robots_mistake_is_raised() -> None:
    class Cheat(Robot[GrabView]):
        def plan_move(self, view: View) -> Move:
            return Move.attack(500, [])

    with pytest.raises(IllegalMove, match="there is no country 500"):
        grab_games.play("grab", [Cheat, "basic"])
    with pytest.raises(TypeError, match="give the robot's class"):
        grab_games.play("grab", [Cheat(), "basic"])


def test_the_training_example_learns_and_saves_a_robot() -> None:
    script = CHECKOUT / "examples/train/train.py"
    subprocess.run([sys.executable, "-B", script, "learner", "--rounds=6"], check=True)
    duels = ["--preset=duel", "--robots=./learner,simple", "--games=20", "--seed=1000", "--move-time=0"]
    [learner] = [robot for robot in cli_json("tournament", *duels)["robots"] if robot["name"] == "Learner"]
    assert learner["faults"] == 0
    assert learner["wins"] >= 14


def test_a_robot_knows_its_seat_at_the_end_where_the_view_has_none() -> None:
    ranks = []

    class Passer(Robot[GrabView]):
        def plan_move(self, view: GrabView) -> Move:
            return Move.PASS

        def end(self, view: GrabView, outcome: grab_games.Outcome) -> None:
            ranks.append(outcome.ranks[self.seat])
            with pytest.raises(RuntimeError, match="its attribute `seat`"):
                _ = view.me

    grab_games.play("grab", ["basic", Passer], seed=1, countries=12)
    assert ranks == [2]
