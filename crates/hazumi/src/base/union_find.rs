//! Union-find (disjoint sets) with path halving, for finding islands.

#[derive(Debug, Default)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
    marks: Vec<u8>,
}

impl UnionFind {
    /// Makes room for members below `count`. Each must be [started](Self::start) before it is used.
    #[inline(never)]
    pub fn resize(&mut self, count: usize) {
        self.parents.resize(count, 0);
        self.marks.resize(count, 0);
    }

    /// Puts a member in a group of its own.
    #[inline]
    pub fn start(&mut self, member: u32, marks: u8) {
        (self.parents[member as usize], self.marks[member as usize]) = (member, marks);
    }

    /// The group's lowest member.
    #[inline]
    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    #[inline]
    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        self.marks[a.min(b) as usize] |= self.marks[a.max(b) as usize];
    }

    /// Sets bits on a member's group.
    #[inline]
    pub fn mark(&mut self, member: u32, marks: u8) {
        let root = self.root(member);
        self.marks[root as usize] |= marks;
    }

    /// The bits that are set on a member's group.
    #[inline]
    pub fn marks(&mut self, member: u32) -> u8 {
        let root = self.root(member);
        self.marks[root as usize]
    }
}
