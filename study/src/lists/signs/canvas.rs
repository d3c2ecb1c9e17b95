//! A list that is only painted has no rows to read.

use crate::Page;

/// Whether a canvas with nothing in it for screen readers takes up much of the window.
pub fn fills_page(page: &Page) -> bool {
    page.elements().filter(|node| node.tag() == "canvas" && node.is_visible()).any(|canvas| {
        let is_large = 8 * canvas.rect().area() > page.top_frame().viewport.area();
        is_large && canvas.child_elements().next().is_none()
    })
}

#[cfg(test)]
mod tests {
    use crate::lists::testing::read;

    #[test]
    fn a_painted_grid_is_unreadable_and_a_small_chart_is_not_that() {
        let is_painted = |size: &str| read(&format!("<canvas data-box='0 0 {size}'></canvas>")).painted;
        assert!(is_painted("1000 600") && !is_painted("200 60"));
    }
}
