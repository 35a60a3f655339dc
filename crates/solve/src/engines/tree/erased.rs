//! A [`Tree`] with its type hidden.
//!
//! There are two dozen types of tree, since each comes in several widths. Only the loop that expands nodes gains from
//! knowing which it has, so all other code goes through [`AnyTree`] and [`Stack`], and is compiled once.

use std::any::Any;
use std::sync::Arc;

use multiversion::multiversion;

use super::solutions::Solutions;
use super::{Output, Trace, Tree};

/// A node of an [`AnyTree`]. Only the tree that made it can read it.
#[derive(Clone)]
pub(super) struct AnyNode(Arc<dyn Any + Send + Sync>);

impl AnyNode {
    fn new<N: Any + Send + Sync>(node: N) -> Self {
        Self(Arc::new(node))
    }

    fn get<N: Any>(&self) -> &N {
        self.0.downcast_ref().expect("a node stays with the tree that made it")
    }
}

/// The methods of [`Tree`], for the few nodes at its top.
pub(super) trait AnyTree: Sync {
    fn node_bytes(&self) -> usize;
    fn root(&self) -> AnyNode;
    fn trace(&self, node: &AnyNode) -> Trace;
    fn choose(&self, node: &AnyNode, vertex: usize) -> Option<AnyNode>;
    fn exclude(&self, node: &mut AnyNode, vertex: usize);
    /// An empty stack, which adds to these solutions.
    fn stack(&self, solutions: Solutions, counts_in_bulk: bool) -> Box<dyn Stack + '_>;
}

/// The nodes that wait in a depth-first search, and the solutions that it has found.
pub(super) trait Stack: Send {
    fn len(&self) -> usize;
    fn push(&mut self, node: &AnyNode);
    fn pop(&mut self) -> Option<AnyNode>;
    /// Replaces the top node with its children, up to `limit` times. Returns the number of times.
    fn expand(&mut self, limit: u32) -> u32;
    /// Expands the top node, if there is one, and says whether it was itself a solution.
    fn visit(&mut self) -> Option<Visit>;
    /// Empties the stack into a level of parents, for a search that goes breadth first.
    fn start_level(&mut self);
    /// Pushes the children of the parent that was at this place in the stack.
    fn expand_parent(&mut self, place: usize);
    /// The [`Tree::nanoseconds`] of that parent.
    fn parent_nanoseconds(&self, place: usize) -> f64;
    fn solutions(&mut self) -> &mut Solutions;
}

pub(super) struct Visit {
    pub trace: Trace,
    pub is_solution: bool,
}

pub(super) fn erase<T: Tree>(tree: T) -> Box<dyn AnyTree> {
    Box::new(Erased(tree))
}

struct Erased<T>(T);

impl<T: Tree> AnyTree for Erased<T> {
    fn node_bytes(&self) -> usize {
        size_of::<T::Node>()
    }

    fn root(&self) -> AnyNode {
        AnyNode::new(self.0.root())
    }

    fn trace(&self, node: &AnyNode) -> Trace {
        T::trace(node.get())
    }

    fn choose(&self, node: &AnyNode, vertex: usize) -> Option<AnyNode> {
        self.0.choose(node.get(), vertex).map(AnyNode::new)
    }

    fn exclude(&self, node: &mut AnyNode, vertex: usize) {
        let mut copy: T::Node = *node.get();
        self.0.exclude(&mut copy, vertex);
        *node = AnyNode::new(copy);
    }

    fn stack(&self, solutions: Solutions, counts_in_bulk: bool) -> Box<dyn Stack + '_> {
        let out = Output { children: Vec::new(), counts_in_bulk, solutions, scratch: Vec::new() };
        Box::new(TypedStack { tree: &self.0, out, parents: Vec::new() })
    }
}

struct TypedStack<'a, T: Tree> {
    tree: &'a T,
    out: Output<T::Node>,
    parents: Vec<T::Node>,
}

impl<T: Tree> Stack for TypedStack<'_, T> {
    fn len(&self) -> usize {
        self.out.children.len()
    }

    fn push(&mut self, node: &AnyNode) {
        self.out.children.push(*node.get());
    }

    fn pop(&mut self) -> Option<AnyNode> {
        self.out.children.pop().map(AnyNode::new)
    }

    // Inlining would copy the hot loop into each of its callers.
    #[inline(never)]
    fn expand(&mut self, limit: u32) -> u32 {
        expand_next(self.tree, &mut self.out, limit)
    }

    fn visit(&mut self) -> Option<Visit> {
        let trace = T::trace(self.out.children.last()?);
        self.expand(1);
        Some(Visit { trace, is_solution: self.out.solutions.take_any(trace.size) })
    }

    fn start_level(&mut self) {
        self.parents.clear();
        std::mem::swap(&mut self.parents, &mut self.out.children);
    }

    fn expand_parent(&mut self, place: usize) {
        self.out.children.push(self.parents[place]);
        self.expand(1);
    }

    fn parent_nanoseconds(&self, place: usize) -> f64 {
        self.tree.nanoseconds(&self.parents[place])
    }

    fn solutions(&mut self) -> &mut Solutions {
        &mut self.out.solutions
    }
}

/// A plain x86-64 build has no instruction to count bits, so this is compiled twice and chosen at run time.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand_next<T: Tree>(tree: &T, out: &mut Output<T::Node>, limit: u32) -> u32 {
    for done in 0..limit {
        let Some(node) = out.children.pop() else { return done };
        tree.expand(node, out);
    }
    limit
}
