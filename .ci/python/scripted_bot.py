"""A bot that gives the replies in a script, and writes each turn's input to a file."""

import json
import os
import sys
from pathlib import Path

# Far above a turn's input, which the referee sends in one write.
READ_SIZE = 65536


def main() -> None:
    script, inputs = map(Path, sys.argv[1:])
    with inputs.open("w") as heard:
        for turn in json.loads(script.read_text()):
            text = os.read(sys.stdin.fileno(), READ_SIZE).decode()
            print(json.dumps(text), file=heard, flush=True)
            print(turn["output"], flush=True)


if __name__ == "__main__":
    main()
