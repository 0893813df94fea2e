//! Legal moves and flips: a portable version, and one that takes four directions at once.

#[cfg(all(feature = "tools", target_arch = "aarch64"))]
mod neon;

use super::board::{Board, COLUMN_A, COLUMN_H, INNER_COLUMNS};
use crate::nnue::gates::Gates;
use crate::support::cpu::Portable;

/// The shifts that step along a row, a column and the two diagonals.
const STEPS: [u64; 4] = [1, 8, 9, 7];
/// Where a disc can be flipped along each of those lines without the step wrapping.
const FLIPPABLE: [u64; 4] = [INNER_COLUMNS, !0, INNER_COLUMNS, INNER_COLUMNS];

/// The squares seen from one square along each line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Rays {
    /// Towards higher bits.
    up: [u64; 4],
    /// Towards lower bits.
    down: [u64; 4],
}

static RAYS: [Rays; 64] = {
    let last_before_wrap = [COLUMN_H, 0, COLUMN_H, COLUMN_A];
    let mut rays = [Rays {
        up: [0; 4],
        down: [0; 4],
    }; 64];
    let mut index = 0;
    while index < 256 {
        let (square, line) = (index / 4, index % 4);
        let mut reached = 1u64 << square;
        while reached != 0 {
            reached = (reached & !last_before_wrap[line]) << STEPS[line];
            rays[square].up[line] |= reached;
        }
        // A half turn of the board reverses the bits.
        rays[63 - square].down[line] = rays[square].up[line].reverse_bits();
        index += 1;
    }
    rays
};

/// Move generation on one instruction set.
pub trait MoveGen: Gates {
    /// The squares where the side to move may play.
    fn moves(self, board: Board) -> u64;

    /// The discs that a move on an empty square turns: none if it is illegal.
    fn flips(self, board: Board, square: usize) -> u64;

    /// The board after a legal move.
    #[inline(always)]
    fn play(self, board: Board, square: usize) -> Board {
        board.after(square, self.flips(board, square))
    }
}

impl MoveGen for Portable {
    #[inline]
    fn moves(self, board: Board) -> u64 {
        let mut moves = 0;
        for line in 0..4 {
            let (step, flippable) = (STEPS[line], board.other & FLIPPABLE[line]);
            let (mut up, mut down) = (board.own, board.own);
            for _ in 0..6 {
                up |= flippable & (up << step);
                down |= flippable & (down >> step);
            }
            moves |= ((up & flippable) << step) | ((down & flippable) >> step);
        }
        moves & board.empty()
    }

    #[inline]
    fn flips(self, board: Board, square: usize) -> u64 {
        let rays = &RAYS[square];
        let mut flips = 0;
        for line in 0..4 {
            // The nearest square that is not the opponent's must be the mover's.
            let stops = rays.up[line] & !board.other;
            let anchor = stops & stops.wrapping_neg() & board.own;
            flips |= rays.up[line] & anchor.saturating_sub(1);
            let stops = rays.down[line] & !board.other;
            let anchor = (1 << (stops | 1).ilog2()) & stops & board.own;
            flips |= rays.down[line] & (anchor * 2).wrapping_neg();
        }
        flips
    }
}

#[cfg(target_arch = "x86_64")]
mod vector {
    use super::*;
    use crate::support::cpu::Avx2;
    use std::arch::x86_64::*;
    use std::mem::transmute;

    /// Four bitboards, one for each line. Only an `Avx2` makes one, and that is
    /// why every `unsafe` block below may use AVX2.
    #[derive(Clone, Copy)]
    struct Lanes(__m256i);

    impl Avx2 {
        #[inline(always)]
        fn lanes(self, boards: [u64; 4]) -> Lanes {
            Lanes(unsafe { transmute::<[u64; 4], __m256i>(boards) })
        }
    }

    macro_rules! lanewise {
        ($($method:ident $intrinsic:ident)*) => {
            impl Lanes {$(
                #[inline(always)]
                fn $method(self, right: Self) -> Self {
                    Self(unsafe { $intrinsic(self.0, right.0) })
                }
            )*}
        };
    }
    lanewise! {
        both _mm256_and_si256
        either _mm256_or_si256
        removed_from _mm256_andnot_si256
        minus _mm256_sub_epi64
        up_by _mm256_sllv_epi64
        down_by _mm256_srlv_epi64
        exceeds _mm256_cmpgt_epi64
        equals _mm256_cmpeq_epi64
    }

