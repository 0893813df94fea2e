//! The rules written a second time, on text, sharing nothing with the engine.

/// A hand's worth: its category, then the ranks that break ties.
pub fn worth(hand: &str) -> (usize, Vec<usize>) {
    let rank = |card: &str| "23456789TJQKA".find(&card[..1]).unwrap() + 2;
    let cards: Vec<&str> = hand.split(' ').collect();
    let held = |wanted| cards.iter().filter(|card| rank(card) == wanted).count();
    let mut groups: Vec<_> = (2..=14).map(|rank| (held(rank), rank)).collect();
    groups.retain(|group| group.0 > 0);
    groups.sort_by(|a, b| b.cmp(a));
    let (sizes, mut ranks): (Vec<_>, Vec<_>) = groups.into_iter().unzip();
    if ranks == [14, 5, 4, 3, 2] {
        ranks = vec![5, 4, 3, 2, 1];
    }
    let straight = ranks.len() == 5 && ranks[0] == ranks[4] + 4;
    let flush = cards.iter().all(|card| card[1..] == cards[0][1..]);
    let category = match sizes[..] {
        _ if straight && flush => 8,
        [4, 1] => 7,
        [3, 2] => 6,
        _ if flush => 5,
        _ if straight => 4,
        [3, 1, 1] => 3,
        [2, 2, 1] => 2,
        [2, ..] => 1,
        _ => 0,
    };
    (category, ranks)
}

/// Where a list of actions leads. Player 0 is the button.
pub struct State {
    pub stakes: [i64; 2],
    pub actor: usize,
    /// `DRAW` stands for every discard. Empty when the hand is over.
    pub legal: Vec<&'static str>,
}

pub fn replay(betting: bool, actions: &[String]) -> State {
    let mut actions = actions.iter();
    let stakes = [1, if betting { 2 } else { 1 }];
    let mut state = State {
        stakes,
        actor: 0,
        legal: Vec::new(),
    };
    if betting && !bet(&mut state, &mut actions, 2, 8) {
        return state;
    }
    for actor in [1, 0] {
        if actions.next().is_none() {
            return State {
                actor,
                legal: vec!["DRAW"],
                ..state
            };
        }
    }
    if betting {
        state.actor = 1;
        let cap = state.stakes[0] + 16;
        bet(&mut state, &mut actions, 4, cap);
    }
    state
}

/// Plays a round of betting, and says whether the hand goes on past it.
fn bet(state: &mut State, actions: &mut std::slice::Iter<String>, size: i64, cap: i64) -> bool {
    let mut acted = [false; 2];
    while acted != [true; 2] || state.stakes[0] != state.stakes[1] {
        let (own, other) = (state.stakes[state.actor], state.stakes[1 - state.actor]);
        match actions.next().map(String::as_str) {
            None => {
                state.legal = if own < other {
                    vec!["FOLD", "CALL"]
                } else {
                    vec!["CHECK"]
                };
                if other < cap {
                    state.legal.push(if own == other && size == 4 {
                        "BET"
                    } else {
                        "RAISE"
                    });
                }
                return false;
            }
            Some("FOLD") => return false,
            Some("BET" | "RAISE") => state.stakes[state.actor] = other + size,
            Some(_) => state.stakes[state.actor] = other,
        }
        acted[state.actor] = true;
        state.actor = 1 - state.actor;
    }
    true
}
