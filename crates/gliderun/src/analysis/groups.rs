//! Numbered things that are joined into groups.

use std::vec::Vec;

pub struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    pub fn singletons(count: usize) -> Self {
        Groups { parents: (0..count).collect() }
    }

    /// The lowest number in the group.
    pub fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.leader(first), self.leader(second));
        self.parents[first.max(second)] = first.min(second);
    }
}
