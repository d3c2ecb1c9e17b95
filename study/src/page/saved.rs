//! Reads a snapshot that `listwright explain --save` wrote.

use listwright_protocol::lists::Snapshot;

use super::decode::FARTHEST;
use super::{DecodeError, Flags, Frame, MAX_DEPTH, NodeData, Page, Rect, Text};

impl Page {
    /// From a file: a saved snapshot, or the buffer that the extension packs.
    pub fn load(bytes: &[u8]) -> Result<Self, DecodeError> {
        match serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)) {
            Ok(snapshot) => Self::restore(&snapshot),
            Err(_) => Self::decode(bytes),
        }
    }

    pub fn restore(snapshot: &Snapshot) -> Result<Self, DecodeError> {
        let mut page = Self { cut: snapshot.cut, ..Self::default() };
        for (id, frame) in (0..).zip(&snapshot.frames) {
            let (url, title, viewport) = (frame.url.clone(), frame.title.clone(), rect(frame.viewport));
            page.frames.push(Frame { id, document: 1, url, title, viewport, rendered: true, loading: false });
        }
        let mut open: Vec<u32> = Vec::new();
        for (index, node) in (0..).zip(&snapshot.nodes) {
            let depth = usize::from(node.depth);
            let is_placed = depth <= open.len() && depth < MAX_DEPTH && (depth == 0) == (index == 0);
            if !is_placed || node.frame as usize >= page.frames.len() {
                return Err(DecodeError::BadIndex);
            }
            open.truncate(depth);
            open.iter().for_each(|&outer| page.nodes[outer as usize].end = index + 1);
            let first = page.attributes.len() as u32;
            for (name, value) in &node.attributes {
                let pair = (page.keep(name), page.keep(value));
                page.attributes.push(pair);
            }
            let flags = Flags::from_bits_truncate(node.flags);
            let is_text = flags.contains(Flags::TEXT);
            let tag = (!is_text).then(|| page.add_tag(node.name.as_str().into()));
            let content = page.keep(if is_text { &node.name } else { "" });
            page.nodes.push(NodeData {
                tag,
                content,
                parent: open.last().copied(),
                end: index + 1,
                attributes: first..page.attributes.len() as u32,
                name_lengths: page.name_lengths(first),
                flags,
                depth: node.depth,
                frame: node.frame,
                id: index as i32 + 1,
                rect: rect(node.rect),
            });
            open.extend((!is_text).then_some(index));
        }
        if page.nodes.is_empty() { Err(DecodeError::Truncated) } else { Ok(page) }
    }

    fn keep(&mut self, text: &str) -> Text {
        let start = self.strings.len() as u32;
        self.strings.push_str(text);
        Text(start, self.strings.len() as u32)
    }
}

fn rect(sides: [i32; 4]) -> Rect {
    let [x, y, width, height] = sides.map(|side| side.clamp(-FARTHEST, FARTHEST));
    Rect { x, y, width: width.max(0), height: height.max(0) }
}
