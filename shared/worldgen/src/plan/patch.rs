//! Connected patches of nodes.

use super::budget::{Job, NEIGHBORS, SIMPLE};
use crate::lattice::{Field, Node};

/// Gathers patches whose nodes share sides. No node is in two of them.
pub struct Patches {
    taken: Field<bool>,
    /// Where the search for the next patch goes on from.
    cursor: Node,
}

impl Patches {
    pub async fn new(job: Job<'_>) -> Self {
        Self {
            taken: job.uniform(false).await,
            cursor: Node(0),
        }
    }

    /// The next patch of nodes that `belong`, in the lattice's order.
    pub async fn next(
        &mut self,
        job: Job<'_>,
        belongs: impl Fn(Node) -> bool,
    ) -> Option<Vec<Node>> {
        while self.cursor.0 < job.lattice.node_count() {
            let node = self.cursor;
            self.cursor.0 += 1;
            if !self.taken[node] && belongs(node) {
                return Some(self.grow(job, node, belongs).await);
            }
            job.spend(SIMPLE / 2).await;
        }
        None
    }

    /// The patch of nodes that `belong`, outward from `first`.
    pub async fn grow(
        &mut self,
        job: Job<'_>,
        first: Node,
        belongs: impl Fn(Node) -> bool,
    ) -> Vec<Node> {
        self.taken[first] = true;
        let mut patch = vec![first];
        let mut visited = 0;
        while let Some(&node) = patch.get(visited) {
            visited += 1;
            for side in job.lattice.sides(node) {
                if !self.taken[side] && belongs(side) {
                    self.taken[side] = true;
                    patch.push(side);
                }
            }
            job.spend(NEIGHBORS / 2).await;
        }
        patch
    }
}