    impl Lanes {
        /// The union of the four bitboards.
        #[inline(always)]
        fn merged(self) -> u64 {
            unsafe {
                let high = _mm256_extracti128_si256(self.0, 1);
                let pair = _mm_or_si128(_mm256_castsi256_si128(self.0), high);
                _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
            }
        }
    }

    const DOUBLE_STEPS: [u64; 4] = [2, 16, 18, 14];
    const QUADRUPLE_STEPS: [u64; 4] = [4, 32, 36, 28];

    impl MoveGen for Avx2 {
        #[inline(always)]
        fn moves(self, board: Board) -> u64 {
            let (step, double) = (self.lanes(STEPS), self.lanes(DOUBLE_STEPS));
            let own = self.lanes([board.own; 4]);
            let flippable = self.lanes([board.other; 4]).both(self.lanes(FLIPPABLE));
            // Runs of the opponent's discs grow to lengths 1, 2, 4 and 6.
            let mut up = flippable.both(own.up_by(step));
            let mut down = flippable.both(own.down_by(step));
            up = up.either(flippable.both(up.up_by(step)));
            down = down.either(flippable.both(down.down_by(step)));
            let pairs_up = flippable.both(flippable.up_by(step));
            let pairs_down = pairs_up.down_by(step);
            for _ in 0..2 {
                up = up.either(pairs_up.both(up.up_by(double)));
                down = down.either(pairs_down.both(down.down_by(double)));
            }
            up.up_by(step).either(down.down_by(step)).merged() & board.empty()
        }

        #[inline(always)]
        fn flips(self, board: Board, square: usize) -> u64 {
            let (own, other) = (self.lanes([board.own; 4]), self.lanes([board.other; 4]));
            let rays = &RAYS[square % 64];
            let zero = self.lanes([0; 4]);

            let ray = self.lanes(rays.up);
            let stops = other.removed_from(ray);
            let anchor = stops.both(own).both(zero.minus(stops));
            let below_anchor = anchor.minus(self.lanes([1; 4])).both(ray);
            let up = anchor.equals(zero).removed_from(below_anchor);

            // No instruction finds a lane's highest bit, so the stops are smeared down
            // the ray. The nearest stop is the mover's if the mover's stops are the greater.
            let ray = self.lanes(rays.down);
            let stops = other.removed_from(ray);
            let anchored = stops.both(own).exceeds(own.removed_from(stops));
            let mut shadow = stops;
            shadow = shadow.either(shadow.down_by(self.lanes(STEPS)));
            shadow = shadow.either(shadow.down_by(self.lanes(DOUBLE_STEPS)));
            shadow = shadow.either(shadow.down_by(self.lanes(QUADRUPLE_STEPS)));
            let down = shadow.removed_from(ray.both(anchored));

            up.either(down).merged()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::bits::Bits;
    use crate::support::random::Rng;

    fn random_boards() -> impl Iterator<Item = Board> {
        let mut rng = Rng::new(7);
        (0..20_000).map(move |index| {
            let mut dense = || (0..=index % 3).fold(0, |bits, _| bits | rng.next_u64());
            let (filled, colours) = (dense(), dense());
            Board {
                own: filled & !colours,
                other: filled & colours,
            }
        })
    }

    #[test]
    fn a_move_is_legal_exactly_when_it_flips() {
        for board in random_boards() {
            let flipping = Bits(board.empty()).filter(|&s| Portable.flips(board, s) != 0);
            assert_eq!(Portable.moves(board), flipping.map(|s| 1u64 << s).sum());
        }
    }

    #[test]
    fn the_vector_path_equals_the_portable_one() {
        let Some(vector) = crate::support::cpu::simd() else {
            return;
        };
        for board in random_boards() {
            assert_eq!(vector.moves(board), Portable.moves(board), "{board:?}");
            for square in Bits(board.empty()) {
                assert_eq!(vector.flips(board, square), Portable.flips(board, square));
            }
        }
    }
}
