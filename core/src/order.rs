//! Sorting that is compiled once. Each use of a slice's own `sort` puts another copy of the algorithm in the wasm.

use std::cmp::Ordering;

/// Both sorts are stable.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(place, from)| self.swap(place, from));
    }
}

/// For each place in turn, where the item that belongs there is by then.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut from: Vec<_> = (0..length).collect();
    from.sort_by(|a, b| compare(*a, *b));
    for place in 0..length {
        while from[place] < place {
            from[place] = from[from[place]];
        }
    }
    from
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn agrees_with_the_standard_sort() {
        for length in 0..40 {
            let mut ours: Vec<_> = (0..length).map(|index| (index * 7919 % (length / 2 + 3), index)).collect();
            let mut standard = ours.clone();
            ours.order_by_key(|(key, _)| *key);
            standard.sort_by_key(|(key, _)| *key);
            assert_eq!(ours, standard);
        }
    }
}
