//! The `text` view: the main content as Markdown.

use super::roles::{declared_role, heading_level, structure};
use super::wording::{Keywords, clean, is_unprintable};
use crate::mask;
use crate::page::{Flags, Node, Page};

pub fn markdown(page: &Page, task: &Keywords) -> String {
    let root = main_content(page);
    let mut blocks = blocks(root);
    if blocks.iter().any(|block| task.found_in(block) > 0) {
        blocks.retain(|block| block.starts_with('#') || task.found_in(block) > 0);
    }
    blocks.join("\n\n")
}

/// The declared main element, else the smallest element that holds the title and most of the prose.
fn main_content(page: &Page) -> Node<'_> {
    let mut prose = vec![0; page.nodes().len()];
    for node in page.nodes().rev().filter(|node| node.tag() != "a" && !is_furniture(*node)) {
        prose[node.index()] += node.content().filter(|_| node.is_visible()).map_or(0, |text| text.trim().len());
        if let Some(parent) = node.parent() {
            prose[parent.index()] += prose[node.index()];
        }
    }
    let all = prose[0];
    let declared =
        page.elements().find(|element| structure(*element) == Some("main") && prose[element.index()] * 4 > all);
    let title = page.elements().find(|element| element.tag() == "h1" && element.is_visible());
    let holds_most = |element: &Node| {
        all > 1500 && prose[element.index()] * 10 >= all * 8 && title.is_none_or(|title| element.contains(title))
    };
    let is_container = |element: &Node| matches!(element.tag(), "div" | "article" | "section");
    declared.or_else(|| page.elements().filter(is_container).rfind(holds_most)).unwrap_or(page.root())
}

fn is_furniture(element: Node) -> bool {
    matches!(structure(element), Some("nav" | "aside" | "header" | "footer" | "search" | "menu"))
        && !element.subtree().take(60).any(|node| node.tag() == "h1")
}

fn is_left_out(element: Node) -> bool {
    element.has(Flags::UNDISPLAYED) || matches!(element.tag(), "select" | "svg" | "title") || is_furniture(element)
}

fn blocks(element: Node) -> Vec<String> {
    let (mut found, mut line) = (Vec::new(), String::new());
    element.children().for_each(|child| read(child, &mut found, &mut line));
    end_line(&mut found, &mut line);
    found
}

fn end_line(found: &mut Vec<String>, line: &mut String) {
    found.extend(Some(clean(&std::mem::take(line))).filter(|line| !line.is_empty()));
}

fn read(node: Node, found: &mut Vec<String>, line: &mut String) {
    if let Some(text) = node.content() {
        line.push_str(if node.is_visible() { text } else { "" });
    } else if is_left_out(node) {
    } else if let Some(inline) = inline(node) {
        line.push_str(&inline);
    } else if node.has(Flags::BLOCK) || matches!(node.tag(), "br" | "iframe") {
        end_line(found, line);
        found.extend(block(node).into_iter().filter(|block| !block.is_empty()));
    } else {
        node.children().for_each(|child| read(child, found, line));
    }
}

fn one_line(element: Node) -> String {
    blocks(element).join(" ")
}

fn inline(element: Node) -> Option<String> {
    let address =
        |name: &str| element.attribute(name).filter(|url| url.starts_with("http") || url.starts_with("mailto:"));
    let (open, close) = match element.tag() {
        "a" => ("[", format!("]({})", address("href")?.replace(')', "%29"))),
        "b" | "strong" => ("**", "**".to_owned()),
        "i" | "em" => ("*", "*".to_owned()),
        "del" | "s" => ("~~", "~~".to_owned()),
        "code" => ("`", "`".to_owned()),
        "img" => {
            return Some(format!(
                "![{}]({})",
                element.attribute("alt").filter(|alt| !alt.is_empty())?,
                address("src")?
            ));
        }
        _ => return None,
    };
    let words = one_line(element);
    let mut texts = element.subtree().filter_map(Node::content);
    let first = texts.next().unwrap_or_default();
    let gap = |spaced: bool| if spaced || element.has(Flags::BLOCK) { " " } else { "" };
    let (before, after) = (
        gap(first.starts_with(char::is_whitespace)),
        gap(texts.next_back().unwrap_or(first).ends_with(char::is_whitespace)),
    );
    Some(if words.is_empty() { before.to_owned() } else { format!("{before}{open}{words}{close}{after}") })
}

