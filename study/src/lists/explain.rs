//! Every candidate with its features, for `listwright explain` and for fitting.

use super::find::{MODEL, Ranking};
use super::pager::{self, WeighedPager};
use crate::dom::facts::Facts;
use crate::model::{Features, Model};
use crate::page::collapse;
use crate::{Node, Page};

pub struct Explanation<'p> {
    pub model: &'static Model,
    /// Best first.
    pub lists: Vec<Listed<'p>>,
    pub no_list: Features,
    /// Of the list that won, or of the page if none did.
    pub pager: WeighedPager,
}

pub struct Listed<'p> {
    pub container: Node<'p>,
    /// The first node of each row.
    pub heads: Vec<Node<'p>>,
    /// Its text, not masked.
    pub first_row: String,
    pub features: Features,
}

pub fn explain(page: &Page) -> Explanation<'_> {
    let ranking = Ranking::of(&Facts::of(page), page.root());
    let rows = ranking.main().into_iter().flat_map(|list| &list.rows.records);
    let pager = pager::weigh(page, &rows.map(|record| record.parts().collect()).collect::<Vec<_>>());
    let Ranking { candidates, no_list } = ranking;
    let lists = candidates.into_iter().map(|list| Listed {
        container: list.rows.container,
        heads: list.rows.records.iter().map(|record| record.head).collect(),
        first_row: collapse(&list.rows.records[0].parts().map(Node::text).collect::<Vec<_>>().join(" ")),
        features: list.features,
    });
    Explanation { model: &MODEL, lists: lists.collect(), no_list, pager }
}

impl Listed<'_> {
    pub fn selector(&self) -> String {
        crate::dom::path::selector(self.container)
    }
}
