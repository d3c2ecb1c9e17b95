//! The controls that lead to the rest of a list.

use crate::{Address, Handle};

messages! {
    file "pager";
    calls {}
    judgments {}

    #[derive(Default)]
    pub struct Pager {
        pub kind: PagerKind,
        /// Leads to the next page, or loads more. Absent on the last page.
        pub next: Option<Control>,
        pub previous: Option<Control>,
        pub first: Option<Control>,
        /// Loads earlier rows above the list.
        pub earlier: Option<Control>,
        /// Closed groups or sections of the list, whose rows are not shown.
        pub folded: Vec<Handle>,
        /// Other controls that may lead to more rows, the likeliest first.
        pub leads: Vec<Lead>,
        /// The place of this page among the pages, from 1.
        pub current: Option<u32>,
        /// The highest page that the pager names.
        pub last: Option<u32>,
        /// The worker fills this in from `next`.
        pub selector: Option<String>,
    }

    #[derive(Copy, Eq, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum PagerKind {
        /// `next` has an address that loads the next page.
        Link,
        /// `next` must be pressed, and replaces the rows.
        Button,
        /// `next` must be pressed, and adds rows.
        More,
        Scroll,
        #[default]
        None,
    }

    /// A control that is the way to more rows only if trying it brings some.
    pub struct Lead {
        pub control: Control,
        pub way: LeadWay,
        pub basis: LeadBasis,
        /// What a person would call it. It is the same on each page.
        pub label: String,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum LeadWay {
        Onward,
        Back,
        /// It stands between two rows, for those that are left out there.
        Fold,
    }

    /// What recommends a lead, from most to least.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum LeadBasis {
        /// It links to a variation of the list's own address.
        Address,
        /// A lone link to the address with the number after or before. It serves once such addresses have been pages of the list.
        Sequel,
        Words,
        /// An arrow, or one of a pair of icons.
        Shape,
        /// A lone button directly below the rows.
        Place,
        /// The second of two buttons. It is never tried, but serves once it has been proved on an earlier page.
        Company,
        /// It looks like a way on, but may do something else, so it is only reported.
        Unsafe,
    }

    pub struct Control {
        pub handle: Handle,
        /// Where it leads, if it is a link to another http(s) address or to a route in the fragment.
        pub address: Option<Address>,
    }
}

impl Lead {
    /// Whether it is a link to follow that way. `has_turned` once addresses like this page's have been pages of the list.
    pub fn is_link(&self, way: LeadWay, has_turned: bool) -> bool {
        self.way == way && (self.basis == LeadBasis::Address || (self.basis == LeadBasis::Sequel && has_turned))
    }
}
