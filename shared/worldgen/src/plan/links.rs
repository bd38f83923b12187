//! Which water flows to which: Kruskal's tree over the root, the lakes and the springs.

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;
use petgraph::visit::Bfs;

use super::Country;
use super::budget::{JUMP, Job, NEIGHBORS, QUEUE, SIMPLE};
use super::height_queue::HeightQueue;
use super::lakes::LakeId;
use crate::lattice::{Field, Node};

/// A node of the river network.
#[derive(Clone, Copy)]
pub enum Water {
    /// The sea and the open edges.
    Outlet,
    Lake(LakeId),
    Spring(Node),
}

impl Water {
    /// Where a river from it begins. The outlet is no one place.
    pub fn place(self, country: &Country) -> Option<Node> {
        match self {
            Self::Outlet => None,
            Self::Lake(lake) => Some(country.lakes.get(lake).middle),
            Self::Spring(node) => Some(node),
        }
    }
}

/// A river that is to be routed.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: Water,
    pub toward: Water,
}

type Tree = UnGraph<Water, ()>;

/// The tree's links, outward from the root. With neither an outlet nor lakes there are none.
pub async fn join(job: Job<'_>, country: &Country, springs: &[Node]) -> Vec<Link> {
    let Country { land, lakes, .. } = country;
    let mut tree = Tree::default();
    let root = match lakes.root {
        Some(lake) => tree.add_node(Water::Lake(lake)),
        None if land.has_outlet => tree.add_node(Water::Outlet),
        None => return Vec::new(),
    };
    for id in lakes.ids().filter(|&id| Some(id) != lakes.root) {
        let lake = lakes.get(id);
        let rivers = job.recipe.biome(lake.biome).rivers.as_ref();
        if rivers.is_some_and(|rivers| lake.circumference >= rivers.min_lake_circumference as f32) {
            tree.add_node(Water::Lake(id));
        }
        job.spend(SIMPLE).await;
    }
    job.each(springs, SIMPLE, |&spring| {
        _ = tree.add_node(Water::Spring(spring));
    })
    .await;

    if tree.node_count() > 1 {
        connect(job, country, &mut tree, root).await;
    }
    outward(job, &tree, root).await
}

/// One search spreads from all waters at once, lowest ground first. Where two spreads meet is the
/// lowest pass between their waters, so candidate links turn up in the order that Kruskal wants.
async fn connect(job: Job<'_>, country: &Country, tree: &mut Tree, root: NodeIndex) {
    let (lattice, is_sea, filled) = (job.lattice, &country.land.is_sea, &country.drainage.filled);
    let claims = job.field(2 * SIMPLE, |node| Claim {
        owner: if is_sea[node] { root } else { NodeIndex::end() },
        height: filled[node],
        is_settled: is_sea[node],
    });
    let mut claims: Field<Claim> = claims.await;
    let mut queue = HeightQueue::default();
    job.each_node(NEIGHBORS / 2, |node| {
        if is_sea[node] && lattice.around(node).iter().any(|&other| !is_sea[other]) {
            queue.push(filled[node], node);
        } else if !is_sea[node] && job.recipe.is_open_edge(node) {
            claims[node].owner = root;
            queue.push(filled[node], node);
        }
    })
    .await;
    for water in tree.node_indices() {
        if let Some(node) = tree[water].place(country) {
            claims[node].owner = water;
            queue.push(filled[node], node);
        }
        job.spend(QUEUE).await;
    }

    let mut joined = UnionFind::new(tree.node_count());
    while let Some(node) = queue.pop() {
        claims[node].is_settled = true;
        let here = claims[node].owner;
        for other in lattice.around(node) {
            let there = &mut claims[other];
            if there.owner == here {
                continue;
            }
            if there.owner == NodeIndex::end() {
                there.owner = here;
                queue.push(there.height, other);
            } else if there.is_settled && joined.union(here, there.owner) {
                tree.add_edge(here, there.owner, ());
            }
        }
        job.spend(QUEUE + 2 * JUMP + 2 * NEIGHBORS).await;
    }
}

/// What the search knows of a node.
struct Claim {
    /// The water whose spread came here first.
    owner: NodeIndex,
    height: f32,
    is_settled: bool,
}

async fn outward(job: Job<'_>, tree: &Tree, root: NodeIndex) -> Vec<Link> {
    let mut links = Vec::new();
    let mut is_linked = vec![false; tree.node_count()];
    let mut search = Bfs::new(tree, root);
    while let Some(water) = search.next(tree) {
        is_linked[water.index()] = true;
        for upstream in tree
            .neighbors(water)
            .filter(|other| !is_linked[other.index()])
        {
            links.push(Link {
                from: tree[upstream],
                toward: tree[water],
            });
            job.charge(NEIGHBORS);
        }
        job.spend(SIMPLE).await;
    }
    links
}
