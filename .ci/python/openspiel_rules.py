"""Holds the referee's rules to OpenSpiel's over seeded games between random players."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyspiel
from plyground import expect, played_games

GAMES = 1000

# Each legal reply, with the actions that make it in OpenSpiel.
Choices = dict[str, list[int]]
OTHELLO_PASS = 64


def othello_choices(state: Any) -> Choices:
    cells = state.legal_actions()
    return {f"{'abcdefgh'[cell % 8]}{cell // 8 + 1}": [cell] for cell in cells}


def tictactoe_choices(state: Any) -> Choices:
    return {f"{cell // 3} {cell % 3}": [cell] for cell in state.legal_actions()}


def ultimate_choices(state: Any) -> Choices:
    """OpenSpiel splits a free move in two: a board, and then a square in it."""
    choices = {}
    for action in state.legal_actions():
        name = state.action_to_string(action)
        if name.startswith("Choose"):
            for reply, rest in ultimate_choices(state.child(action)).items():
                choices[reply] = [action, *rest]
        else:
            board, row, column = map(int, re.findall(r"\d", name))
            choices[f"{board // 3 * 3 + row} {board % 3 * 3 + column}"] = [action]
    return choices


@dataclass
class Rules:
    """One game, as each side names it."""

    ours: str
    theirs: str
    choices: Callable[[Any], Choices]
    pass_action: int | None = None
    # Whether a game that OpenSpiel calls a draw goes to the higher score.
    tie_break: bool = False


ALL_RULES = [
    Rules("othello", "othello", othello_choices, pass_action=OTHELLO_PASS),
    Rules("tictactoe", "tic_tac_toe", tictactoe_choices),
    Rules("ultimate", "ultimate_tic_tac_toe", ultimate_choices, tie_break=True),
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
        choices = rules.choices(state)
        expect(turn["seat"], state.current_player(), f"{where}: who acts")
        expect(offered(turn["input"]), sorted(choices), f"{where}: the legal moves")
        [reply] = [reply for reply in choices if turn["reply"].startswith(reply)]
        for action in choices[reply]:
            state.apply_action(action)
    where = f"{rules.ours}, game {game['game']}"
    expect(state.is_terminal(), True, f"{where}: the end")
    winner = state.returns().index(1) if 1 in state.returns() else None
    if rules.tie_break:
        expect("score" in game, winner is None, f"{where}: whether counts decide")
    if winner is not None or not rules.tie_break:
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
