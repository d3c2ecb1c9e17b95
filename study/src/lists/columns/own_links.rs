//! The address of each row's own page. Jobs and harvests visit it, so it is never a link that acts.

use std::collections::HashSet;

use super::draft::Draft;
use crate::Node;
use crate::dom::links::sends_otherwise;
use crate::text::actions::changes_at_once;
use crate::text::words::plain;

pub fn of(drafts: &[Draft], rows: usize) -> Vec<Option<String>> {
    let own = drafts.iter().find(|draft| draft.is_own_link).filter(|own| !acts(own));
    let link = |row: usize| {
        let address = own?.column.cells[row].split(' ').next()?;
        address.starts_with("http").then(|| address.to_owned())
    };
    (0..rows).map(link).collect()
}

fn caption(link: Node) -> String {
    let named = |node| ["aria-label", "title", "alt"].into_iter().find_map(|name| Node::attribute(node, name));
    let text = plain(&link.text());
    if text.is_empty() { plain(link.subtree().find_map(named).unwrap_or_default()) } else { text }
}

/// The last step of its path, or the operation in its query.
fn operation(address: &str) -> String {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let named = query.split('&').filter_map(|pair| pair.split_once('='));
    let named = named.filter(|(name, _)| matches!(*name, "action" | "op" | "do" | "cmd" | "task"));
    let last = path.trim_end_matches('/').rsplit('/').next().filter(|last| last.len() < 16);
    plain(&named.map(|(_, value)| value).chain(last).collect::<Vec<_>>().join(" "))
}

/// A title may hold any word, so only what the links have in common counts.
fn acts(links: &Draft) -> bool {
    let is_shared_action = |words: Vec<String>| {
        let distinct: HashSet<_> = words.iter().collect();
        (distinct.len() == 1 || 2 * distinct.len() <= words.len())
            && distinct.iter().any(|own| own.split(' ').count() <= 3 && changes_at_once(own))
    };
    links.sample().any(|(_, link)| sends_otherwise(link))
        || is_shared_action(links.sample().map(|(_, link)| caption(link)).collect())
        || is_shared_action(links.sample().map(|(address, _)| operation(address)).collect())
}

#[cfg(test)]
mod tests {
    use crate::lists::testing::{each, read};

    #[test]
    fn a_link_that_acts_is_not_the_row_s_own() {
        let has_link = |link: &str| {
            let rows = each(1..=6, &format!("<tr><td>Berth #<td>Hull<td>{link}"));
            let list = read(&format!("<table><tr><th>Name<th>Port<th>{rows}</table>")).list.unwrap();
            list.rows[0].link.is_some()
        };
        for link in [
            "<a href='/b/#/x'>Supprimer</a>",
            "<a href='/b?action=cancel&amp;n=#'>Undo</a>",
            "<a href='/b/#/approve'>Fine</a>",
            "<a href='/b/#' data-method=delete>Away</a>",
        ] {
            assert!(!has_link(link), "{link}");
        }
        for link in ["<a href='/b/#'>Read more</a>", "<a href='/b/#/edit'>Edit</a>", "<a href='/b/#'>Remove rust #</a>"]
        {
            assert!(has_link(link), "{link}");
        }
    }
}
