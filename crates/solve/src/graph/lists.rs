//! Many short lists in one allocation.

#[derive(Clone)]
pub(crate) struct Lists<T> {
    items: Vec<T>,
    ends: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: vec![0] }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> usize {
        self.ends.len() - 1
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.ends.push(self.items.len());
    }

    /// All the lists, end to end.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.ends.windows(2).map(|ends| &self.items[ends[0]..ends[1]])
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts items into `lists` lists. Each comes with the number of its list.
    pub fn gather(lists: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // A counting sort. The counts sit two places up, so that `ends[list + 1]` runs from a list's start to its end.
        let mut ends = vec![0; lists + 2];
        for (list, _) in pairs.clone() {
            ends[list + 2] += 1;
        }
        for i in 1..ends.len() {
            ends[i] += ends[i - 1];
        }
        let mut items = vec![T::default(); ends.pop().unwrap_or(0)];
        for (list, item) in pairs {
            items[ends[list + 1]] = item;
            ends[list + 1] += 1;
        }
        Self { items, ends }
    }
}

impl<T> std::ops::Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.ends[list]..self.ends[list + 1]]
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(all: I) -> Self {
        let mut lists = Self::default();
        for list in all {
            lists.push(list);
        }
        lists
    }
}