fn block(element: Node) -> Vec<String> {
    if let Some(level) = heading_level(element) {
        return Some(one_line(element))
            .filter(|words| !words.is_empty())
            .map(|words| format!("{} {words}", "#".repeat(level)))
            .into_iter()
            .collect();
    }
    match element.tag() {
        "pre" => {
            let shown = element.subtree().filter(|node| node.is_visible());
            let code: String =
                shown.filter_map(|node| node.content().or((node.tag() == "br").then_some("\n"))).collect();
            vec![format!("```\n{}\n```", mask::text(code.replace(is_unprintable, "").trim_matches('\n')))]
        }
        "blockquote" => {
            vec![blocks(element).join("\n\n").lines().map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n")]
        }
        "ul" | "ol" if element.child_elements().all(|child| child.tag() == "li") => vec![list(element)],
        _ if structure(element) == Some("table") => table(element).unwrap_or_else(|| blocks(element)),
        _ => blocks(element),
    }
}

fn list(element: Node) -> String {
    let entries = element.child_elements().filter(|entry| !is_left_out(*entry)).map(|entry| blocks(entry).join("\n"));
    let lines = entries.filter(|entry| !entry.is_empty()).enumerate().map(|(index, entry)| {
        let bullet = if element.tag() == "ol" { format!("{}. ", index + 1) } else { "- ".to_owned() };
        format!("{bullet}{}", entry.replace('\n', &format!("\n{}", " ".repeat(bullet.len()))))
    });
    lines.collect::<Vec<_>>().join("\n")
}

pub fn cells(row: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_cell = |cell: &Node| {
        matches!(cell.tag(), "td" | "th")
            || declared_role(*cell).ends_with("cell")
            || declared_role(*cell).ends_with("header")
    };
    row.child_elements().filter(move |cell| is_cell(cell) && cell.is_visible())
}

/// Nothing for a table that only lays the page out.
fn table(element: Node) -> Option<Vec<String>> {
    if element.subtree().skip(1).any(|inner| inner.tag() == "table" || heading_level(inner).is_some()) {
        return None;
    }
    let written = |cell: Node| {
        let span = cell.attribute("colspan").and_then(|span| span.parse().ok()).unwrap_or(1usize).clamp(1, 50);
        std::iter::once(one_line(cell).replace('|', "\\|")).chain(vec![String::new(); span - 1])
    };
    let rows = element.subtree().filter(|row| structure(*row) == Some("row") && row.is_visible());
    let mut rows: Vec<Vec<_>> = rows.map(|row| cells(row).flat_map(written).collect()).collect();
    let width = rows.iter().map(Vec::len).max().filter(|width| *width > 1)?;
    rows[0].resize(width, String::new());
    rows.insert(1, vec!["---".to_owned(); width]);
    let caption = element.child_elements().find(|child| child.tag() == "caption").map(one_line);
    Some(
        caption
            .into_iter()
            .chain([rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect::<Vec<_>>().join("\n")])
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_content_keeps_its_structure() {
        let page = Page::from_html(
            "<nav><a href=/a>Home</a></nav><main><h1>Tea</h1><p>Steep <b>three </b>minutes, <a href=/why>not more</a>.</p>
             <ol><li>Boil<ul><li>Slowly</ul><li>Pour</ol><pre>a\n  b</pre><p hidden>Old</p>
             <table><tr><th>Kind<th>Heat<tr><td>A|B<td>80</table></main><footer>Legal</footer>",
        );
        assert_eq!(
            markdown(&page, &Keywords::of("")),
            "# Tea\n\nSteep **three** minutes, [not more](https://example.test/why).\n\n1. Boil\n   - Slowly\n2. Pour\n\n\
             ```\na\n  b\n```\n\n| Kind | Heat |\n| --- | --- |\n| A\\|B | 80 |"
        );
    }
}
