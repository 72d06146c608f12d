//! A map for a few keys. Each type of `BTreeMap` would add about 2 kB to the npm package's download.

/// Entries in the order of their keys. Adding one moves all that come after it.
#[derive(Debug)]
pub(crate) struct SortedMap<K, V>(Vec<(K, V)>);

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Ord + Clone, V> SortedMap<K, V> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn get_or_insert_with(&mut self, key: &K, make: impl FnOnce() -> V) -> &mut V {
        let place = self.0.binary_search_by(|entry| entry.0.cmp(key)).unwrap_or_else(|place| {
            self.0.insert(place, (key.clone(), make()));
            place
        });
        &mut self.0[place].1
    }
}

#[cfg(test)]
mod tests {
    use super::SortedMap;

    #[test]
    fn a_key_keeps_its_first_value() {
        let mut map = SortedMap::default();
        let values = [(5, 'a'), (1, 'b'), (9, 'c'), (1, 'd'), (5, 'e'), (9, 'f')]
            .map(|(key, value)| *map.get_or_insert_with(&key, || value));
        assert_eq!((values, map.len()), (['a', 'b', 'c', 'b', 'a', 'c'], 3));
    }
}
