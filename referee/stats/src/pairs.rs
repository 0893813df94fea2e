//! A value for every two players. With 1,000 players, a map is several times slower.

/// Each player's row is as long as its latest rival needs. A default value counts as none.
#[derive(Clone, Debug, Default)]
pub struct Pairs<T>(Vec<Vec<T>>);

impl<T: Copy + Default + PartialEq> Pairs<T> {
    /// The value of two players, the lower place first.
    pub fn entry(&mut self, [a, b]: [usize; 2]) -> &mut T {
        self.0.resize(self.0.len().max(a + 1), Vec::new());
        let row = &mut self.0[a];
        row.resize(row.len().max(b - a + 1), T::default());
        &mut row[b - a]
    }

    pub fn iter(&self) -> impl Iterator<Item = ([usize; 2], T)> + '_ {
        let rows = self.0.iter().enumerate();
        let all = rows.flat_map(|(a, row)| (a..).zip(row).map(move |(b, &it)| ([a, b], it)));
        all.filter(|it| it.1 != T::default())
    }
}
