use super::{Flags, Node};

impl Node<'_> {
    /// The text as shown: hidden parts left out, blocks kept apart, whitespace collapsed.
    pub fn text(self) -> String {
        let mut text = String::new();
        self.append_text(&mut text);
        collapse(&text)
    }

    fn append_text(self, text: &mut String) {
        if let Some(content) = self.content() {
            if self.is_visible() {
                text.push_str(content);
            }
        } else if !self.has(Flags::UNDISPLAYED) && self.tag() != "title" {
            let gap = if self.has(Flags::BLOCK) || self.tag() == "br" { " " } else { "" };
            text.push_str(gap);
            self.children().for_each(|child| child.append_text(text));
            text.push_str(gap);
        }
    }
}

/// Trims, turns each run of whitespace into one space, and drops soft hyphens and zero-width spaces.
pub fn collapse(text: &str) -> String {
    let is_plain = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_graphic);
    if text.as_bytes().split(|&byte| byte == b' ').all(is_plain) {
        return text.to_owned();
    }
    let mut collapsed = String::with_capacity(text.len());
    let mut gap = false;
    for character in text.chars().filter(|character| !matches!(character, '\u{ad}' | '\u{200b}' | '\u{feff}')) {
        if character.is_whitespace() {
            gap = !collapsed.is_empty();
        } else {
            if std::mem::take(&mut gap) {
                collapsed.push(' ');
            }
            collapsed.push(character);
        }
    }
    collapsed
}

/// At most `most` characters, with an ellipsis where it was cut.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use crate::Page;

    #[test]
    fn text_is_what_a_person_sees() {
        let page = Page::from_html("<p>Oak<b>en</b>\n tray<br>large</p><p hidden>old</p><div>$5&nbsp;</div>");
        assert_eq!(page.root().text(), "Oaken tray large $5");
    }
}
