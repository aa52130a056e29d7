//! Union-find over the numbers from 0.

use std::vec::Vec;

pub struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    pub fn singletons(count: usize) -> Self {
        Groups { parents: (0..count).collect() }
    }

    /// The lowest number in the group.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        self.parents[first.max(second)] = first.min(second);
    }
}
