//! Where the list is drawn. A fetched page has no boxes, and so none of these features.

use super::{Subject, ramp};
use crate::model::Features;
use crate::model::Leaning::Against;
use crate::page::Flags;

pub fn add(list: &Subject, features: &mut Features) {
    let container = list.rows.container;
    let (rect, viewport) = (container.rect(), container.frame().viewport);
    if rect.width == 0 || viewport.width == 0 {
        return;
    }
    features.add("off the page", Against, 2.0 * f32::from(rect.right() <= 0 && !container.has(Flags::RTL)));
    let width = rect.width as f32 / viewport.width as f32;
    features.add("a narrow strip", Against, ramp(width, 0.4, 0.2) * f32::from(!list.traits.is_table));
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;

    #[test]
    fn a_box_may_be_narrow_or_out_of_sight() {
        let at = |rect: &str| cards(5).replace("id=it", &format!("id=it data-box='{rect}'"));
        tells("a narrow strip", &at("0 0 200 600"), &at("0 0 900 600"));
        tells("off the page", &at("-900 0 900 600"), &at("0 0 900 600"));
    }
}
