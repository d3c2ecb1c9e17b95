//! Which way an icon points, by its glyph or by the strokes of its drawing.

use crate::Node;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Icon {
    Left,
    Right,
    /// A drawing of something else.
    Other,
    /// It comes from a font, a style sheet or a picture, so its shape is not known.
    Unseen,
}

type Point = (f32, f32);

pub fn of(control: Node) -> Icon {
    let has = |glyphs: &str| control.text().contains(|glyph| glyphs.contains(glyph));
    match (has("<‹«←❮⟨〈＜◀◄◂⇐⟵◁《≪"), has(">›»→❯⟩〉＞▶►▸➔➜➡⇒⟶▷》≫"))
    {
        (true, false) => Icon::Left,
        (false, true) => Icon::Right,
        _ => drawing(control).map_or(Icon::Unseen, of_drawing),
    }
}

pub fn drawing(control: Node<'_>) -> Option<&str> {
    control.subtree().take(8).find_map(|node| node.attribute("#drawing")).filter(|drawing| !drawing.is_empty())
}

/// Both arms of an arrow slant towards its tip.
fn of_drawing(drawing: &str) -> Icon {
    let mut strokes = strokes(drawing);
    let (left, top, right, bottom) = bounds(&strokes);
    // Some icons begin with an unpainted box that sets their size.
    let is_corner = |&(x, y): &Point| (x == left || x == right) && (y == top || y == bottom);
    strokes.retain(|stroke| stroke.len() < 4 || !stroke.iter().all(is_corner));
    let (left, top, right, bottom) = bounds(&strokes);
    let along = |pair: &[Point]| {
        let ((x, y), (dx, dy)) = (pair[0], (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
        (0..=16u8).map(move |step| (x + dx * f32::from(step) / 16.0, y + dy * f32::from(step) / 16.0))
    };
    let middle_of_band = |from: f32, to: f32| {
        let points = strokes.iter().flat_map(|stroke| stroke.windows(2)).flat_map(along);
        let inside = points.filter(|(_, y)| (from..=to).contains(&((y - top) / (bottom - top))));
        let (least, most) = inside.fold((f32::MAX, f32::MIN), |(least, most), (x, _)| (least.min(x), most.max(x)));
        (least + most) / 2.0 / (right - left)
    };
    let slants =
        [middle_of_band(0.25, 0.35) - middle_of_band(0.0, 0.1), middle_of_band(0.65, 0.75) - middle_of_band(0.9, 1.0)];
    match () {
        () if strokes.len() > 2 || (slants[0] - slants[1]).abs() > 0.1 => Icon::Other,
        () if slants.iter().all(|&slant| slant > 0.06) => Icon::Right,
        () if slants.iter().all(|&slant| slant < -0.06) => Icon::Left,
        () => Icon::Other,
    }
}

fn bounds(strokes: &[Vec<Point>]) -> (f32, f32, f32, f32) {
    let widen = |(left, top, right, bottom): (f32, f32, f32, f32), &(x, y): &Point| {
        (left.min(x), top.min(y), right.max(x), bottom.max(y))
    };
    strokes.iter().flatten().fold((f32::MAX, f32::MAX, f32::MIN, f32::MIN), widen)
}

/// The corners of each stroke of an SVG path. A curve counts as a straight line to its end.
fn strokes(path: &str) -> Vec<Vec<Point>> {
    let (mut strokes, mut at): (Vec<Vec<Point>>, Point) = (Vec::new(), (0.0, 0.0));
    let commands = path.match_indices(|letter: char| letter.is_ascii_alphabetic()).map(|(start, letter)| {
        let rest = &path[start + 1..];
        (letter.as_bytes()[0], &rest[..rest.find(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(rest.len())])
    });
    for (letter, arguments) in commands {
        let kind = letter.to_ascii_lowercase();
        let arity = match kind {
            b'h' | b'v' => 1,
            b's' | b'q' => 4,
            b'c' => 6,
            b'a' => 7,
            _ => 2,
        };
        if let Some(stroke) = strokes.last_mut().filter(|_| kind == b'z') {
            at = stroke[0];
            stroke.push(at);
        }
        for (step, values) in numbers(arguments, kind == b'a').chunks_exact(arity).enumerate() {
            let origin = if letter == kind { at } else { (0.0, 0.0) };
            at = match kind {
                b'h' => (origin.0 + values[0], at.1),
                b'v' => (at.0, origin.1 + values[0]),
                _ => (origin.0 + values[arity - 2], origin.1 + values[arity - 1]),
            };
            match strokes.last_mut() {
                Some(stroke) if kind != b'm' || step > 0 => stroke.push(at),
                _ => strokes.push(vec![at]),
            }
        }
    }
    strokes.retain(|stroke| stroke.len() > 1);
    strokes
}

/// A sign or a second point begins a new number, and an arc's two flags are single digits.
fn numbers(mut text: &str, is_arc: bool) -> Vec<f32> {
    let mut numbers = Vec::new();
    loop {
        text = text.trim_start_matches(|mark: char| !mark.is_ascii_digit() && mark != '-' && mark != '.');
        let mut points = 0;
        let ends = |&(at, mark): &(usize, char)| {
            points += usize::from(mark == '.');
            points > 1 || (at > 0 && !mark.is_ascii_digit() && mark != '.')
        };
        let is_flag = is_arc && matches!(numbers.len() % 7, 3 | 4);
        let length =
            if is_flag { text.len().min(1) } else { text.char_indices().find(ends).map_or(text.len(), |(at, _)| at) };
        let Ok(number) = text[..length].parse() else { return numbers };
        numbers.push(number);
        text = &text[length..];
    }
}

#[test]
fn arrows_are_told_from_other_drawings() {
    for (drawing, icon) in [
        ("M0 0m7 3 8 7-8 7", Icon::Right),
        ("M0 0M13 3 5 10l8 7", Icon::Left),
        ("M2 10 18 10M11,3 18,10 11,17", Icon::Right),
        ("M0 0M0 0h20v20H0zM0 0M6 3v14l9-7z", Icon::Right),
        ("M0 0M12.5 3.5a.7.7 0 011 1L8 10l5.5 5.5a.7.7 0 01-1 1L6 10z", Icon::Left),
        ("M0 0m3 7 7 8 7-8", Icon::Other),
        ("M0 0M3 5h14M5 5l1 12h8l1-12", Icon::Other),
        ("M0 0M4 4l12 12M16 4 4 16", Icon::Other),
        ("M0 0M3 10l5 5 9-11", Icon::Other),
        ("M0 0", Icon::Other),
    ] {
        assert_eq!(of_drawing(drawing), icon, "{drawing}");
    }
}
