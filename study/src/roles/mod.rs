//! What a field is for, and whether a label is the field that a caller asked for. Lists and harvests share it.

#[cfg(test)]
mod tests;
mod wanted;
mod words;

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use self::wanted::{Likeness, Wanted};
use self::words::Words;

macro_rules! roles {
    ($($role:ident $name:literal,)*) => {
        /// What a field says about its row or page.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Role {
            $($role,)*
        }

        impl Role {
            pub const ALL: &[Self] = &[$(Self::$role,)*];

            /// The name of a column that has this role and no heading.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

roles! {
    Title "title", Price "price", OldPrice "old price", Discount "discount", Currency "currency", Date "date",
    Updated "updated", Author "author", Description "description", Body "body", Brand "brand", Company "company",
    Seller "seller", Location "location", Address "address", Category "category", Tags "tags", Rating "rating",
    Reviews "reviews", Comments "comments", Views "views", Votes "votes", Availability "availability", Sku "sku",
    Gtin "gtin", Id "id", Status "status", Phone "phone", Email "email", Website "website", Link "link", Image "image",
    Quantity "quantity", Salary "salary", Duration "duration", Size "size", Colour "colour", Weight "weight",
    Shipping "shipping", Sender "sender", Recipient "recipient", Year "year",
}

/// Each line of `words.txt` has a role's name and its other names. Keys have no spaces.
static BY_PHRASE: LazyLock<HashMap<String, Role>> = LazyLock::new(|| {
    let mut by_phrase = HashMap::new();
    for (&role, line) in Role::ALL.iter().zip(include_str!("words.txt").lines()) {
        for phrase in line.split([':', '|']) {
            by_phrase.insert(words::split(phrase).concat(), role);
        }
    }
    by_phrase
});

impl Role {
    /// The role that a whole name or label means: `Preis:`, `datePublished`, `product_name`.
    pub fn of(name: &str) -> Option<Self> {
        Words::of(name).role
    }

    /// The role that the end of a longer name or class means: `card__old-price`, "Net weight".
    pub fn ending(name: &str) -> Option<Self> {
        let words = words::split(name);
        (words.len().saturating_sub(3)..words.len()).find_map(|start| Self::of_words(&words[start..]))
    }

    fn of_words(words: &[String]) -> Option<Self> {
        let phrase = words.concat();
        let singular = || match phrase.strip_suffix("ies") {
            Some(stem) => BY_PHRASE.get(&format!("{stem}y")),
            None => BY_PHRASE.get(phrase.strip_suffix('s').filter(|stem| stem.len() > 2)?),
        };
        BY_PHRASE.get(&phrase).or_else(singular).or((phrase == "tag").then_some(&Self::Tags)).copied()
    }

    /// Whether a field of the other role will do where there is none of this one.
    pub fn accepts(self, other: Self) -> bool {
        use Role::*;
        matches!(
            (self, other),
            (Description, Body)
                | (Body, Description)
                | (Date, Updated)
                | (Author, Sender)
                | (Sender, Author)
                | (Location, Address)
                | (Address, Location)
                | (Company, Seller)
                | (Seller, Company)
                | (Id, Sku)
                | (Sku, Id)
                | (Website, Link)
                | (Salary, Price)
        )
    }
}
