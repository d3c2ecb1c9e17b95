//! A masked copy of a page, which can leave the browser and be studied again without it.

use listwright_protocol::lists::{SavedFrame, SavedNode, Snapshot};

use crate::page::{Flags, Rect};
use crate::{Node, Page, mask};

/// Longer `data-` attributes hold a page's state, which the study does not read.
const LONGEST_DATA: usize = 200;

/// Of a page that [`mask::page`] has been over.
pub fn save(page: &Page) -> Snapshot {
    let mut snapshot = Snapshot { frames: Vec::new(), nodes: Vec::new(), cut: page.is_cut() };
    let mut ids = Vec::new();
    for node in page.nodes() {
        let own = node.frame();
        let frame = ids.iter().position(|&id| id == own.id).unwrap_or_else(|| {
            let (url, title) = (mask::text(&own.url).into(), mask::text(&own.title).into());
            snapshot.frames.push(SavedFrame { url, title, viewport: sides(own.viewport) });
            ids.push(own.id);
            ids.len() - 1
        });
        let attributes =
            node.attributes().filter_map(|(name, value)| Some((name.to_owned(), attribute(node, name, value)?)));
        snapshot.nodes.push(SavedNode {
            depth: node.depth() as u16,
            name: node.content().map_or_else(|| node.tag().to_owned(), |text| content(node, text)),
            flags: Flags::all().iter().filter(|&flag| node.has(flag)).collect::<Flags>().bits(),
            rect: sides(node.rect()),
            attributes: attributes.collect(),
            frame: frame as u32,
        });
    }
    snapshot
}

fn sides(rect: Rect) -> [i32; 4] {
    [rect.x, rect.y, rect.width, rect.height]
}

fn content(node: Node, text: &str) -> String {
    if node.parent().is_some_and(|parent| parent.tag() == "script") {
        let mut json = serde_json::from_str(&text.replace(['\n', '\r', '\t'], " ")).unwrap_or_default();
        mask::data(&mut json);
        return json.to_string();
    }
    mask::text(text).into()
}

/// What a person typed, and the tokens that pages keep in `<meta>`, are left out whatever they look like.
fn attribute(node: Node, name: &str, value: &str) -> Option<String> {
    let is_kept = match (node.tag(), name) {
        ("input", "value") => matches!(node.attribute("type"), Some("submit" | "button")),
        ("textarea", "value") => false,
        ("meta", "content") => node.attribute("property") == Some("og:type") || node.attribute("itemprop").is_some(),
        _ => !name.starts_with("data-") || value.len() <= LONGEST_DATA,
    };
    let label = name.strip_prefix("data-").unwrap_or_default();
    is_kept.then(|| if label.is_empty() { mask::text(value) } else { mask::labelled(label, value) }.into())
}

#[cfg(test)]
mod tests {
    use listwright_protocol::lists::ListQuery;

    use super::*;
    use crate::lists;

    fn cells(page: &Page) -> Vec<Vec<String>> {
        lists::read(page, &ListQuery::default()).unwrap().list.unwrap().rows.into_iter().map(|row| row.cells).collect()
    }

    #[test]
    fn a_saved_page_reads_the_same() {
        let rows: String =
            (1..=6).map(|n| format!("<li><a href='/{n}'>Tray {n}</a> <b>${n}.50</b><i hidden>x</i>")).collect();
        let page = Page::from_html(&format!("<h1>Trays</h1><ul>{rows}</ul>"));
        let file = serde_json::to_vec(&save(&page)).unwrap();
        assert_eq!(cells(&Page::load(&file).unwrap()), cells(&page));
        assert!(Page::load(&file[..file.len() / 2]).is_err());
    }

    #[test]
    fn secrets_stay_behind() {
        let page = Page::from_html(
            "<meta name=csrf content=hunter1><input value=hunter2><a href='/a?access_token=hunter3hunter3hunter3' \
             data-api-key=hunter4hunter4hunter4>A</a><script>{\"password\": \"hunter5\"}</script>",
        );
        let file = serde_json::to_string(&save(&page)).unwrap();
        assert!(!file.contains("hunter"), "{file}");
    }

    #[test]
    fn a_tree_that_does_not_hold_together_is_refused() {
        let mut snapshot = save(&Page::from_html("<p>One"));
        snapshot.nodes[1].depth = 7;
        assert!(Page::restore(&snapshot).is_err());
    }
}
