//! The other parts of a pager that stand by the control.

use super::{Candidate, Nearby};
use crate::lists::controls::meaning::{Basis, Meaning};
use crate::lists::controls::{Control, is_in_pager};
use crate::model::Features;
use crate::model::Leaning::{Against, Either, For};

pub fn add<'p>(features: &mut Features, nearby: &Nearby<'_, 'p>, candidate: &Candidate<'_, 'p>) {
    features.add("is in a block named as a pager", For, is_in_pager(candidate.node));
    features.add("is by a line such as 1-20 of 90", For, nearby.is_by_position(candidate.node));
    let Some(numbers) = candidate.numbers else {
        let has_partner = candidate.control.is_some_and(|control| nearby.has_partner(control));
        let is_bare = |control: &Control| control.address.is_none() && control.basis != Basis::Words;
        let is_alone = !has_partner && !nearby.is_by_position(candidate.node);
        features.add("is a lone arrow with no address", Against, is_alone && candidate.control.is_some_and(is_bare));
        return features.add("has a partner that leads the other way", For, has_partner);
    };
    let has_neighbour = nearby.following(Some(numbers)).or(nearby.preceding(Some(numbers))).is_some();
    let is_arrow = |control: &Control<'p>| {
        !matches!(control.meaning, Meaning::Page(_) | Meaning::Span(..) | Meaning::More | Meaning::Blank)
            && nearby.is_beside(numbers, control.node)
    };
    features.add("has page numbers", Either, true);
    features.add("has the number of an adjacent page", For, has_neighbour);
    let is_worded = candidate.control.is_some_and(|control| control.basis == Basis::Words);
    features.add("has numbers and a next", For, is_worded && has_neighbour);
    features.add("has numbers with an arrow", For, nearby.controls.iter().any(is_arrow));
}

#[cfg(test)]
mod tests {
    use super::super::testing::fires;

    #[test]
    fn a_control_may_have_company() {
        let partner = "has a partner that leads the other way";
        assert!(fires(partner, "<button>Previous</button><button>Next</button>"));
        assert!(!fires(partner, "<button>Next</button>"));
        assert!(fires("is a lone arrow with no address", "<button>›</button>"));
        assert!(!fires("is a lone arrow with no address", "<button>‹</button><button>›</button>"));
        assert!(fires("is by a line such as 1-20 of 90", "<span>1–6 of 40</span><button>›</button>"));
        assert!(fires("is in a block named as a pager", "<nav aria-label=Pagination><button>›</button></nav>"));
    }

    #[test]
    fn numbers_may_have_an_arrow() {
        let numbers = "<b>1</b> <a href='?p=2'>2</a>";
        assert!(fires("has the number of an adjacent page", &format!("<p>{numbers}</p>")));
        assert!(!fires("has numbers with an arrow", &format!("<p>{numbers}</p>")));
        assert!(fires("has numbers with an arrow", &format!("<p>{numbers} <a href='?p=2'>›</a></p>")));
    }
}
