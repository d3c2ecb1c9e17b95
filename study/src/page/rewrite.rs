use super::{Page, Text};

impl Page {
    /// Gives the text node with this index another content.
    pub fn rewrite(&mut self, index: usize, content: &str) {
        let start = self.strings.len() as u32;
        self.strings.push_str(content);
        self.nodes[index].content = Text(start, self.strings.len() as u32);
    }
}
