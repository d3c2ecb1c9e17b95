//! A name or label as words, however it is spelt: `ratingValue`, `rating_value`, "Rating value:".

use super::Role;
use crate::text::words::{is_among, plain, spaced_at_humps};

/// Words that add nothing to a name. "Product price" is a price, but "shipping price" is another thing.
const FILLERS: &str = "the a an of for in its this each s item row current product job article post book listing page \
    full shown field";
/// Words that may follow a role's name and leave it what it is: "author name", "image url", "view count".
const ENDINGS: &str = "name text value label count number url";

pub struct Words {
    /// Without fillers, unless it has nothing else.
    pub telling: Vec<String>,
    pub role: Option<Role>,
}

pub fn split(name: &str) -> Vec<String> {
    plain(&spaced_at_humps(name)).split_whitespace().map(str::to_owned).collect()
}

impl Words {
    pub fn of(name: &str) -> Self {
        let all = split(name);
        let mut telling = all.clone();
        telling.retain(|word| !is_among(FILLERS, word));
        let role = Role::of_words(&all).or_else(|| Role::of_words(&telling)).or_else(|| match &telling[..] {
            [] => all.iter().any(|word| word == "product" || word == "job").then_some(Role::Title),
            [first, rest @ ..] if first == "number" || first == "num" => Role::of_words(rest),
            // "Author url" is a link, not an author.
            [rest @ .., last] if last == "url" => {
                Role::of_words(rest).filter(|role| matches!(role, Role::Image | Role::Website))
            }
            [rest @ .., last] if is_among(ENDINGS, last) => Role::of_words(rest),
            _ => None,
        });
        Self { telling: if telling.is_empty() { all } else { telling }, role }
    }
}
