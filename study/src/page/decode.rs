//! Reads what `extension/page/snapshot.js` packs: one section for each frame, the top frame first.
//!
//! A section is little-endian 32-bit words and then UTF-8 strings, separated by NUL. A `$` below
//! is the index of a string.
//!
//! ```text
//! section  MAGIC, word count, string bytes, header, node*, mark count, mark*, strings
//! header   frame id, parent frame id, index in the parent window, document, state, $url, $title,
//!          viewport width, height, scroll x, y, node count
//! node     $tag, depth, flags, id, x, y, width, height, count, ($name, $value)*
//!          or, for text: -1, depth, $content
//! mark     $selector, count, node index*
//! ```

use super::{Flags, Frame, MAX_DEPTH, NodeData, Page, Rect, Text};

pub(super) const MAGIC: i32 = 0x3153_574c;
pub(super) const TEXT_NODE: i32 = -1;
const CUT: i32 = 1;
const RENDERED: i32 = 2;
const LOADING: i32 = 4;
/// Coordinates are held to this, so that sums of them cannot overflow.
pub(super) const FARTHEST: i32 = 1 << 27;

#[derive(Debug, thiserror::Error, PartialEq)]
pub enum DecodeError {
    #[error("the buffer is not a snapshot")]
    NotASnapshot,
    #[error("the snapshot ends early")]
    Truncated,
    #[error("the snapshot points outside itself")]
    BadIndex,
}

impl Page {
    pub fn decode(mut bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut page = Page::default();
        let mut waiting = Vec::new();
        let top = Section::read(&mut bytes, &mut page)?;
        while !bytes.is_empty() {
            waiting.push(Section::read(&mut bytes, &mut page)?);
        }
        top.graft(&mut page, None, &mut waiting)?;
        if page.nodes.is_empty() {
            page.nodes.push(NodeData { end: 1, ..NodeData::default() });
        }
        Ok(page)
    }
}

struct Words<'b>(&'b [u8]);

impl Words<'_> {
    fn next(&mut self) -> Result<i32, DecodeError> {
        let (word, rest) = self.0.split_first_chunk().ok_or(DecodeError::Truncated)?;
        self.0 = rest;
        Ok(i32::from_le_bytes(*word))
    }

    fn count(&mut self) -> Result<usize, DecodeError> {
        usize::try_from(self.next()?).map_err(|_| DecodeError::BadIndex)
    }

    fn pick<T: Copy>(&mut self, table: &[T]) -> Result<T, DecodeError> {
        table.get(self.count()?).copied().ok_or(DecodeError::BadIndex)
    }

    fn coordinate(&mut self) -> Result<i32, DecodeError> {
        Ok(self.next()?.clamp(-FARTHEST, FARTHEST))
    }
}

struct Section<'b> {
    words: Words<'b>,
    strings: Vec<Text>,
    /// For each string that has been a tag, its place in `Page::tags`.
    tags: Vec<Option<u32>>,
    /// The index in `Page::frames`.
    frame: u32,
    parent_frame: i32,
    index_in_parent: i32,
}

impl<'b> Section<'b> {
    fn read(bytes: &mut &'b [u8], page: &mut Page) -> Result<Self, DecodeError> {
        let mut lead = Words(bytes);
        if lead.next() != Ok(MAGIC) {
            return Err(DecodeError::NotASnapshot);
        }
        let (word_count, text_length) = (lead.count()?, lead.count()?);
        let (words, rest) = lead.0.split_at_checked(word_count.saturating_mul(4)).ok_or(DecodeError::Truncated)?;
        let (text, rest) = rest.split_at_checked(text_length).ok_or(DecodeError::Truncated)?;
        *bytes = rest;

        // The strict check is several times faster.
        let text = str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Into::into);
        let mut start = page.strings.len() as u32;
        page.strings.push_str(&text);
        let mut strings = Vec::new();
        for string in text.split('\0') {
            strings.push(Text(start, start + string.len() as u32));
            start += string.len() as u32 + 1;
        }

