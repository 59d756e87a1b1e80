"""A complete robot for Grab, using only the standard library. docs/robot-protocol.md describes the messages."""

import json
import sys
from typing import Any

Json = dict[str, Any]


class Robot:
    """Plays one seat of one game."""

    def __init__(self, start: Json) -> None:
        self.seat: int = start["seat"]
        self.margin: float = start["parameters"]["margin"]
        self.attack: float = start["fixed"]["rules"]["attack"]
        self.countries: list[Json] = start["fixed"]["countries"]

    def plan(self, frame: Json, watched: bool) -> Json:
        """Attacks the largest country that it is sure to take, or else brings inland armies to the border."""
        owners: list[int | None] = frame["owners"]
        armies: list[float] = frame["armies"]

        def own_neighbours(country: int) -> list[int]:
            return [other for other in self.countries[country]["neighbours"] if owners[other] == self.seat]

        def is_inland(country: int) -> bool:
            return len(own_neighbours(country)) == len(self.countries[country]["neighbours"])

        def strength(target: int) -> float:
            return sum(max(armies[source] - 1, 0) * self.attack for source in own_neighbours(target))

        def reserves(country: int) -> list[int]:
            return [other for other in own_neighbours(country) if is_inland(other)]

        foreign = [country for country, owner in enumerate(owners) if owner not in (None, self.seat)]
        targets = [country for country in foreign if strength(country) > armies[country] * self.margin]
        if targets:
            target = max(targets, key=lambda country: self.countries[country]["size"])
            answer: Json = {"move": {"attack": {"target": target, "sources": own_neighbours(target)}}}
            if watched:
                answer["notes"] = [f"{len(targets)} countries can be taken"]
                answer["marks"] = [{"at": country, "colour": [240, 140, 20], "text": "weak"} for country in targets]
            return answer

        own = [country for country, owner in enumerate(owners) if owner == self.seat]
        depots = [country for country in own if not is_inland(country) and reserves(country)]
        if depots:
            depot = max(depots, key=lambda country: sum(armies[other] for other in reserves(country)))
            return {"move": {"gather": {"target": depot, "sources": reserves(depot)}}}
        return {"move": "pass"}


def main() -> None:
    # Answers go to the real standard output, and print() to standard error, which the client shows.
    answers, sys.stdout = sys.stdout, sys.stderr

    def send(answer: Json) -> None:
        print(json.dumps(answer), file=answers, flush=True)

    robot = Robot(json.loads(sys.stdin.buffer.readline()))
    send({"type": "ready"})
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "turn":
            send({"type": "move", **robot.plan(message["frame"], message["watched"])})
        elif message["type"] == "refused":
            print("refused:", message["reason"])
        elif message["type"] == "end":
            send({"type": "done"})


if __name__ == "__main__":
    main()
