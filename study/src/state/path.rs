//! The grammar of a path: `redux.cart.items[0]`, `replies["/api/a"].pages[*].rows`, `@frame(7).window.x`, `@dom(li)`.

use listwright_protocol::{Code, Fault};
use serde_json::Value;

use crate::mask;

const ROOTS: &str = "redux pinia vuex apollo queries react vue window embedded localStorage sessionStorage replies";
const LONGEST: usize = 2000;

#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// Of an array, an index.
    Key(String),
    Each,
}

#[derive(Debug, Default, PartialEq)]
pub struct Path {
    pub frame: i32,
    pub selector: Option<String>,
    pub steps: Vec<Step>,
}

impl Path {
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let bad = |rest: &str| {
            let near: String = rest.chars().take(40).collect();
            Code::BadArgument.because(format!(
                "The path cannot be read at \"{near}\". A path is keys, never code: a.b[0][\"c d\"][*], or @dom(css). \
                 Call page_state without path to see the paths of this page."
            ))
        };
        let mut path = Self::default();
        let mut rest = text.trim();
        if rest.is_empty() || rest.len() > LONGEST {
            return Err(bad(rest));
        }
        if let Some(inner) = rest.strip_prefix("@dom(") {
            let (selector, after) = inner.rsplit_once(')').ok_or_else(|| bad(rest))?;
            (path.selector, rest) = (Some(selector.trim().to_owned()), after);
        } else if let Some(inner) = rest.strip_prefix("@frame(") {
            let (frame, after) = inner.split_once(')').ok_or_else(|| bad(rest))?;
            (path.frame, rest) = (frame.parse().map_err(|_| bad(rest))?, after);
        } else if rest.starts_with("$.") || rest.starts_with("$[") {
            rest = &rest[1..];
        }
        while !rest.is_empty() {
            let (step, after) = step(rest, path.steps.is_empty()).ok_or_else(|| bad(rest))?;
            path.steps.push(step);
            rest = after;
        }
        let names_a_root =
            matches!(path.steps.first(), Some(Step::Key(key)) if ROOTS.split(' ').any(|root| root == key));
        if path.selector.is_none() && !names_a_root {
            path.steps.insert(0, Step::Key("window".into()));
        }
        Ok(path)
    }
}

fn step(text: &str, is_first: bool) -> Option<(Step, &str)> {
    if let Some(inner) = text.strip_prefix('[') {
        if inner.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(inner).into_iter::<String>();
            let key = strings.next()?.ok()?;
            return Some((Step::Key(key), inner[strings.byte_offset()..].strip_prefix(']')?));
        }
        if let Some(quoted) = inner.strip_prefix('\'') {
            return quoted.split_once("']").map(|(key, rest)| (Step::Key(key.into()), rest));
        }
        return match inner.split_once(']')? {
            ("*" | "", rest) => Some((Step::Each, rest)),
            (index, rest) => index.parse::<i32>().ok().map(|_| (Step::Key(index.into()), rest)),
        };
    }
    let text = text.strip_prefix('.').or(is_first.then_some(text))?;
    if let Some(rest) = text.strip_prefix('*') {
        return Some((Step::Each, rest));
    }
    let (key, rest) = text.split_at(text.find(|letter| !is_plain(letter)).unwrap_or(text.len()));
    (!key.is_empty()).then(|| (Step::Key(key.into()), rest))
}

fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$' | '-')
}

/// The text that parses to these steps, with each key as the masked tree has it.
pub fn write(frame: i32, steps: &[Step]) -> String {
    let mut text = if frame == 0 { String::new() } else { format!("@frame({frame})") };
    for step in steps {
        match step {
            Step::Each => text += "[*]",
            Step::Key(key) => match mask::text(key) {
                key if key.is_empty() || !key.chars().all(is_plain) => text += &format!("[{}]", Value::from(key)),
                key if text.is_empty() => text += &key,
                key => text += &format!(".{key}"),
            },
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn other_spellings_mean_the_same() {
        let wanted = Path::parse("window.app.rows[*][0]").unwrap();
        for text in ["$.app.rows.*.0", "app['rows'][][0]", " [\"app\"].rows[*].0 "] {
            assert_eq!(Path::parse(text).unwrap(), wanted, "{text}");
        }
        assert_eq!(Path::parse("@dom(li:not(.ad))[*].text").unwrap().selector.unwrap(), "li:not(.ad)");
    }

    #[test]
    fn code_is_refused() {
        for text in ["", "store.getState()", "a + b", "a[b]", "a..b", "a[?(@.b)]", "@dom(li", "@frame(x).a"] {
            assert_eq!(Path::parse(text).unwrap_err().code, Code::BadArgument, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::values::seeded())]

        #[test]
        fn a_written_path_parses_back(frame in 0..3, keys in prop::collection::vec(prop::option::of(r#"[]\["'.*\\ aé0]{0,4}"#), 0..5)) {
            let keys = keys.into_iter().map(|key| key.map_or(Step::Each, Step::Key));
            let steps: Vec<_> = std::iter::once(Step::Key("redux".into())).chain(keys).collect();
            prop_assert_eq!(Path::parse(&write(frame, &steps)).unwrap(), Path { frame, selector: None, steps });
        }
    }
}
