"""Runs the release build of the referee for the checks in this folder."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

REFEREE = os.environ.get("REFEREE", "target/release/referee")

# A busy machine must not cost a game.
PATIENT = ["--move-ms", "60000"]


def played_games(*match_arguments: str) -> list[dict[str, Any]]:
    """Plays a match, and gives its games with the input of every turn."""
    with tempfile.TemporaryDirectory() as folder:
        journal = str(Path(folder, "journal.jsonl"))
        referee("match", *match_arguments, *PATIENT, "--out", journal)
        return [
            json.loads(line)
            for line in referee("replay", journal, "--json").splitlines()
        ]


def referee(*arguments: str) -> str:
    """The referee's stdout."""
    run = subprocess.run(
        [REFEREE, *arguments], capture_output=True, text=True, check=False
    )
    expect(
        run.returncode,
        0,
        f"the status of referee {arguments[0]} ({run.stderr.strip()})",
    )
    return run.stdout


def expect(found: object, wanted: object, what: str) -> None:
    """Ends the check unless the two are equal."""
    if found != wanted:
        raise SystemExit(f"{what}:\n  found  {found!r}\n  wanted {wanted!r}")
