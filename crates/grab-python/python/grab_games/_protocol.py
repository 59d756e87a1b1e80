"""Runs a robot for `grab` and `grab-cli`, over the robot protocol."""

import json
import os
import sys
from collections.abc import Iterator
from typing import BinaryIO

from ._native import Conversation, answer
from ._robot import MakeRobot, Start, ask, check_maker, started


def run(robot: MakeRobot) -> None:
    """Plays games for the program that started this one, each with a fresh robot, until there are no more.

    Whatever the robot prints, and the traceback of any exception, is shown beside its notes.

    Args:
        robot: The robot's class, or a function that makes one.
    """
    check_maker(robot)
    if sys.stdin.isatty():
        sys.exit("This is a robot, which Grab starts. Try `grab-cli check .` in its folder.")
    with _take_output() as answers:
        lines = iter(sys.stdin.buffer)
        for line in lines:
            _serve_game(robot, line, lines, answers)


def _take_output() -> BinaryIO:
    """Keeps standard output for the answers. From now on even a library in C prints to standard error."""
    sys.stdout.flush()
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    return answers


def _serve_game(make: MakeRobot, first_line: bytes, lines: Iterator[bytes], answers: BinaryIO) -> None:
    def send(line: bytes) -> None:
        sys.stderr.flush()
        answers.write(line)
        answers.flush()

    message = json.loads(first_line)
    if message["type"] != "start":
        return
    conversation = Conversation(message["game"], json.dumps(message["fixed"]))
    milliseconds = message["move_time_ms"]
    move_time = None if milliseconds is None else milliseconds / 1000
    robot = started(make, Start(message["seat"], int(message["seed"], 16), move_time, message["parameters"]))
    send(b'{"type":"ready"}\n')

    for line in lines:
        kind, view, reason = conversation.read(line)
        if kind == "turn" and view is not None:
            send(answer(view, ask(robot, view)))
        elif kind == "refused" and reason is not None:
            robot.refused(reason)
        elif kind == "end" and view is not None:
            if view.outcome is not None:
                robot.end(view, view.outcome)
            send(b'{"type":"done"}\n')
            return