        let mut words = Words(words);
        let (id, parent_frame, index_in_parent) = (words.next()?, words.next()?, words.next()?);
        let (document, state) = (words.next()?, words.next()?);
        let url = page.text(words.pick(&strings)?).to_owned();
        let title = page.text(words.pick(&strings)?).to_owned();
        let (width, height) = (words.coordinate()?, words.coordinate()?);
        let viewport = Rect { x: words.coordinate()?, y: words.coordinate()?, width, height };
        let (rendered, loading) = (state & RENDERED != 0, state & LOADING != 0);
        page.cut |= state & CUT != 0;
        page.frames.push(Frame { id, document, url, title, viewport, rendered, loading });
        let (tags, frame) = (vec![None; strings.len()], page.frames.len() as u32 - 1);
        Ok(Self { words, strings, tags, frame, parent_frame, index_in_parent })
    }

    /// Adds this frame's nodes below `host`, and its own frames below their elements.
    fn graft(mut self, page: &mut Page, host: Option<u32>, waiting: &mut Vec<Self>) -> Result<(), DecodeError> {
        let host_depth = host.map_or(0, |host| usize::from(page.nodes[host as usize].depth) + 1);
        let mut open: Vec<u32> = Vec::new();
        let mut indexes = Vec::new();
        let count = self.words.count()?;
        page.nodes.reserve(count.min(self.words.0.len() / 12));
        for _ in 0..count {
            let (mut node, depth) = self.node(page)?;
            let is_root = indexes.is_empty();
            if depth > open.len() || (depth == 0) != is_root || host_depth + depth >= MAX_DEPTH {
                return Err(DecodeError::BadIndex);
            }
            close(page, open.drain(depth..));
            node.parent = open.last().copied().or(host);
            node.depth = (host_depth + depth) as u16;
            let outer = node.parent.map_or(Flags::empty(), |parent| page.nodes[parent as usize].flags);
            let is_text = node.flags.contains(Flags::TEXT);
            if is_text || outer.contains(Flags::UNDISPLAYED) {
                node.flags |= outer & (Flags::HIDDEN | Flags::UNDISPLAYED);
            }
            let index = page.nodes.len() as u32;
            page.nodes.push(NodeData { end: index + 1, ..node });
            indexes.push(index);
            if !is_text {
                open.push(index);
                if let Some(inner) = self.frame_shown_by(page, index, waiting) {
                    waiting.remove(inner).graft(page, Some(index), waiting)?;
                }
            }
        }
        close(page, open.drain(..));

        for _ in 0..self.words.count()? {
            let selector = page.text(self.words.pick(&self.strings)?).to_owned();
            let nodes = (0..self.words.count()?).map(|_| self.words.pick(&indexes)).collect::<Result<_, _>>()?;
            page.marks.push((selector, nodes));
        }
        Ok(())
    }

    /// The next node, with its depth in its own frame.
    fn node(&mut self, page: &mut Page) -> Result<(NodeData, usize), DecodeError> {
        let Self { words, strings, tags, frame, .. } = self;
        let (tag, depth) = (words.next()?, words.count()?);
        if tag == TEXT_NODE {
            let content = words.pick(strings)?;
            return Ok((NodeData { content, flags: Flags::TEXT, frame: *frame, ..NodeData::default() }, depth));
        }
        let at = usize::try_from(tag).ok().filter(|&at| at < strings.len()).ok_or(DecodeError::BadIndex)?;
        let tag = *tags[at].get_or_insert_with(|| page.add_tag(page.text(strings[at]).into()));
        let (bits, id) = (words.next()? as u32, words.next()?);
        let (x, y) = (words.coordinate()?, words.coordinate()?);
        let rect = Rect { x, y, width: words.coordinate()?.max(0), height: words.coordinate()?.max(0) };
        let first = page.attributes.len() as u32;
        for _ in 0..words.count()? {
            page.attributes.push((words.pick(strings)?, words.pick(strings)?));
        }
        let node = NodeData {
            tag: Some(tag),
            attributes: first..page.attributes.len() as u32,
            name_lengths: page.name_lengths(first),
            flags: Flags::from_bits_truncate(bits) - Flags::TEXT,
            frame: *frame,
            id,
            rect,
            ..NodeData::default()
        };
        Ok((node, depth))
    }

    /// A frame inside a shadow root has no index in its window, so those pair off by address, else in order.
    fn frame_shown_by(&self, page: &Page, element: u32, waiting: &[Self]) -> Option<usize> {
        if waiting.is_empty() {
            return None;
        }
        let element = page.node(element as usize);
        let index: i32 = element.attribute("#frame")?.parse().ok()?;
        let fits = |inner: &Self| inner.parent_frame == element.frame().id && inner.index_in_parent == index;
        let same_address = |inner: &Self| element.attribute("src") == Some(&page.frames[inner.frame as usize].url);
        let by_address = waiting.iter().position(|inner| fits(inner) && same_address(inner));
        by_address.or_else(|| waiting.iter().position(fits))
    }
}

fn close(page: &mut Page, elements: impl Iterator<Item = u32>) {
    let end = page.nodes.len() as u32;
    elements.for_each(|index| page.nodes[index as usize].end = end);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::fixture::pack;
    use super::*;

    const HTML: &str = r#"<ul class="a"><li>One</li><li hidden><b>Two</b></li></ul><p><b>Three</b></p>"#;

    #[test]
    fn a_selector_reaches_inside_another() {
        let page = Page::from_html_selecting(HTML, &["p >>> b"]);
        assert_eq!(page.select("p >>> b").iter().map(|node| node.text()).collect::<Vec<_>>(), ["Three"]);
    }

    #[test]
    fn a_cut_buffer_is_an_error() {
        let bytes = pack(HTML, &[]);
        assert_eq!(Page::decode(&bytes[..bytes.len() - 1]).err(), Some(DecodeError::Truncated));
        assert_eq!(Page::decode(b"<html>").err(), Some(DecodeError::NotASnapshot));
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_damaged_buffer_is_an_error_or_a_sound_tree(damage in prop::collection::vec((0..600usize, any::<u8>()), 1..4)) {
            let mut bytes = pack(HTML, &["b"]);
            let length = bytes.len();
            damage.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
            if let Ok(page) = Page::decode(&bytes) {
                prop_assert!(page.nodes().all(|node| node.parent().is_none_or(|parent| parent.contains(node))));
                prop_assert_eq!(page.root().end(), page.nodes().len());
            }
        }
    }
}
