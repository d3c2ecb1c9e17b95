//! What the control says of itself.

use super::Candidate;
use crate::lists::controls::Control;
use crate::lists::controls::meaning::{Basis, Meaning};
use crate::model::Features;
use crate::model::Leaning::{Against, Either, For};

pub fn add(features: &mut Features, candidate: &Candidate) {
    let Some(control) = candidate.control else { return };
    let (name, leaning) = match (control.meaning, control.basis) {
        (Meaning::More, _) => ("says more", For),
        (Meaning::Blank, _) => ("is a bare icon", Either),
        (Meaning::Onward, _) => ("is a double arrow", Either),
        (_, Basis::Words) if !says_in_letters(control) => ("is an icon labelled next", For),
        (_, Basis::Words) => ("says next", For),
        (_, Basis::Name) => ("is named next in the markup", For),
        (_, Basis::Sign) => ("is an arrow", Either),
    };
    features.add(name, leaning, true);
    let relations = control.node.attribute("rel").unwrap_or_default();
    features.add("has rel=next", For, relations.split(' ').any(|word| matches!(word, "next" | "prev")));
    let is_set = |name| control.node.attribute(name).is_some_and(|value| value != "false");
    features.add("opens a menu", Against, is_set("aria-haspopup"));
    features.add("unfolds something", Against, control.node.attribute("aria-expanded").is_some());
}

/// Whether a person can read the way off it. Carousels mostly have icons.
pub fn says_in_letters(control: &Control) -> bool {
    let node = control.node;
    let caption = if node.tag() == "input" { node.attribute("value").unwrap_or_default().into() } else { node.text() };
    control.basis == Basis::Words && caption.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::super::testing::fires;

    #[test]
    fn words_names_and_arrows_are_told_apart() {
        assert!(fires("says next", "<button>Weiter</button>"));
        assert!(fires("is named next in the markup", "<button class=next></button>"));
        assert!(fires("is an icon labelled next", "<button aria-label=Next>›</button>"));
        assert!(fires("has rel=next", "<a rel=next href='?page=2'>›</a>"));
        assert!(fires("is an arrow", "<button>›</button>"));
        assert!(!fires("says next", "<button>Show more</button>"));
    }

    #[test]
    fn a_more_may_open_something_else() {
        assert!(fires("opens a menu", "<button aria-haspopup=menu>More</button>"));
        assert!(!fires("opens a menu", "<button aria-haspopup=false>More</button>"));
        assert!(fires("unfolds something", "<button aria-expanded=false>Show more</button>"));
    }
}
