//! How well a label fits the field that a caller asked for.

use super::Role;
use super::words::Words;

/// From the weakest fit to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The field's description has every word of the label, and the label has this many.
    Described(usize),
    /// A role that will do in its place: an address for `location`.
    Related,
    /// The name with a word that narrows it: "Net weight" for `weight`.
    Narrower,
    /// The same role, in other words or another language; or the name with one letter wrong.
    Synonym,
    Same,
}

/// A field that was asked for by its name and perhaps a description.
pub struct Wanted {
    name: Words,
    description: Words,
}

fn is_same_word(one: &str, other: &str) -> bool {
    one.trim_end_matches('s') == other.trim_end_matches('s')
}

fn is_akin(one: &str, other: &str) -> bool {
    let role = |word: &str| Role::of_words(&[word.to_owned()]).filter(|_| word.len() > 2);
    is_same_word(one, other) || role(one).is_some_and(|own| Some(own) == role(other))
}

impl Wanted {
    pub fn new(name: &str, description: Option<&str>) -> Self {
        Self { name: Words::of(name), description: Words::of(description.unwrap_or_default()) }
    }

    /// What its name means, or else its description.
    pub fn role(&self) -> Option<Role> {
        self.name.role.or(self.description.role)
    }

    /// For a value whose role is known, whatever it is called.
    pub fn likeness_of_role(&self, role: Role) -> Option<Likeness> {
        let own = self.role()?;
        if own == role { Some(Likeness::Synonym) } else { own.accepts(role).then_some(Likeness::Related) }
    }

    /// Whether a label has each word of the name, and others: "Price per night" for `price`.
    pub fn is_part_of(&self, label: &str) -> bool {
        let Words { telling, role } = Words::of(label);
        let is_ours = self.name.role.is_none() || role.is_none();
        is_ours
            && !self.name.telling.is_empty()
            && self.name.telling.iter().all(|own| telling.iter().any(|word| is_akin(own, word)))
    }

    /// For a label, a heading, a property's name or a class. `None` where it is another field.
    pub fn likeness(&self, label: &str) -> Option<Likeness> {
        let Words { telling: label, role } = Words::of(label);
        let (name, description) = (&self.name.telling, &self.description.telling);
        if label.is_empty() || name.is_empty() {
            return None;
        }
        let (joined, own) = (label.concat(), name.concat());
        // "Rating" and "ratings" differ by more than their number.
        let is_other_role = role.zip(self.name.role).is_some_and(|(one, other)| one != other);
        if is_same_word(&joined, &own) && !is_other_role {
            return Some(Likeness::Same);
        }
        let is_misspelt = own.len() > 4 && self.name.role.is_none() && strsim::damerau_levenshtein(&joined, &own) == 1;
        let is_reordered = label.len() == name.len()
            && label.len() > 1
            && !is_other_role
            && label.iter().all(|word| name.iter().any(|own| is_akin(own, word)));
        // "Old price" has a role of its own, so it is no narrower price.
        let is_narrower = label.len() > 1
            && role.is_none()
            && (label[1..] == **name || (self.name.role.is_some() && Role::of_words(&label[1..]) == self.name.role));
        // "The seller's name" does not ask for the subject's own name.
        let is_described = label.iter().all(|word| description.iter().any(|own| is_same_word(own, word)))
            && (label.len() > 1 || role != Some(Role::Title));
        let fits = [
            role.and_then(|role| self.likeness_of_role(role)),
            ((is_misspelt && !own.contains(char::is_numeric)) || is_reordered).then_some(Likeness::Synonym),
            is_narrower.then_some(Likeness::Narrower),
            is_described.then_some(Likeness::Described(label.len())),
        ];
        fits.into_iter().flatten().max()
    }
}
