//! From sorted words to the nodes of a minimal graph.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::ops::Range;

use ahash::AHasher;
use smallvec::SmallVec;

use super::WordList;
use super::graph::{Node, TURN, WORD_BIT};
use crate::rules::Letter;

type Children = SmallVec<[Node; 2]>;

/// The graph's nodes, children before parents and the root last.
pub(super) fn nodes_of(words: &WordList) -> Vec<Node> {
    let mut builder = Builder::default();
    let (mut arcs, mut children) = (0, Children::new());
    // One first letter at a time, so that only a fraction of the paths is ever in memory.
    for letter in words.alphabet().letters() {
        let (codes, spans) = paths_from(letter, words);
        let mut paths: Vec<&[u8]> = spans.into_iter().map(|span| &codes[span]).collect();
        if !paths.is_empty() {
            paths.sort_unstable();
            arcs |= 1 << letter.code();
            children.push(builder.node_for(&paths, 0));
        }
    }
    let root = Node { bits: arcs, link: builder.store(children) };
    builder.nodes.push(root);
    builder.nodes
}

/// What follows `letter` in each path that starts with it: the codes end to end, and where each path lies in them.
fn paths_from(letter: Letter, words: &WordList) -> (Vec<u8>, Vec<Range<usize>>) {
    let (mut codes, mut spans) = (Vec::new(), Vec::new());
    for word in words.iter() {
        for pivot in (0..word.len()).filter(|&pivot| word[pivot] == letter) {
            let start = codes.len();
            codes.extend(word[..pivot].iter().rev().map(|letter| letter.code()));
            if pivot + 1 < word.len() {
                codes.push(TURN);
                codes.extend(word[pivot + 1..].iter().map(|letter| letter.code()));
            }
            spans.push(start..codes.len());
        }
    }
    (codes, spans)
}

#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    links: HashMap<Children, u32, BuildHasherDefault<AHasher>>,
}

impl Builder {
    /// The node that sorted `paths` reach after the `depth` codes that they share.
    fn node_for(&mut self, paths: &[&[u8]], depth: usize) -> Node {
        let (mut bits, mut children) = (0, Children::new());
        for group in paths.chunk_by(|one, other| one.get(depth) == other.get(depth)) {
            if let Some(code) = group[0].get(depth) {
                bits |= 1 << code;
                children.push(self.node_for(group, depth + 1));
            } else {
                bits |= WORD_BIT;
            }
        }
        Node { bits, link: if children.is_empty() { 0 } else { self.store(children) } }
    }

    /// Where these children lie. Equal runs are stored once, which is what makes the graph minimal.
    fn store(&mut self, children: Children) -> u32 {
        *self.links.entry(children).or_insert_with_key(|children| {
            let link = self.nodes.len() as u32;
            self.nodes.extend_from_slice(children);
            link
        })
    }
}
