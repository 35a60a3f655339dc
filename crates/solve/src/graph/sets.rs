//! Disjoint sets, by union and find.

pub(crate) struct Sets {
    /// A set's least item is its root, and its own parent.
    parents: Vec<usize>,
}

impl Sets {
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len).collect() }
    }

    fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// The set of each item, numbered in order of first appearance, and how many sets there are.
    pub fn numbered(mut self) -> (Vec<usize>, usize) {
        let mut numbers = Vec::with_capacity(self.parents.len());
        let mut count = 0;
        for item in 0..self.parents.len() {
            let root = self.root(item);
            if root == item {
                numbers.push(count);
                count += 1;
            } else {
                numbers.push(numbers[root]);
            }
        }
        (numbers, count)
    }
}
