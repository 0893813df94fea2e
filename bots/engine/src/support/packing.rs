//! Packs numbers into a string literal, at 15 bits a character.
//!
//! This is a binary range coder with adaptive models. A format is written once, as a
//! function generic over [`Coder`] that passes each value through the coder: the
//! encoder records the value, and the decoder replaces it.

/// Digits are U+4E00 to U+CDFF: one UTF-16 unit each, and none that rustc refuses.
const FIRST_DIGIT: u32 = 0x4e00;
const DIGIT_BITS: u32 = 15;
/// The coder's interval spans three digits, and is widened when it falls to two.
const WINDOW: u64 = 1 << (3 * DIGIT_BITS);
const NARROW: u64 = 1 << (2 * DIGIT_BITS);
/// Counts are halved at this total, so that a model follows the data.
const MEMORY: u32 = 4096;

/// How often one kind of bit has been clear and set.
#[derive(Clone, Copy, Default)]
pub struct BitModel([u32; 2]);

impl BitModel {
    /// The part of `range` that stands for a clear bit.
    fn split(&self, range: u64) -> u64 {
        let [clear, set] = self.0;
        range / (clear + set + 2) as u64 * (clear + 1) as u64
    }

    fn learn(&mut self, bit: bool) {
        self.0[bit as usize] += 2;
        if self.0[0] + self.0[1] > MEMORY {
            self.0 = self.0.map(|count| count / 2);
        }
    }
}

/// The models for one kind of integer.
#[derive(Clone, Copy, Default)]
pub struct IntegerModel {
    /// For each bit length, whether the magnitude is longer still.
    longer: [BitModel; 32],
    /// For each bit length, the bit after the leading one.
    second_bit: [BitModel; 32],
    negative: BitModel,
}

/// Either direction of the coder.
pub trait Coder {
    /// Passes one bit through. A decoder ignores `bit` and returns the stored one.
    fn bit(&mut self, model: &mut BitModel, bit: bool) -> bool;

    /// Passes one integer through, small magnitudes being the cheapest.
    /// `i32::MIN` cannot be stored.
    fn integer(&mut self, model: &mut IntegerModel, value: i32) -> i32 {
        let wanted = value.unsigned_abs();
        let mut length = 0;
        while length < 31 && self.bit(&mut model.longer[length], wanted >> length > 0) {
            length += 1;
        }
        if length == 0 {
            return 0;
        }
        let mut magnitude = 1;
        for place in (0..length - 1).rev() {
            let even = &mut BitModel::default();
            let second = &mut model.second_bit[length];
            let model = if magnitude == 1 { second } else { even };
            magnitude = magnitude * 2 + self.bit(model, (wanted >> place) & 1 == 1) as i32;
        }
        if self.bit(&mut model.negative, value < 0) {
            -magnitude
        } else {
            magnitude
        }
    }
}

/// Reads what an [`Encoder`] wrote. Past the end of the text it reads zeros.
pub struct Decoder<'a> {
    digits: std::str::Chars<'a>,
    /// The stored number's distance from the bottom of the interval.
    offset: u64,
    range: u64,
}

impl<'a> Decoder<'a> {
    /// Starts at the front of `text`.
    pub fn new(text: &'a str) -> Self {
        Self {
            digits: text.trim().chars(),
            offset: 0,
            range: 1,
        }
    }
}

impl Coder for Decoder<'_> {
    fn bit(&mut self, model: &mut BitModel, _: bool) -> bool {
        while self.range <= NARROW {
            let digit = self.digits.next().map_or(0, |c| c as u32);
            let digit = digit.saturating_sub(FIRST_DIGIT) % (1 << DIGIT_BITS);
            self.offset = (self.offset << DIGIT_BITS) + digit as u64;
            self.range <<= DIGIT_BITS;
        }
        let split = model.split(self.range);
        let bit = self.offset >= split;
        if bit {
            self.offset -= split;
            self.range -= split;
        } else {
            self.range = split;
        }
        model.learn(bit);
        bit
    }
}

/// Writes bits as text.
pub struct Encoder {
    digits: Vec<u32>,
    /// The bottom of the interval, after the digits already written.
    low: u64,
    range: u64,
}

impl Default for Encoder {
    fn default() -> Self {
        Self {
            digits: Vec::new(),
            low: 0,
            range: WINDOW,
        }
    }
}

impl Encoder {
    /// The text that decodes to everything passed in.
    pub fn finish(mut self) -> String {
        for _ in 0..3 {
            self.write_digit();
        }
        let characters = self.digits.iter().map(|digit| FIRST_DIGIT + digit);
        characters.filter_map(char::from_u32).collect()
    }

    fn write_digit(&mut self) {
        self.digits.push((self.low / NARROW) as u32);
        self.low = (self.low % NARROW) << DIGIT_BITS;
    }

    fn carry(&mut self) {
        self.low -= WINDOW;
        for digit in self.digits.iter_mut().rev() {
            *digit = (*digit + 1) % (1 << DIGIT_BITS);
            if *digit != 0 {
                break;
            }
        }
    }
}

impl Coder for Encoder {
    fn bit(&mut self, model: &mut BitModel, bit: bool) -> bool {
        while self.range <= NARROW {
            self.write_digit();
            self.range <<= DIGIT_BITS;
        }
        let split = model.split(self.range);
        if bit {
            self.low += split;
            self.range -= split;
        } else {
            self.range = split;
        }
        if self.low >= WINDOW {
            self.carry();
        }
        model.learn(bit);
        bit
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Rng;

    fn pass_through(coder: &mut impl Coder, values: &[i32]) -> Vec<i32> {
        let mut model = IntegerModel::default();
        values
            .iter()
            .map(|&v| coder.integer(&mut model, v))
            .collect()
    }

    fn pack(values: &[i32]) -> String {
        let mut encoder = Encoder::default();
        pass_through(&mut encoder, values);
        encoder.finish()
    }

    #[test]
    fn integers_of_every_size_come_back() {
        let mut rng = Rng::new(1);
        let mut values = vec![0, 1, -1, i32::MAX, -i32::MAX];
        values.extend((0..50_000).map(|_| rng.next_u64() as i32 >> (1 + rng.below(31))));
        let text = pack(&values);
        let blanks = vec![0; values.len()];
        assert_eq!(pass_through(&mut Decoder::new(&text), &blanks), values);
        assert_eq!(text.encode_utf16().count(), text.chars().count());
    }

    #[test]
    fn the_size_is_close_to_the_entropy() {
        let mut rng = Rng::new(2);
        let values: Vec<i32> = (0..150_000).map(|_| (rng.below(10) == 0) as i32).collect();
        // One in ten carries 0.469 bits.
        let characters = pack(&values).chars().count();
        assert!((4600..4800).contains(&characters), "{characters}");
    }
}
