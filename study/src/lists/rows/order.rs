//! Display order, which a page that recycles its rows does not keep in the document.

use super::Record;
use crate::dom::facts::number_in;
use crate::sorting::Sorting;

pub fn declared_index(record: &Record) -> Option<i64> {
    let is_nested = number_in(record.head, "aria-level").is_some();
    let position = || number_in(record.head, "aria-posinset").filter(|_| !is_nested);
    number_in(record.head, "aria-rowindex").or_else(position)
}

/// Drops the spare rows that a recycling list parks far above itself, with their old content.
fn drop_parked(records: &mut Vec<Record>) {
    const FAR: i32 = 5000;
    let Some(top) = records.first().and_then(|first| first.head.parent()).map(|parent| parent.rect().y) else { return };
    let boxes = || records.iter().map(|record| record.head.rect()).filter(|rect| rect.height > 0);
    let mut edges: Vec<_> = boxes().map(|rect| (rect.y, rect.bottom())).collect();
    edges.order_by(Ord::cmp);
    if let Some(gap) = edges.windows(2).find(|pair| pair[0].1 + FAR < top.min(pair[1].0)) {
        records.retain(|record| record.head.rect().y > gap[0].0 || record.head.rect().height == 0);
    }
}

pub fn as_displayed(records: &mut Vec<Record>) {
    drop_parked(records);
    let mut indexes: Vec<_> = records.iter().filter_map(declared_index).collect();
    indexes.order_by(Ord::cmp);
    indexes.dedup();
    if indexes.len() == records.len() {
        return records.order_by_key(declared_index);
    }
    let boxes: Vec<_> = records.iter().map(|record| record.head.rect()).collect();
    let Some(&first) = boxes.first() else { return };
    if boxes.iter().any(|rect| rect.height == 0) || boxes.is_sorted_by_key(|rect| rect.y) {
        return;
    }
    let is_one_column = boxes.iter().all(|rect| rect.x < first.right() && first.x < rect.right());
    let runs_down_columns = boxes.is_sorted_by_key(|rect| rect.x) || boxes.is_sorted_by_key(|rect| -rect.x);
    let same_parent = records.iter().all(|record| record.head.parent() == records[0].head.parent());
    let is_lattice = same_parent && !runs_down_columns && boxes.iter().all(|rect| rect.height == first.height);
    if is_one_column {
        records.order_by_key(|record| record.head.rect().y);
    } else if is_lattice {
        records.order_by_key(|record| (record.head.rect().y, record.head.rect().x));
    }
}
