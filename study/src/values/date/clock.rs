//! The time of day beside a date.

use super::words::Token;
use crate::values::cldr::Locale;
use crate::values::is_listed;

/// Words after an hour, a minute or a second.
const UNITS: &str = "h hs hrs u uur uhr min s 時 时 点 點 分 秒 시 분 초 ч น बजे";
const ZONES: &str = "z utc gmt";
/// People's evenings begin and end up to this many hours away from CLDR's.
const SLACK: u32 = 2;

/// `T…`, or nothing where there is no time. `None` where a part would be lost, such as a second date, a zone known
/// only by its name, or an unknown word that may be the half of the day.
pub fn read(tokens: &[Token], precedes_date: bool, locale: &Locale) -> Option<String> {
    let Some(start) = tokens.iter().position(|token| token.is_figure()) else {
        return Some(match tokens.last().map(|token| token.text) {
            Some("noon") => "T12:00:00".into(),
            Some("midnight") => "T00:00:00".into(),
            _ => String::new(),
        });
    };
    let (lead, hour) = (&tokens[..start], tokens[start]);
    let (parts, fraction, rest) = minutes_and_seconds(hour, &tokens[start + 1..])?;
    let is_unit = |token: &Token| is_listed(UNITS, token.text);
    let is_part = |token: &&Token| {
        let leads_to_date = precedes_date && token.joins() && !is_listed(ZONES, token.text);
        is_unit(token) || hours_of(**token, locale).is_some() || leads_to_date
    };
    let (trail, zone) = rest.split_at(rest.iter().take_while(is_part).count());
    let written = hour.text.parse::<u32>().ok().filter(|&written| written < 24 && hour.text.len() <= 2)?;
    // A word that joins a date in one language may be a day period in another.
    let is_period = |token: &&Token| !token.joins() || token.is_own('p', locale);
    let periods = lead.iter().filter(is_period).chain(trail.iter().filter(|token| !precedes_date || is_period(token)));
    let hour = match periods.filter(|token| !is_unit(token)).find_map(|token| hours_of(*token, locale)) {
        Some(hours) if written <= 12 => within(written, hours)?,
        Some(_) => written,
        None if parts.is_empty() => return None,
        None if written <= 12 && !precedes_date && lead.iter().any(|token| !token.joins()) => return None,
        None => written,
    };
    let part = |index: usize| parts.get(index).copied().unwrap_or(0);
    Some(format!("T{hour:02}:{:02}:{:02}{fraction}{}", part(0), part(1), offset(zone)?))
}

/// Also the fraction of a second, and the tokens that are left.
fn minutes_and_seconds<'a, 't>(hour: Token, mut rest: &'a [Token<'t>]) -> Option<(Vec<u32>, String, &'a [Token<'t>])> {
    let is_dotted = rest.first().is_some_and(|next| next.gap == "." && next.text.len() == 2) && !hour.gap.contains('-');
    let mut parts = Vec::new();
    while parts.len() < 2 {
        let (part, after) = match rest {
            [part, after @ ..] if part.is_figure() && (part.gap == ":" || is_dotted && part.gap == ".") => {
                (part, after)
            }
            [unit, part, after @ ..]
                if part.is_figure() && is_listed(UNITS, unit.text) && part.gap.trim().is_empty() =>
            {
                (part, after)
            }
            _ => break,
        };
        parts.push(part.text.parse::<u32>().ok().filter(|&part| part < 60)?);
        rest = after;
    }
    Some(match rest {
        [digits, after @ ..] if parts.len() == 2 && digits.is_figure() && digits.gap == "." => {
            (parts, format!(".{}", digits.text), after)
        }
        _ => (parts, String::new(), rest),
    })
}

/// The hours of a day period, as bits.
fn hours_of(token: Token, locale: &Locale) -> Option<u32> {
    match token.text {
        "noon" => Some(1 << 12),
        "midnight" => Some(1),
        _ => token.meaning('p', locale).map(i32::unsigned_abs),
    }
}

/// The hour of a twelve-hour clock that lies in a day period.
fn within(written: u32, hours: u32) -> Option<u32> {
    // Twelve at night may belong to either date.
    let slack = if written.is_multiple_of(12) { 0 } else { SLACK };
    let distance = |hour: u32| (0..24).filter(|own| hours >> own & 1 == 1).map(|own| hour.abs_diff(own)).min();
    let [early, late] = [written % 12, written % 12 + 12].map(|hour| (distance(hour).unwrap_or(u32::MAX), hour));
    let (distance, hour) = early.min(late);
    (distance <= slack && early.0 != late.0).then_some(hour)
}

fn offset(tokens: &[Token]) -> Option<String> {
    let (sign, hours, minutes) = match *tokens {
        [] => return Some(String::new()),
        [zone] if is_listed(ZONES, zone.text) => return Some("Z".into()),
        [zone, ref rest @ ..] if is_listed(ZONES, zone.text) => return offset(rest),
        [both] if both.is_figure() && both.text.len() == 4 => (both.gap, &both.text[..2], &both.text[2..]),
        [hours] => (hours.gap, hours.text, "00"),
        // With a space on both sides, a dash leads to the end of a span of time.
        [hours, minutes] if minutes.gap == ":" => (hours.gap, hours.text, minutes.text),
        _ => return None,
    };
    let (sign, hours) = (sign.trim_start(), hours.parse::<u32>().ok()?);
    (matches!(sign, "+" | "-") && hours <= 14 && is_listed("00 30 45", minutes))
        .then(|| format!("{sign}{hours:02}:{minutes}"))
}
