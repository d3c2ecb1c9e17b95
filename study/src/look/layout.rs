//! What a screenshot shows: its area, and the controls to number.

use listwright_protocol::look::{Area, Mark, ShotLayout, TakeScreenshot};
use listwright_protocol::{Code, Fault};

use super::roles::Role;
use super::scene::{Scene, is_shown};
use super::wording::clip;
use crate::page::{Flags, Node, Page, Rect};

const MOST_MARKS: usize = 150;

pub fn layout(page: &Page, query: &TakeScreenshot) -> Result<ShotLayout, Fault> {
    let scene = Scene::new(page);
    let viewport = page.top_frame().viewport;
    let area = match &query.selector {
        Some(selector) => {
            page.select(selector).into_iter().filter(|node| is_shown(*node)).find_map(on_page).ok_or_else(|| {
                Code::NoMatch.because(format!(
                    "Nothing that is shown matches \"{selector}\". Correct the selector, or leave it out."
                ))
            })?
        }
        None if query.full_page => {
            let outer = page
                .elements()
                .filter(|element| element.depth() <= 3 && element.is_visible())
                .map(|element| element.rect().bottom());
            Rect { x: 0, y: 0, width: viewport.width, height: outer.fold(viewport.height, i32::max) }
        }
        None => viewport,
    };
    let in_reach = |node: Node| {
        scene.modal.is_none_or(|modal| modal.contains(node) || modal.attribute("aria-modal") != Some("true"))
    };
    let marked =
        scene.controls.iter().filter(|control| query.marks && control.role != Role::Listbox && in_reach(control.node));
    let placed = marked.filter_map(|control| {
        let drawn = if is_shown(control.node) { control.node } else { *scene.names.labels(control.node).first()? };
        Some((control, overlap(on_page(drawn)?, area)?))
    });
    let placed: Vec<_> = placed.collect();
    let marks = placed.iter().take(MOST_MARKS).map(|(control, rect)| Mark {
        target: scene.target(control),
        called: clip(&control.called(), 40),
        area: area_of(*rect),
    });
    Ok(ShotLayout {
        area: area_of(area),
        viewport: area_of(viewport),
        marks: marks.collect(),
        unmarked: placed.len().saturating_sub(MOST_MARKS) as u32,
    })
}

/// The part of an element that its panes and frames show, in the top frame's page coordinates.
fn on_page(element: Node) -> Option<Rect> {
    let (mut rect, mut frame, mut floats) = (element.rect(), element.frame(), element.has(Flags::FIXED));
    for outer in element.ancestors() {
        if outer.frame().id != frame.id {
            let border = (outer.rect().width - frame.viewport.width).clamp(0, 40) / 2;
            rect.x += outer.rect().x + border - frame.viewport.x;
            rect.y += outer.rect().y + border - frame.viewport.y;
            (rect, frame, floats) = (overlap(rect, outer.rect())?, outer.frame(), false);
        } else if outer.has(Flags::SCROLLS) && !floats && !matches!(outer.tag(), "html" | "body") {
            rect = overlap(rect, outer.rect())?;
        }
        floats |= outer.has(Flags::FIXED);
    }
    (rect.area() > 0).then_some(rect)
}

fn overlap(one: Rect, other: Rect) -> Option<Rect> {
    let (x, y) = (one.x.max(other.x), one.y.max(other.y));
    let (width, height) = (one.right().min(other.right()) - x, one.bottom().min(other.bottom()) - y);
    (width > 0 && height > 0).then_some(Rect { x, y, width, height })
}

fn area_of(Rect { x, y, width, height }: Rect) -> Area {
    Area { x, y, width, height }
}
