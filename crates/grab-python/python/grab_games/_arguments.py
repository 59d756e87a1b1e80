"""Arguments that games and environments share."""

import operator
import os
from collections.abc import Mapping
from typing import Any, SupportsIndex, TypeAlias

from ._native import Move

MoveLike: TypeAlias = Move | str | dict[str, Any]
"""A move, or its data as the robot protocol has it."""

TypedOptions: TypeAlias = tuple[str | None, list[tuple[str, str]]]


def typed_options(preset: str | None, options: Mapping[str, object]) -> TypedOptions:
    """Options as text, so that the rules read and refuse them as they do on a command line."""
    return preset, [(name, str(value)) for name, value in options.items()]


def random_seed() -> int:
    """A seed from the system, which `grab-cli --seed` takes as it prints."""
    return int.from_bytes(os.urandom(8), "little")


def positive(name: str, number: SupportsIndex) -> int:
    """A count, once it is known to be a whole number from 1."""
    count = operator.index(number)
    if count < 1:
        raise ValueError(f"{name} must be at least 1, not {count}")
    return count
