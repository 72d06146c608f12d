//! The standard library's sorts, compiled once each. Every further type or closure given to `sort` would add about
//! 2 kB to the npm package's download. Plain `u32` slices can use `sort_unstable` as it is.

use std::cmp::Ordering;

/// By the first of each pair, and then the second.
#[inline(never)]
pub(crate) fn pairs(pairs: &mut [[u32; 2]]) {
    pairs.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
}

/// Keeps equal items in their order, and is quick if they are in a few sorted runs.
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() < 2 {
        return;
    }
    let mut sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Follows each cycle of the permutation.
    for start in 0..items.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

/// The indices below `count`, sorted. Equal ones stay in rising order.
#[inline(never)]
pub(crate) fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn sorts_as_the_standard_library_does(items in vec([0..9u32, 0..1000], 0..80)) {
            let (mut ours, mut theirs) = (items.clone(), items);
            super::by(&mut ours, |a, b| a[0].cmp(&b[0]));
            theirs.sort_by_key(|item| item[0]);
            prop_assert_eq!(&ours, &theirs);
            super::pairs(&mut ours);
            theirs.sort_unstable();
            prop_assert_eq!(ours, theirs);
        }
    }
}
