use crate::{cards, naive};
use plyground_engine::poker::abstraction::{bucket, class, discards, BUCKETS, CHASE, CLASSES};
use plyground_engine::poker::{Card, Cards, Deal, Evaluator, Strength};
use plyground_engine::random::Rng;
use std::collections::{BTreeMap, HashMap};

fn random_hand(rng: &mut Rng) -> [Card; 5] {
    let deal = Deal::random(|bound| rng.below(bound));
    *deal.0[0].first_chunk().unwrap()
}

#[test]
fn all_hands_fall_into_the_known_categories_and_7462_ordered_strengths() {
    let mut counts = [0; 9];
    let mut examples = HashMap::new();
    Cards::DECK.for_each_choice(5, Cards::NONE, &mut |hand| {
        let strength = Evaluator::shared().rate_set(hand);
        assert_eq!(strength, Strength::of(hand));
        counts[strength.category() as usize] += 1;
        examples.insert(strength, hand);
    });
    assert_eq!(
        counts,
        [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]
    );
    assert_eq!(examples.len(), 7462);

    let ordered = BTreeMap::from_iter(examples);
    let worths = ordered.values().map(|hand| naive::worth(&hand.to_string()));
    assert!(worths.is_sorted_by(|weaker, stronger| weaker < stronger));
    assert!(ordered.keys().map(|&it| bucket(it)).is_sorted());
    assert_eq!(bucket(*ordered.keys().last().unwrap()), BUCKETS - 1);
}

#[test]
fn the_five_high_straight_and_kickers_rank_as_they_should() {
    for (better, worse) in [
        ("Ad 2c 3s 4h 5d", "Qs Qh Qd 9c 7s"),
        ("2d 3c 4s 5h 6d", "Ad 2c 3s 4h 5d"),
        ("Ts Js Qs Ks As", "Ah 2h 3h 4h 5h"),
        ("8s 8h Kd 6c 3s", "8d 8c Kh 6s 2d"),
    ] {
        assert!(
            Strength::of(cards(better)) > Strength::of(cards(worse)),
            "{better}"
        );
    }
    let [spades, hearts] = ["As Js 9s 4s 2s", "Ah Jh 9h 4h 2h"].map(cards);
    assert_eq!(Strength::of(spades), Strength::of(hearts));
}

#[test]
fn hands_are_named_as_a_dealer_calls_them() {
    for (hand, name) in [
        ("Ks Jd 9s 4s 2s", "king high"),
        ("6s 6d As 4s 2s", "a pair of sixes"),
        ("Ks Kd As 5s 5c", "two pairs, kings and fives"),
        ("Ad 2c 3s 4h 5d", "a straight, five high"),
        ("2s 2d 2c Ts Td", "a full house, twos over tens"),
        ("Ts Js Qs Ks As", "a royal flush"),
    ] {
        assert_eq!(Strength::of(cards(hand)).in_words(), name);
    }
}

#[test]
fn the_order_of_cards_and_the_names_of_suits_change_nothing() {
    let mut rng = Rng::new(1);
    let mut chase_counts = [None; CLASSES];
    for _ in 0..20_000 {
        let dealt = random_hand(&mut rng);
        let hand = Cards::from_iter(dealt);
        assert_eq!(Evaluator::shared().rate(&dealt), Strength::of(hand));
        let mut suits = [0, 1, 2, 3];
        rng.shuffle(&mut suits);
        let renamed = dealt.map(|card| Card::new(4 * card.rank() + suits[card.number() % 4]));
        assert_eq!(class(Cards::from_iter(renamed)), class(hand));
        // The trainer relies on one count for each class and plan.
        let count = discards(hand, CHASE).count();
        assert_eq!(*chase_counts[class(hand)].get_or_insert(count), count);
    }
}
