"""What the tests share. `cargo xtask python test` runs them, and names the `grab-cli` to use in GRAB_CLI."""

import os
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Each test works in a folder of its own, with its own Grab folder, and with this Python first on the path."""
    folder = tmp_path / "grab tëst"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("GRAB_HOME", str(folder / "home"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
