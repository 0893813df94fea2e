//! Plyground's referee: matches, statistics, journals and play.
