//! A sum of small decision trees, as `boosting.rs` in `crates/train` fits it.

/// The bytes of one stored node.
const NODE_BYTES: usize = 12;

/// This many trees are walked side by side, so that the steps of one need not wait for those of another.
const TOGETHER: usize = 12;

/// A node of a decision tree: a comparison of one feature with a threshold, or a leaf.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Node {
    pub feature: u16,
    /// How far after this node its first child is. That child is for rows whose feature is at most
    /// the threshold, and the other child follows it. A leaf has zero.
    pub children: u16,
    pub threshold: f32,
    /// The log-odds that the tree would add if it ended here.
    pub value: f32,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Forest {
    nodes: Vec<Node>,
    roots: Vec<usize>,
    /// The most steps from a root to a leaf.
    depth: usize,
}

pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Node {
    /// The index of the child that a row goes to from this node, which has the index `at`. From a
    /// leaf it goes nowhere.
    fn child(&self, at: usize, row: &[f32]) -> usize {
        let is_above = row[usize::from(self.feature)] > self.threshold;
        at + usize::from(self.children) + usize::from(is_above & (self.children > 0))
    }
}

/// The most steps from the first of these nodes to a leaf.
fn depth(nodes: &[Node]) -> usize {
    match usize::from(nodes[0].children) {
        0 => 0,
        first => 1 + depth(&nodes[first..]).max(depth(&nodes[first + 1..])),
    }
}

impl Forest {
    /// Adds a tree, whose root comes first.
    pub fn push(&mut self, tree: &[Node]) {
        self.roots.push(self.nodes.len());
        self.nodes.extend(tree);
        self.depth = self.depth.max(depth(tree));
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut forest = Self::default();
        let mut tree = Vec::new();
        // This counts the nodes that the current tree still lacks.
        let mut awaited = 0usize;
        for &[a, b, c, d, e, f, g, h, i, j, k, l] in bytes.as_chunks::<NODE_BYTES>().0 {
            let node = Node {
                feature: u16::from_le_bytes([a, b]),
                children: u16::from_le_bytes([c, d]),
                threshold: f32::from_le_bytes([e, f, g, h]),
                value: f32::from_le_bytes([i, j, k, l]),
            };
            awaited = awaited.saturating_sub(1) + if node.children > 0 { 2 } else { 0 };
            tree.push(node);
            if awaited == 0 {
                forest.push(&tree);
                tree.clear();
            }
        }
        forest
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.nodes.len() * NODE_BYTES);
        for node in &self.nodes {
            bytes.extend([node.feature, node.children].into_iter().flat_map(u16::to_le_bytes));
            bytes.extend([node.threshold, node.value].into_iter().flat_map(f32::to_le_bytes));
        }
        bytes
    }

    pub fn log_odds(&self, row: &[f32]) -> f32 {
        let mut sum = 0.0;
        for roots in self.roots.chunks(TOGETHER) {
            let mut all_at = [0; TOGETHER];
            let all_at = &mut all_at[..roots.len()];
            all_at.copy_from_slice(roots);
            for _ in 0..self.depth {
                all_at.iter_mut().for_each(|at| *at = self.nodes[*at].child(*at, row));
            }
            all_at.iter().for_each(|&at| sum += self.nodes[at].value);
        }
        sum
    }

    pub fn probability(&self, row: &[f32]) -> f32 {
        logistic(self.log_odds(row))
    }

    /// How much each feature moved the log-odds of this row, summed over the nodes that test it.
    pub fn contributions(&self, row: &[f32]) -> Vec<f32> {
        let mut moved = vec![0.0; row.len()];
        for &root in &self.roots {
            let mut at = root;
            while let node @ Node { children: 1.., .. } = &self.nodes[at] {
                at = node.child(at, row);
                moved[usize::from(node.feature)] += self.nodes[at].value - node.value;
            }
        }
        moved
    }
}
