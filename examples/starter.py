"""A bot for both tic-tac-toe games that plays any legal move."""

import os
import random

# The referee sets BOT_SEED, so that a game can be played again. The site does not.
random.seed(os.environ.get("BOT_SEED"))

while True:
    opponent_move = input()
    legal_moves = [input() for _ in range(int(input()))]
    print(random.choice(legal_moves))
