"""Holds the referee to games recorded from the contest's own referees.

Usage: transcripts.py FILE...

Two scripted bots give the recorded replies, and keep what they were sent.
"""

import json
import shlex
import sys
import tempfile
from pathlib import Path
from typing import Any

from plyground import expect, played_games

BOT = Path(__file__).with_name("scripted_bot.py")


def with_moves_sorted(text: str) -> list[str]:
    """A turn's lines. Its list of legal moves is in no promised order."""
    lines = text.splitlines(keepends=True)
    count = next(n for n in range(1, len(lines)) if lines[-n - 1] == f"{n}\n")
    return lines[:-count] + sorted(lines[-count:])


def check_game(seats: list[dict[str, Any]], folder: Path) -> None:
    """Plays one recorded game."""
    name = f"{seats[0]['game']}, seed {seats[0]['seed']}"
    scripts = [folder / f"seat{seat}.json" for seat in range(2)]
    for script, recorded in zip(scripts, seats, strict=True):
        script.write_text(json.dumps(recorded["turns"]))
    start = [sys.executable, "-S", str(BOT)]
    bots = [
        shlex.join([*start, str(script), str(script.with_suffix(".heard"))])
        for script in scripts
    ]
    [game] = played_games(seats[0]["game"], *bots, "--games", "1", "--openings", "none")

    expect(game.get("faults"), None, f"{name}: faults")
    expect(
        [turn["seat"] for turn in game["turns"]],
        seats[0]["movers"],
        f"{name}: who was called",
    )
    expect(game["winner"], seats[0]["result"]["winner"], f"{name}: the winner")
    # The site's score is a count only in Ultimate, and there only without a line.
    if seats[0]["game"] == "ultimate" and "score" in game:
        expect(game["score"], seats[0]["result"]["scores"], f"{name}: the score")
    for seat, script in enumerate(scripts):
        heard = [
            json.loads(line)
            for line in script.with_suffix(".heard").read_text().splitlines()
        ]
        for number, (text, turn) in enumerate(
            zip(heard, seats[seat]["turns"], strict=True), 1
        ):
            what = f"{name}: the input of seat {seat} on its turn {number}"
            expect(with_moves_sorted(text), with_moves_sorted(turn["input"]), what)
        replayed = [turn["input"] for turn in game["turns"] if turn["seat"] == seat]
        expect(replayed, heard, f"{name}: the input that replay gives for seat {seat}")


def main() -> None:
    for path in sys.argv[1:]:
        seats = [json.loads(line) for line in Path(path).read_text().splitlines()]
        expect(
            [seat["seat"] for seat in seats],
            [0, 1] * max(len(seats) // 2, 1),
            "the seats",
        )
        with tempfile.TemporaryDirectory() as folder:
            for first in range(0, len(seats), 2):
                check_game(seats[first : first + 2], Path(folder))
        print(f"{Path(path).name}: {len(seats) // 2} games agree")


if __name__ == "__main__":
    main()
