"""The manual's code, and the docstrings and types."""

import ast
import doctest
import inspect
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import CHECKOUT, SMALL, cli, each_game

import grab_games
from grab_games import _native

MANUAL = (CHECKOUT / "docs/python.md").read_text(encoding="utf-8")


def blocks(language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)


def test_the_manuals_python_runs_from_top_to_bottom() -> None:
    code = blocks("python")
    assert len(code) >= 6
    names: dict[str, object] = {}
    for block in code:
        exec(block, names)


def test_the_manuals_robot_is_made_and_played_by_its_commands() -> None:
    [commands] = [block for block in blocks("sh") if block.startswith("grab-cli new")]
    [robot] = [block for block in blocks("python") if "__main__" in block]
    new, *others = [shlex.split(line, comments=True)[1:] for line in commands.splitlines()]
    cli(*new)
    Path(new[1], "robot.py").write_text(robot, encoding="utf-8")
    for command in others:
        assert "Viper" in cli(*command).stdout


@each_game
def test_the_manual_names_every_feature(name: str) -> None:
    view = grab_games.Game(name, **SMALL[name]).view
    for feature in view.board_features + view.status_features:
        pattern = re.sub(r"_\d+$", "_K", feature)
        pattern = re.sub(r"^wind_.*", "wind_DIRECTION", pattern)
        pattern = re.sub(r"^(narwhal|needlefish|swordfish|seahorse)_", "PORT_", pattern)
        pattern = re.sub(r"^PORT_(?!served).*", "PORT_GOOD", pattern)
        assert f"`{pattern}`" in MANUAL


def test_the_packages_docstring_runs() -> None:
    results = doctest.testmod(grab_games)
    assert results.attempted > 0
    assert results.failed == 0


def check_stub(stub: ast.Module | ast.ClassDef, real: object) -> None:
    declared = {}
    for node in stub.body:
        if isinstance(node, ast.AnnAssign):
            declared[node.target.id] = None
        elif isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("__"):
            declared[node.name] = node
    assert set(declared) == {name for name in vars(real) if not name.startswith("__")}
    for name, node in declared.items():
        if node is None:
            continue
        member = getattr(real, name)
        assert (ast.get_docstring(node) or "").split() == (member.__doc__ or "").split(), name
        if isinstance(node, ast.ClassDef):
            check_stub(node, member)
        elif callable(member):
            assert [argument.arg for argument in node.args.args] == list(inspect.signature(member).parameters), name


def test_the_installed_stub_describes_the_native_module() -> None:
    package = Path(grab_games.__file__).parent
    assert (package / "py.typed").exists()
    check_stub(ast.parse((package / "_native.pyi").read_text(encoding="utf-8")), _native)


@pytest.mark.parametrize("name", grab_games.__all__)
def test_all_that_is_public_has_a_docstring(name: str) -> None:
    item = getattr(grab_games, name)
    assert item.__doc__
    members = vars(item) if isinstance(item, type) else {}
    for member_name, member in members.items():
        if not member_name.startswith("_") and (callable(member) or inspect.isdatadescriptor(member)):
            assert member.__doc__, member_name


def test_pydoc_shows_the_package() -> None:
    shown = subprocess.check_output([sys.executable, "-m", "pydoc", "grab_games"], text=True)
    assert "class VectorEnv" in shown
    assert "try_move" in shown
