use listwright_protocol::Handle;

use super::{Frame, NodeData, Page, length_bit};

bitflags::bitflags! {
    /// How a node is drawn; `extension/page/appearance.js` sets the bits.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// Not drawn. A descendant may still be, unless `UNDISPLAYED` is set too.
        const HIDDEN = 1;
        /// Starts a line or a box of its own.
        const BLOCK = 1 << 1;
        const UNDISPLAYED = 1 << 2;
        /// Has more content than it shows, and scrolls down.
        const SCROLLS = 1 << 3;
        /// Fixed or sticky.
        const FIXED = 1 << 4;
        const POINTER = 1 << 5;
        const STRUCK = 1 << 6;
        const BOLD = 1 << 7;
        const RTL = 1 << 8;
        const TRANSPARENT = 1 << 9;
        const SHADOW_HOST = 1 << 10;
        const DISABLED = 1 << 11;
        const CHECKED = 1 << 12;
        const FOCUSED = 1 << 13;
        /// Set above the line, as cents and footnote marks are.
        const RAISED = 1 << 14;
        /// A link, button or list item that a style has made deaf to the pointer.
        const UNPRESSABLE = 1 << 15;
        const TEXT = 1 << 19;
    }
}

/// A box in the page coordinates of its own frame.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn area(self) -> i64 {
        i64::from(self.width) * i64::from(self.height)
    }
}

/// An element or a text node. Nodes order as they stand in the document.
#[derive(Clone, Copy)]
pub struct Node<'p> {
    page: &'p Page,
    index: u32,
}

// The wasm is built for size, which would leave even these, on which every rule rests, as calls.
impl<'p> Node<'p> {
    #[inline(always)]
    pub(super) fn new(page: &'p Page, index: u32) -> Self {
        Self { page, index }
    }

    #[inline(always)]
    fn data(self) -> &'p NodeData {
        &self.page.nodes.as_slice()[self.index as usize]
    }

    pub fn page(self) -> &'p Page {
        self.page
    }

    /// The node's place in document order, for tables kept beside the page.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The index after the last descendant.
    #[inline(always)]
    pub fn end(self) -> usize {
        self.data().end as usize
    }

    pub fn depth(self) -> usize {
        self.data().depth.into()
    }

    #[inline(always)]
    pub fn is_element(self) -> bool {
        !self.has(Flags::TEXT)
    }

    /// In lower case; empty for a text node.
    pub fn tag(self) -> &'p str {
        match self.data().tag {
            Some(at) => &self.page.tags.as_slice()[at as usize],
            None => "",
        }
    }

    /// The content of a text node, as it stands in the page.
    pub fn content(self) -> Option<&'p str> {
        (!self.is_element()).then(|| self.page.text(self.data().content))
    }

    pub fn attributes(self) -> impl Iterator<Item = (&'p str, &'p str)> {
        let range = &self.data().attributes;
        let pairs = &self.page.attributes[range.start as usize..range.end as usize];
        pairs.iter().map(move |&(name, value)| (self.page.text(name), self.page.text(value)))
    }

    pub fn attribute(self, name: &str) -> Option<&'p str> {
        let NodeData { attributes: range, name_lengths, .. } = self.data();
        if name_lengths & length_bit(name.len()) == 0 {
            return None;
        }
        for &(own, value) in &self.page.attributes.as_slice()[range.start as usize..range.end as usize] {
            if (own.1 - own.0) as usize == name.len() && self.page.bytes(own) == name.as_bytes() {
                return Some(self.page.text(value));
            }
        }
        None
    }

    pub fn classes(self) -> impl Iterator<Item = &'p str> {
        self.attribute("class").unwrap_or_default().split_ascii_whitespace()
    }

    /// Whether any of `flags` is set. A text node is `HIDDEN` when its parent is.
    #[inline(always)]
    pub fn has(self, flags: Flags) -> bool {
        self.data().flags.intersects(flags)
    }

    #[inline(always)]
    pub fn is_visible(self) -> bool {
        !self.has(Flags::HIDDEN)
    }

    /// Empty for a text node.
    pub fn rect(self) -> Rect {
        self.data().rect
    }

    pub fn frame(self) -> &'p Frame {
        &self.page.frames[self.data().frame as usize]
    }

    /// That of a text node tells it from the others, but names nothing in the page.
    pub fn handle(self) -> Handle {
        let id = if self.is_element() { self.data().id } else { -(self.index as i32) };
        Handle { frame: self.frame().id, document: self.frame().document, id }
    }

    #[inline(always)]
    pub fn parent(self) -> Option<Self> {
        self.data().parent.map(|index| Self::new(self.page, index))
    }

    /// Nearest first, without the node itself.
    pub fn ancestors(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let (mut index, end) = (self.index + 1, self.data().end);
        std::iter::from_fn(move || {
            if index >= end {
                return None;
            }
            let child = Self::new(self.page, index);
            index = child.data().end;
            Some(child)
        })
    }

    pub fn child_elements(self) -> impl Iterator<Item = Self> + Clone {
        let mut children = self.children();
        std::iter::from_fn(move || children.find(|child| child.is_element()))
    }

    /// The node and all below it, in document order.
    pub fn subtree(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (self.index()..self.end()).map(move |index| self.page.node(index))
    }

    /// Whether `other` is this node or lies below it.
    pub fn contains(self, other: Self) -> bool {
        (self.index()..self.end()).contains(&other.index())
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Node<'_> {}

impl PartialOrd for Node<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Node<'_> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.index.cmp(&other.index)
    }
}

impl std::hash::Hash for Node<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "<{} #{}>", self.tag(), self.index)
    }
}
