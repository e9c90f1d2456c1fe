//! The time axis that a model's histograms share.

use chrono::NaiveDateTime;
use dabble_base::time::{Grain, Window};

const MAX_BINS: usize = 100;
/// The widths that a bin may have, narrowest first. The widest can cover the years 1 to 9999.
const WIDTHS: [(Grain, i64); 9] = [
    (Grain::Hour, 1),
    (Grain::Hour, 6),
    (Grain::Day, 1),
    (Grain::Day, 7),
    (Grain::Month, 1),
    (Grain::Month, 3),
    (Grain::Year, 1),
    (Grain::Year, 10),
    (Grain::Year, 101),
];
/// The axis is at most this many times as long as the window, so that the window is wide enough to drag.
const ZOOM: i32 = 10;

pub struct Axis {
    pub grain: Grain,
    /// Where the bins start and end, so there is one more edge than there are bins.
    pub edges: Vec<NaiveDateTime>,
}

impl Axis {
    pub fn over(range: Window) -> Option<Self> {
        WIDTHS.into_iter().find_map(|(grain, width)| {
            let is_part_of_day = grain == Grain::Hour && width > 1;
            let mut edges = vec![if is_part_of_day { Grain::Day } else { grain }.floor(range.start)];
            while edges.len() <= MAX_BINS {
                let next = grain.shift(*edges.last()?, width)?;
                edges.push(next);
                if next >= range.end {
                    return Some(Self { grain, edges });
                }
            }
            None
        })
    }

    /// An axis that covers the data and the window. If the window has data but would be too narrow to see, the axis
    /// covers only the time near the window.
    pub fn around(window: Window, data: Window) -> Option<Self> {
        let all = data.union(window).union(Window { start: window.end, end: window.start });
        let length = window.end - window.start;
        let overlap = window.intersect(data);
        if overlap.start >= overlap.end || length * ZOOM >= all.end - all.start {
            return Self::over(all);
        }
        let end = all.end.min(window.end + length * (ZOOM / 2)).max(all.start + length * ZOOM);
        Self::over(Window { start: end - length * ZOOM, end })
    }

    pub fn range(&self) -> Window {
        Window { start: self.edges[0], end: self.edges[self.edges.len() - 1] }
    }

    /// Adds up counts by the start of their hour, day, month or year.
    pub fn bins(&self, counts: impl IntoIterator<Item = (NaiveDateTime, u64)>) -> Vec<u64> {
        let mut bins = vec![0; self.edges.len() - 1];
        for (time, count) in counts {
            if let Some(bin) = bins.get_mut(self.edges.partition_point(|edge| *edge <= time).wrapping_sub(1)) {
                *bin += count;
            }
        }
        bins
    }
}
