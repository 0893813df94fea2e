//! Which players the results compare, directly or by way of others.

use super::fit::Total;

/// For every two players, whether a chain of points taken leads from the first to the second.
pub(crate) struct Chains {
    leads: Vec<Vec<bool>>,
    rivals: Vec<Vec<usize>>,
}

impl Chains {
    pub fn new(count: usize, totals: &[Total]) -> Chains {
        let mut leads = vec![vec![false; count]; count];
        let mut rivals = vec![Vec::new(); count];
        for total in totals {
            let [a, b] = total.players;
            leads[a][b] |= total.points > 0.0;
            leads[b][a] |= total.points < total.games;
            rivals[a].push(b);
            rivals[b].push(a);
        }
        for via in 0..count {
            let onward = leads[via].clone();
            for row in leads.iter_mut().filter(|row| row[via]) {
                row.iter_mut().zip(&onward).for_each(|(own, on)| *own |= on);
            }
        }
        Chains { leads, rivals }
    }

    /// The most of these players of whom each has taken points off every other, at least by way of
    /// others. The results bound the differences between those. It is empty if there are no two.
    pub fn largest_circle(&self, players: &[usize]) -> Vec<usize> {
        let circle = |&a: &usize| -> Vec<usize> {
            let is_level = |&b: &usize| self.leads[a][b] && self.leads[b][a];
            players.iter().copied().filter(is_level).collect()
        };
        let circles = players.iter().map(circle);
        circles.max_by_key(Vec::len).unwrap_or_default()
    }

    /// The groups that can each be ranked, that of the last player first. They leave out anyone
    /// who has not played.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut is_placed: Vec<bool> = self.rivals.iter().map(Vec::is_empty).collect();
        let mut groups = Vec::new();
        while let Some(first) = is_placed.iter().rposition(|placed| !placed) {
            let (mut group, mut waiting) = (Vec::new(), vec![first]);
            while let Some(player) = waiting.pop() {
                if !is_placed[player] && group.iter().all(|&it| self.may_rank(player, it)) {
                    is_placed[player] = true;
                    group.push(player);
                    waiting.extend(&self.rivals[player]);
                }
            }
            group.sort_unstable();
            groups.push(group);
        }
        groups
    }

    /// Two circles that both always beat a third player are no more compared than two that never
    /// met. A player who is in no circle is let in, since a wide interval says what is known.
    fn may_rank(&self, a: usize, b: usize) -> bool {
        let leads = &self.leads;
        leads[a][b] || leads[b][a] || !leads[a][a] || !leads[b][b]
    }
}
