//! Sorting that is small in WebAssembly, where each use of the standard sorts adds about 6 kB.
//!
//! Items with equal keys must be alike, so that every algorithm gives the same order.

const SMALL_CODE: bool = cfg!(target_family = "wasm");

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if SMALL_CODE { shell(items, key) } else { items.sort_unstable_by_key(key) }
}

pub(crate) fn ascending<T: Ord + Copy>(items: &mut [T]) {
    by_key(items, |item| *item);
}

/// Puts the `count` lowest first, in no particular order.
pub(crate) fn lowest_first<T, K: Ord>(items: &mut [T], count: usize, key: impl Fn(&T) -> K) {
    if SMALL_CODE {
        shell(items, key);
    } else {
        items.select_nth_unstable_by_key(count, key);
    }
}

/// Keeps items with equal keys in their order.
pub(crate) fn stable_by_key<T: Copy, K: Ord + Copy>(items: &mut [T], key: impl Fn(&T) -> K) {
    if !SMALL_CODE {
        return items.sort_by_key(key);
    }
    let before = items.to_vec();
    let mut order: Vec<_> = before.iter().enumerate().map(|(index, item)| (key(item), index)).collect();
    ascending(&mut order);
    items.iter_mut().zip(order).for_each(|(item, (_, index))| *item = before[index]);
}

/// Turns a counting sort's counts into running totals.
#[inline]
pub(crate) fn accumulate(counts: &mut [u32]) {
    let mut sum = 0;
    for count in counts {
        sum += *count;
        *count = sum;
    }
}

/// An integer that orders as [`f64::total_cmp`] does.
pub(crate) fn rank(number: f64) -> i64 {
    let bits = number.to_bits() as i64;
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

/// Shell's sort, with odd gaps that shrink by about 2.3.
#[inline(never)]
fn shell<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut gap = items.len();
    while gap > 1 {
        gap = (gap / 7 * 3) | 1;
        for next in gap..items.len() {
            let (mut place, moving) = (next, key(&items[next]));
            while place >= gap && key(&items[place - gap]) > moving {
                items.swap(place - gap, place);
                place -= gap;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #[test]
        fn shell_agrees_with_the_standard_sort(mut numbers: Vec<f64>) {
            let mut expected = numbers.clone();
            expected.sort_by(f64::total_cmp);
            super::shell(&mut numbers, |number| super::rank(*number));
            assert!(numbers.iter().zip(expected).all(|(a, b)| a.to_bits() == b.to_bits()));
        }
    }
}
