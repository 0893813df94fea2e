mod vector;

use crate::shared::{self, unreachable, Area, Halve};
use std::fmt::Write;
use std::process::ExitCode;

const LIMIT: usize = 5;
const WEIGHTS: &str = include_str!("weights.txt");

#[allow(overflowing_literals)]
const WRAPPED: i8 = 0xff;

#[derive(Clone, Copy)]
enum Suit {
    Clubs,
    #[cfg(feature = "tools")]
    Joker,
    Other { rank: u8 },
}

trait Source {
    type Output;
    const START: u32;
    fn produce(&self) -> Self::Output;
}

impl Source for Suit {
    type Output = (u32,);
    const START: u32 = 3;

    fn produce(&self) -> Self::Output {
        use Suit::*;
        match *self {
            Clubs => (Self::START,),
            #[cfg(feature = "tools")]
            Joker => (0,),
            Self::Other { rank } => (rank as u32,),
        }
    }
}

struct Counter(u64, (u8, u8));

impl Counter {
    #[inline(always)]
    fn step(&mut self) -> u32 {
        self.0 += u64::from(self.1 .0 + self.1 .1);
        self.0.trailing_zeros() + self.0.trailing_zeros() + self.0.trailing_zeros()
    }

    #[inline(always)]
    fn twice(&mut self) -> u32 {
        self.step() + self.step() + self.0.trailing_zeros() + self.0.trailing_zeros()
    }

    #[inline(always)]
    fn thrice(&mut self) -> u32 {
        self.twice() + self.step() + self.0.trailing_zeros() + self.0.trailing_zeros()
    }
}

fn first(source: impl Source<Output = (u32,)>) -> u32 {
    let (only,) = source.produce();
    only
}

fn operators(a: i64, b: &i64) -> [i64; 9] {
    let apply = |f: &dyn Fn(i64) -> i64| f(a);
    [
        a & &*b,
        a / *b,
        i64::from(a < -*b),
        a - (*b - 1),
        (a - *b) - 1,
        (a + *b) << 2 | (a & 3),
        (a | 1) * (*b ^ 6),
        i64::from((a < 0) == (*b < 0) && (a + *b as i64) < 99),
        apply(&|x| { x * 3 + 1 }),
    ]
}

fn search<'a>(rows: &'a [[u32; 2]]) -> Option<&'a u32> {
    let mut found = None;
    'rows: for row in rows {
        for cell in row {
            if matches!(cell, value if *value > shared::LIMIT) {
                found = Some(cell);
                break 'rows;
            }
        }
    }
    found
}

pub fn main() -> ExitCode {
    let double = shared::double(4);
    let area = Area::with(double, shared::double(1));
    let (width, precision) = (8, 2);
    println!("{area} {} {}", area.count(), (0..LIMIT).count());
    println!("{:>width$.precision$} {{width}} {LIMIT} {named}", 1.5, named = WRAPPED);
    println!("{}", "{width} is not a format string");
    let margin = area.margin().halved();
    show!("{margin} {} {}", area.length(), crate::other::LIMIT);
    println!("{:?} {:?}", operators(17, &5), search(&[[1, 2], [0x7d0, 3000]]));
    println!("{} {}", first(Suit::Clubs), first(Suit::Other { rank: 9 }));
    let mut text = String::new();
    write!(text, "{} {}", Counter(1, (1, 2)).thrice(), vector::sum(20, 22)).unwrap();
    debug_assert!(!text.is_empty(), "DEBUG CHECK");
    println!("{text} {WEIGHTS:?} {}", cfg!(feature = "tools"));
    #[cfg(feature = "tools")]
    println!("{} {}", crate::tools::describe(), first(Suit::Joker));
    eprint!("{}", crate::deps::HOME);
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    const NOTE: &str = "TEST CODE";
}
