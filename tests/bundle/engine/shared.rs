use crate::unused::helper;
use std::fmt::{self, Display};

pub const LIMIT: u32 = 1_000;

/// Twice the value.
pub fn double(value: u32) -> u32 {
    // A comment for readers.
    value * 2
}

pub fn unreachable() -> String {
    format!("UNUSED FUNCTION {}", helper())
}

/// Its methods are called, but only an import names it.
pub trait Halve {
    fn halved(self) -> Self;

    fn never_called(&self) -> &'static str {
        "UNUSED METHOD"
    }
}

impl Halve for u32 {
    fn halved(self) -> Self {
        self / 2
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "tools", derive(Debug))]
pub struct Area {
    pub width: u32,
    /// Ranges have a field of this name.
    pub end: u32,
    #[cfg(feature = "tools")]
    pub calls: Option<Result<u8, u8>>,
    pub double: u32,
}

impl Area {
    /// Iterators have a method of this name.
    pub fn count(&self) -> u32 {
        self.width * self.end
    }

    pub fn with(width: u32, double: u32) -> Self {
        Self {
            width,
            #[cfg(feature = "tools")]
            calls: None,
            end: (width..9).end + self::double(double),
            double,
        }
    }
}

impl Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { width, mut double, .. } = *self;
        double += 1;
        write!(f, "{width}x{double}")
    }
}

getters!(Area: length 1, margin 2,);
