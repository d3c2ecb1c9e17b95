//! Values for controls that take one form only: dates, times, colours, numbers, and fields of several boxes.

use listwright_protocol::look::Plan;

use super::scene::{Control, Scene};
use super::wording::{fold, mentions};
use crate::page::Node;
use crate::values;

/// The value as an input of this type takes it, or an example of what it takes.
pub fn formatted(kind: &str, value: &str) -> Result<String, &'static str> {
    let value = value.trim();
    match kind {
        _ if value.is_empty() => Ok(String::new()),
        "date" => date(value).ok_or("2031-03-25"),
        "time" => time(value).ok_or("14:30"),
        "month" => date(&format!("{value}-01")).map(|day| day[..7].to_owned()).ok_or("2031-03"),
        "datetime-local" => {
            let both = value
                .split_once(['T', ' '])
                .and_then(|(first, second)| Some(format!("{}T{}", date(first)?, time(second)?)));
            both.ok_or("2031-03-25T14:30")
        }
        "color" => {
            let is_hex = value.len() == 7
                && value.strip_prefix('#').is_some_and(|hex| hex.chars().all(|digit| digit.is_ascii_hexdigit()));
            is_hex.then(|| value.to_lowercase()).ok_or("#1a2b3c")
        }
        _ => value.contains("-W").then(|| value.to_owned()).ok_or("2031-W12"),
    }
}

/// As `2031-03-25`. A date whose day and month cannot be told apart is refused.
fn date(text: &str) -> Option<String> {
    values::date(text).filter(|iso| iso.len() == 10)
}

fn time(text: &str) -> Option<String> {
    let text = text.trim().to_lowercase();
    let half =
        [("am", 0), ("pm", 12)].into_iter().find_map(|(ending, hours)| Some((text.strip_suffix(ending)?, hours)));
    let numbers = half.map_or(text.as_str(), |(rest, _)| rest).trim().split(':').map(|part| part.parse().ok());
    let mut numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    if let Some((_, hours)) = half {
        numbers[0] = Some(numbers[0]).filter(|hour| *hour <= 12)? % 12 + hours;
        numbers.resize(numbers.len().max(2), 0);
    }
    let is_valid = (2..=3).contains(&numbers.len()) && numbers[0] < 24 && numbers.iter().all(|number| *number < 60);
    is_valid.then(|| numbers.iter().map(|number| format!("{number:02}")).collect::<Vec<_>>().join(":"))
}

/// The number, or the words for the range that it must lie in.
pub fn number_within(control: Node, value: &str) -> Result<f64, String> {
    let bound =
        |native: &str, declared: &str| control.attribute(native).or(control.attribute(declared))?.parse::<f64>().ok();
    let (least, most) = (bound("min", "aria-valuemin"), bound("max", "aria-valuemax"));
    let is_within = |number: &f64| {
        number.is_finite() && least.is_none_or(|least| least <= *number) && most.is_none_or(|most| *number <= most)
    };
    value.trim().parse().ok().filter(is_within).ok_or_else(|| {
        [("from", least), ("up to", most)]
            .iter()
            .filter_map(|(word, bound)| Some(format!(" {word} {}", (*bound)?)))
            .collect()
    })
}

/// A date in boxes for day, month and year, or a code with a box for each character.
pub fn parts<'p>(scene: &Scene<'p>, boxes: &[Control<'p>], value: &str) -> Option<Plan> {
    let part_of_date = |part: &Control| {
        let iso = date(value)?;
        let name = fold(&part.names.join(" "));
        let parts = [("year|yyyy", &iso[..4]), ("month|mm", &iso[5..7]), ("day|dd", &iso[8..])];
        parts.into_iter().find(|(words, _)| mentions(&name, words)).map(|(_, digits)| digits.to_owned())
    };
    let texts: Vec<String> = match boxes.len() {
        3 => boxes.iter().map(part_of_date).collect::<Option<_>>()?,
        count if count > 3 && count == value.chars().count() && boxes[0].takes_typing() => {
            value.chars().map(String::from).collect()
        }
        _ => return None,
    };
    Some(Plan::Parts { parts: boxes.iter().map(|part| scene.spot(part.node)).zip(texts).collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_and_times_are_taken_as_people_write_them_but_never_guessed() {
        for (kind, value, expected) in [
            ("date", "2031-03-05", Some("2031-03-05")),
            ("date", "March 5th, 2031", Some("2031-03-05")),
            ("date", "25/03/2031", Some("2031-03-25")),
            ("date", "03/25/2031", Some("2031-03-25")),
            ("date", "03/05/2031", None),
            ("date", "2031-02-29", None),
            ("time", "2:30 PM", Some("14:30")),
            ("time", "25:00", None),
            ("month", "2031-03", Some("2031-03")),
            ("datetime-local", "2031-03-05 9:05", Some("2031-03-05T09:05")),
        ] {
            assert_eq!(formatted(kind, value).ok().as_deref(), expected, "{value}");
        }
    }
}
