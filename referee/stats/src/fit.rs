//! The Bradley-Terry fit: the likeliest strengths, in log odds, and how sure they are.

pub(crate) type Matrix = Vec<Vec<f64>>;

const MOST_STEPS: usize = 200;
/// Newton's method overshoots on lopsided results unless its steps are capped.
const LONGEST_STEP: f64 = 1.0;
const SETTLED: f64 = 1e-8;
/// A step is solved for until the square of its residual has shrunk by this factor.
const SOLVED: f64 = 1e-12;

/// All the results between two players, from the first one's side.
pub(crate) struct Total {
    pub players: [usize; 2],
    pub games: f64,
    pub points: f64,
}

pub(crate) struct Fit {
    pub strengths: Vec<f64>,
    /// What is known of each strength by itself: the diagonal of the information matrix.
    pub information: Vec<f64>,
    /// What is known of the difference between every two players who have met.
    links: Vec<([usize; 2], f64)>,
}

/// The first player's share of the points, by these strengths.
pub(crate) fn expected(strengths: &[f64], [a, b]: [usize; 2]) -> f64 {
    1.0 / (1.0 + (strengths[b] - strengths[a]).exp())
}

impl Fit {
    /// `prior` is one over the variance of a strength before any game. If it is 0, a chain of
    /// points taken has to lead from every player to every other.
    pub fn new(count: usize, totals: &[Total], prior: f64) -> Fit {
        let mut fit = Fit {
            strengths: vec![0.0; count],
            information: Vec::new(),
            links: Vec::new(),
        };
        for _ in 0..MOST_STEPS {
            let slope = fit.linearise(totals, prior);
            let step = fit.solve(slope);
            let length = step.iter().fold(0.0, |longest, s| s.abs().max(longest));
            add_scaled(&mut fit.strengths, (LONGEST_STEP / length).min(1.0), &step);
            if length < SETTLED {
                break;
            }
        }
        fit
    }

    /// Sets the information for the present strengths, and gives the log likelihood's slope.
    fn linearise(&mut self, totals: &[Total], prior: f64) -> Vec<f64> {
        let mut slope: Vec<f64> = self.strengths.iter().map(|s| -prior * s).collect();
        self.information = vec![prior; slope.len()];
        self.links.clear();
        for total in totals {
            let share = expected(&self.strengths, total.players);
            let information = total.games * share * (1.0 - share);
            self.links.push((total.players, information));
            for (player, sign) in total.players.into_iter().zip([1.0, -1.0]) {
                slope[player] += sign * (total.points - total.games * share);
                self.information[player] += information;
            }
        }
        slope
    }

    /// Games tell only differences. This, added to every cell of the information matrix, holds
    /// the mean at 0 and changes no difference.
    fn anchor(&self) -> f64 {
        1.0 / self.strengths.len() as f64
    }

    /// Divides by the information matrix, by conjugate gradients: in a large league, most of its
    /// cells are empty.
    fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let scaled = |residual: &[f64]| -> Vec<f64> {
            let each = residual.iter().zip(&self.information);
            each.map(|(r, own)| r / (own + self.anchor())).collect()
        };
        let (mut step, mut direction) = (vec![0.0; residual.len()], scaled(&residual));
        let mut left = dot(&residual, &direction);
        let enough = SOLVED * left;
        for _ in 0..2 * step.len() {
            if left <= enough {
                break;
            }
            let change = self.times_information(&direction);
            let length = left / dot(&direction, &change);
            add_scaled(&mut step, length, &direction);
            add_scaled(&mut residual, -length, &change);
            let mut next = scaled(&residual);
            let before = std::mem::replace(&mut left, dot(&residual, &next));
            add_scaled(&mut next, left / before, &direction);
            direction = next;
        }
        step
    }

    fn times_information(&self, values: &[f64]) -> Vec<f64> {
        let common = self.anchor() * values.iter().sum::<f64>();
        let each = values.iter().zip(&self.information);
        let mut product: Vec<f64> = each.map(|(value, own)| value * own + common).collect();
        for &([a, b], information) in &self.links {
            product[a] -= information * values[b];
            product[b] -= information * values[a];
        }
        product
    }

    /// The inverse of the information matrix, but for a constant in every cell.
    pub fn covariance(&self) -> Matrix {
        let count = self.strengths.len();
        let mut lower: Matrix = (1..=count).map(|n| vec![self.anchor(); n]).collect();
        (0..count).for_each(|player| lower[player][player] += self.information[player]);
        for &([a, b], information) in &self.links {
            lower[a.max(b)][a.min(b)] -= information;
        }
        let row = |lower: &Matrix, k: usize, factor: f64| -> Vec<f64> {
            let cells = (0..count).map(|i| factor * lower[i.max(k)][i.min(k)]);
            cells.collect()
        };
        // The sweep operator: Gauss-Jordan on half of a symmetric matrix, which negates the result.
        for k in 0..count {
            let swept = row(&lower, k, 1.0);
            for i in 0..count {
                add_scaled(&mut lower[i], -swept[i] / swept[k], &swept);
            }
            (0..count).for_each(|i| lower[i.max(k)][i.min(k)] = swept[i] / swept[k]);
            lower[k][k] = -1.0 / swept[k];
        }
        (0..count).map(|k| row(&lower, k, -1.0)).collect()
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

pub(crate) fn add_scaled(sums: &mut [f64], factor: f64, values: &[f64]) {
    let each = sums.iter_mut().zip(values);
    each.for_each(|(sum, value)| *sum += factor * value);
}
