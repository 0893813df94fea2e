//! The pieces of a gated network's gradient descent, for any game.

/// Compiles a function once for each set of vector instructions. All give the same result.
macro_rules! vectorised {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512vl+avx512bw+avx2+fma+bmi1+bmi2+popcnt",
            "x86_64+avx2+fma+bmi1+bmi2+popcnt"
        ))]
        $function
    };
}
pub(crate) use vectorised;

mod floats;
mod generator;
mod head;
mod matrix;
mod soap;
pub mod storage;

pub use floats::Floats;
pub use generator::{generate, pass_back, OUTLET_PACE};
pub use head::{count, Coefficients, Outputs, HEAD_PACE};
pub use matrix::Matrix;

/// The sources that decide a descent.
pub const CODE: &str = concat!(
    include_str!("mod.rs"),
    include_str!("floats.rs"),
    include_str!("generator.rs"),
    include_str!("matrix.rs"),
    include_str!("soap.rs"),
    include_str!("storage.rs"),
    include_str!("head.rs"),
);

const WARM_UP_STEPS: f32 = 30.0;

/// The learning rate: it rises to its peak in the first steps, and falls to nothing at the end.
pub fn rate(peak: f32, steps_taken: usize, progress: f32) -> f32 {
    peak * (1.0 - progress).min((steps_taken + 1) as f32 / WARM_UP_STEPS)
}
