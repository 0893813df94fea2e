//! Trains a network of one hidden layer by self-play, for any game that is won, drawn or lost.

mod fit;
pub mod generations;
pub mod labels;

use anyhow::Result;
use plyground_engine::random::Rng;

/// A model's weights, as the engine holds them.
pub type Rows<const WIDTH: usize> = Vec<[i16; WIDTH]>;

/// One step of a schedule: its games, the nodes for a move, how many generations' games are
/// fitted, counting its own, and the passes over them.
pub type Generation = (usize, u64, usize, usize);

/// What the trainer must know of a game. Its network has a hidden layer of `WIDTH` for each
/// of `VIEWS` ways to look at a position.
pub trait Subject<const WIDTH: usize, const VIEWS: usize> {
    /// What is kept of a labelled position.
    type Sample;

    /// The folder of the game's engine.
    const NAME: &'static str;
    const SCHEDULE: &'static [Generation];
    /// The head rows come last, from this one on.
    const FIRST_HEAD: usize;
    /// The samples in a step of the fit.
    const BATCH: usize;
    /// The pull towards zero in each pass over the samples.
    const RIDGE: f32;

    /// The fit's greatest learning rate in a generation, counted from 0.
    fn peak_rate(generation: usize) -> f32;

    /// A model that knows nothing, but whose hidden units differ and are half awake.
    fn untrained(rng: &mut Rng) -> Rows<WIDTH>;

    fn pack(rows: Rows<WIDTH>) -> String;

    fn unpack(text: &str) -> Rows<WIDTH>;

    /// Plays the games that a checkpoint lacks, and returns them all.
    fn self_play(rows: Rows<WIDTH>, games: &generations::Games) -> Result<Vec<Vec<u8>>>;

    /// A game's positions, each with its share of the points for the side to move.
    fn samples(record: &[u8]) -> Result<Vec<(Self::Sample, f32)>>;

    /// Appends to each view its head row, and then the rows of its features. A network that
    /// is not symmetric by design is shown the position in the given one of eight symmetries.
    fn describe(sample: &Self::Sample, symmetry: usize, views: &mut [Vec<u16>; VIEWS]);
}

/// Asserts that a short fit on a few games lowers the error on them.
#[cfg(test)]
pub fn assert_learns<const WIDTH: usize, const VIEWS: usize, S: Subject<WIDTH, VIEWS>>() {
    let path = std::env::temp_dir().join(format!("plyground-{}-{}", S::NAME, std::process::id()));
    let games = generations::Games {
        path,
        count: 8,
        nodes: 200,
        seed: 1,
    };
    let mut rng = Rng::new(1);
    let rows = S::untrained(&mut rng);
    let records = S::self_play(rows.clone(), &games).unwrap();
    std::fs::remove_file(&games.path).unwrap();
    let samples = records
        .iter()
        .flat_map(|record| S::samples(record).unwrap());
    let mut samples: Vec<_> = samples.collect();
    let fitted =
        fit::Fit::<WIDTH, VIEWS, S>::new(&rows).run(&mut samples, 20, S::peak_rate(0), &mut rng);
    let error = |rows| fit::Fit::<WIDTH, VIEWS, S>::new(rows).error(&samples);
    assert!(error(&fitted) < 0.9 * error(&rows));
}
