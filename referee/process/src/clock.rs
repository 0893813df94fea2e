//! The clock of one turn.

use std::time::{Duration, Instant};

/// A waiting referee reads the clock far more often than this, unless it is suspended.
const SUSPENDED: Duration = Duration::from_millis(600);

/// Leaves out time in which the referee was suspended: nobody saw when the reply came.
pub(super) struct TurnClock {
    charged: Duration,
    last_read: Instant,
}

impl TurnClock {
    pub fn start() -> TurnClock {
        TurnClock {
            charged: Duration::ZERO,
            last_read: Instant::now(),
        }
    }

    pub fn elapsed(&mut self) -> Duration {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_read, now);
        if gap < SUSPENDED {
            self.charged += gap;
        }
        self.charged
    }
}
