"""Holds the referee's rules to OpenSpiel's over seeded games between random players."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyspiel
from plyground import expect, played_games

GAMES = 1000


@dataclass
class Rules:
    """One game, as each side names it."""

    ours: str
    theirs: str
    reply: Callable[[int], str]
    pass_action: int | None = None


ALL_RULES = [
    Rules(
        "othello", "othello", lambda cell: f"{'abcdefgh'[cell % 8]}{cell // 8 + 1}", 64
    ),
    Rules("tictactoe", "tic_tac_toe", lambda cell: f"{cell // 3} {cell % 3}"),
]


def offered(text: str) -> list[str]:
    """The legal replies that end a turn's input, sorted."""
    lines = text.splitlines()
    count = next(n for n in range(1, len(lines)) if lines[-n - 1] == str(n))
    return sorted(lines[-count:])


def check_game(rules: Rules, game: dict[str, Any]) -> None:
    """Plays one of the referee's games in OpenSpiel."""
    state = pyspiel.load_game(rules.theirs).new_initial_state()
    for number, turn in enumerate(game["turns"], 1):
        where = f"{rules.ours}, game {game['game']}, turn {number}"
        if state.legal_actions() == [rules.pass_action]:
            state.apply_action(rules.pass_action)
        actions = {rules.reply(action): action for action in state.legal_actions()}
        expect(turn["seat"], state.current_player(), f"{where}: who acts")
        expect(offered(turn["input"]), sorted(actions), f"{where}: the legal moves")
        [action] = [
            action
            for reply, action in actions.items()
            if turn["reply"].startswith(reply)
        ]
        state.apply_action(action)
    where = f"{rules.ours}, game {game['game']}"
    expect(state.is_terminal(), True, f"{where}: the end")
    winner = state.returns().index(1) if 1 in state.returns() else None
    expect(game["winner"], winner, f"{where}: the winner")


def main() -> None:
    for rules in ALL_RULES:
        options = ["--games", str(GAMES), "--seed", "1", "--openings", "none"]
        games = played_games(rules.ours, "random", "random", *options)
        expect(len(games), GAMES, "the number of games")
        for game in games:
            check_game(rules, game)
        print(f"{rules.ours}: {GAMES} games agree with OpenSpiel")


if __name__ == "__main__":
    main()
