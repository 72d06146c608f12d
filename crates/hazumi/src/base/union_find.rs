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

    #[inline(always)]
    pub fn join(&mut self, a: u32, b: u32) {
        if self.parents[a as usize] != self.parents[b as usize] {
            self.join_roots(a, b);
        }
    }

    #[inline(never)]
    fn join_roots(&mut self, a: u32, b: u32) {
        let roots = [self.root(a), self.root(b)];
        let (low, high) = (roots[0].min(roots[1]), roots[0].max(roots[1]));
        for member in [high, a, b] {
            self.parents[member as usize] = low;
        }
        self.marks[low as usize] |= self.marks[high as usize];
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
        self.root_marks(root)
    }

    #[inline]
    pub fn root_marks(&self, root: u32) -> u8 {
        self.marks[root as usize]
    }
}
