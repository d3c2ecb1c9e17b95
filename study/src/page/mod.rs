//! A snapshot as one tree, with shadow roots flattened and each frame under its `<iframe>`.

mod decode;
#[cfg(any(test, feature = "fixture"))]
pub mod fixture;
mod node;
mod rewrite;
mod saved;
mod selector;
mod text;

pub use decode::DecodeError;
#[cfg(test)]
pub(crate) use fixture::pack;
pub use node::{Flags, Node, Rect};
pub use selector::split_selector;
pub use text::{collapse, shorten};

use listwright_protocol::Handle;

use crate::sorting::Sorting;

/// No node lies deeper than this, so recursion over the tree is safe.
pub const MAX_DEPTH: usize = 512;

#[derive(Default)]
pub struct Page {
    /// In document order, so a subtree is a range.
    nodes: Vec<NodeData>,
    attributes: Vec<(Text, Text)>,
    strings: String,
    /// Apart from the other strings, since every rule asks for them and a range is slow to check.
    tags: Vec<Box<str>>,
    frames: Vec<Frame>,
    /// The nodes that match each simple selector that the snapshot was asked for.
    marks: Vec<(String, Vec<u32>)>,
    cut: bool,
}

pub struct Frame {
    /// Chrome's id for it; the top frame is 0.
    pub id: i32,
    pub document: i32,
    /// Whole, not masked.
    pub url: String,
    pub title: String,
    /// The part of the frame's page that is on screen.
    pub viewport: Rect,
    /// False for fetched HTML: its boxes are empty, and its flags are inferred from a rendered page.
    pub rendered: bool,
    pub loading: bool,
}

/// A range of `Page::strings`.
#[derive(Clone, Copy, Default)]
struct Text(u32, u32);

#[derive(Default)]
struct NodeData {
    /// The place of an element's tag in `Page::tags`.
    tag: Option<u32>,
    /// That of a text node.
    content: Text,
    parent: Option<u32>,
    /// The index after the last descendant.
    end: u32,
    attributes: std::ops::Range<u32>,
    /// A bit for the length of each attribute's name. Most questions for an attribute end at these.
    name_lengths: u32,
    flags: Flags,
    depth: u16,
    frame: u32,
    id: i32,
    rect: Rect,
}

#[inline(always)]
fn length_bit(length: usize) -> u32 {
    1 << (length % 32)
}

impl Page {
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    /// The node with this [`Node::index`].
    pub fn node(&self, index: usize) -> Node<'_> {
        Node::new(self, index as u32)
    }

    /// Every node, in document order.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator + Clone {
        (0..self.nodes.len()).map(|index| self.node(index))
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + Clone {
        self.nodes().filter(|node| node.is_element())
    }

    pub fn top_frame(&self) -> &Frame {
        self.root().frame()
    }

    /// Whether part of the page was left out at one of the snapshot's limits.
    pub fn is_cut(&self) -> bool {
        self.cut
    }

    pub fn find(&self, handle: Handle) -> Option<Node<'_>> {
        self.nodes().find(|node| node.handle() == handle)
    }

    /// The matches, in document order, of a selector that the snapshot was asked for. `a >>> b` is
    /// a `b` anywhere inside an `a`, across frames and shadow roots.
    pub fn select(&self, selector: &str) -> Vec<Node<'_>> {
        let mut parts = selector.split(">>>").map(|part| self.marked(part.trim()));
        let outermost = parts.next().unwrap_or_default();
        parts.fold(outermost, |outer, mut inner| {
            inner.retain(|node| node.ancestors().any(|ancestor| outer.binary_search(&ancestor).is_ok()));
            inner
        })
    }

    fn marked(&self, part: &str) -> Vec<Node<'_>> {
        let lists = self.marks.iter().filter(|(selector, _)| selector == part);
        let mut nodes: Vec<_> = lists.flat_map(|(_, nodes)| nodes).map(|&index| Node::new(self, index)).collect();
        nodes.order_by(Ord::cmp);
        nodes
    }

    fn add_tag(&mut self, tag: Box<str>) -> u32 {
        self.tags.push(tag);
        self.tags.len() as u32 - 1
    }

    /// Of the attributes from `first` on.
    fn name_lengths(&self, first: u32) -> u32 {
        self.attributes[first as usize..].iter().fold(0, |bits, &(name, _)| bits | length_bit(self.bytes(name).len()))
    }

    /// Quicker than [`Self::text`], which checks that it cuts no character.
    #[inline(always)]
    fn bytes(&self, Text(start, end): Text) -> &[u8] {
        &self.strings.as_bytes()[start as usize..end as usize]
    }

    #[inline(always)]
    fn text(&self, Text(start, end): Text) -> &str {
        &self.strings[start as usize..end as usize]
    }
}
