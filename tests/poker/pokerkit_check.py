"""Replays what two bots read in PokerKit: who acts, what is legal and who is paid.

Usage: pokerkit_check.py HANDS INPUT_OF_SEAT_0 INPUT_OF_SEAT_1
"""

import itertools
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pokerkit import (
    Automation,
    Deck,
    FixedLimitPokerMixin,
    Mode,
    Opening,
    Poker,
    StandardHighHand,
    State,
    Street,
)

STACK = 1000
# PokerKit numbers the blind 0 and the button 1.
ROLES = ("BLIND", "BUTTON")


class FiveCardDraw(FixedLimitPokerMixin, Poker):
    deck = Deck.STANDARD
    hand_types = (StandardHighHand,)


GAME = FiveCardDraw(
    (
        Automation.ANTE_POSTING,
        Automation.BET_COLLECTION,
        Automation.BLIND_OR_STRADDLE_POSTING,
        Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
        Automation.HAND_KILLING,
        Automation.CHIPS_PUSHING,
        Automation.CHIPS_PULLING,
    ),
    (
        # PokerKit's cap does not count the blind as a bet.
        Street(False, (False,) * 5, 0, False, Opening.POSITION, 2, 3),
        Street(False, (), 0, True, Opening.POSITION, 4, 4),
    ),
    True,
    0,
    (1, 2),
    0,
    mode=Mode.TOURNAMENT,
)


@dataclass
class Turn:
    player: int
    cards: list[str]
    legal: list[str]


@dataclass
class Hand:
    """What the referee said of one hand. Turns are keyed by the actions before them."""

    turns: dict[tuple[str, ...], Turn] = field(default_factory=dict)
    actions: list[str] = field(default_factory=list)
    won: dict[int, int] = field(default_factory=dict)
    shown: dict[int, str] = field(default_factory=dict)

    def cards(self, player: int, when: int) -> list[str]:
        """The player's cards at its first turn (0) or its last (-1)."""
        own = [turn for _, turn in sorted(self.turns.items()) if turn.player == player]
        return own[when].cards if own else ["??"] * 5


def counted_lines(lines: Iterator[str]) -> list[str]:
    return list(itertools.islice(lines, int(next(lines))))


def read_input(path: Path, hands: dict[int, Hand]) -> None:
    lines = iter(path.read_text().splitlines())
    seat = int(next(lines))
    next(lines)
    for heading in lines:
        number, role, _ = heading.split()
        expect(role, ROLES[(int(number) + seat) % 2], "the role")
        cards = next(lines).split()
        before = tuple(next(lines).replace("-", "").split())
        for line in counted_lines(lines):
            finished, won, shown, *actions = line.split()
            hand, player = hands[int(finished)], (int(finished) + seat) % 2
            expect(actions, hand.actions or actions, "the other seat's actions")
            hand.actions, hand.won[player] = actions, int(won)
            hand.shown[1 - player] = shown
        turn = Turn(ROLES.index(role), cards, counted_lines(lines))
        hands[int(number)].turns[before] = turn


def expect(said: object, expected: object, subject: str) -> None:
    if said != expected:
        raise ValueError(f"{subject}: the referee said {said}, not {expected}")


def held(state: State, player: int) -> list[str]:
    return [repr(card) for card in state.hole_cards[player]]


def legal_replies(state: State, player: int) -> set[str]:
    if state.can_stand_pat_or_discard():
        cards = held(state, player)
        choices = (itertools.combinations(cards, count) for count in range(1, 6))
        discards = itertools.chain.from_iterable(choices)
        return {"STAND"} | {"DISCARD " + " ".join(choice) for choice in discards}
    allowed = {
        "FOLD": state.can_fold(),
        "CALL" if state.checking_or_calling_amount else "CHECK": (
            state.can_check_or_call()
        ),
        "RAISE" if any(state.bets) else "BET": state.can_complete_bet_or_raise_to(),
    }
    return {reply for reply, legal in allowed.items() if legal}


def draw(state: State, hand: Hand, player: int, action: str) -> None:
    thrown = set(hand.cards(player, 0)) - set(hand.cards(player, -1))
    expect(action, f"DRAW{len(thrown)}", "the draw")
    state.stand_pat_or_discard("".join(thrown))
    while (dealee := state.hole_dealee_index) is not None and state.can_deal_hole():
        drawn = set(hand.cards(dealee, -1)) - set(hand.cards(dealee, 0))
        state.deal_hole("".join(drawn))


def check_hand(hand: Hand) -> None:
    state = GAME(STACK, 2)
    for player in (0, 1):
        state.deal_hole("".join(hand.cards(player, 0)), player)
    expect(len(hand.turns), len(hand.actions), "the number of turns")
    for done, action in enumerate(hand.actions):
        turn = hand.turns[tuple(hand.actions[:done])]
        expect(turn.player, state.turn_index, "who acts")
        expect(set(turn.cards), set(held(state, turn.player)), "the cards")
        legal = legal_replies(state, turn.player)
        expect(sorted(turn.legal), sorted(legal), "what is legal")
        if action == "FOLD":
            state.fold()
        elif action in ("CHECK", "CALL"):
            state.check_or_call()
        elif action in ("BET", "RAISE"):
            state.complete_bet_or_raise_to()
        else:
            draw(state, hand, turn.player, action)
    expect(False, state.status, "whether the hand goes on")
    expect(hand.won, dict(enumerate(state.payoffs)), "who is paid")
    for player, shown in hand.shown.items():
        final = "".join(hand.cards(player, -1))
        expect(shown, "-" if "FOLD" in hand.actions else final, "the cards shown")


def main() -> None:
    count, *paths = sys.argv[1:]
    hands: dict[int, Hand] = defaultdict(Hand)
    for path in paths:
        read_input(Path(path), hands)
    for number in range(1, int(count) + 1):
        try:
            check_hand(hands[number])
        except ValueError as error:
            sys.exit(f"hand {number}: {error}\n{hands[number]}")
    print(f"{count} hands agree with PokerKit")


if __name__ == "__main__":
    main()
