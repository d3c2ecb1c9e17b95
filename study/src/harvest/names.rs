//! Column names from labels and property names.

/// `ratingValue` and `Rating value:` both give `rating_value`.
pub fn column(label: &str) -> String {
    let mut name = String::with_capacity(label.len());
    let mut previous = ' ';
    for character in label.chars() {
        let in_word = |character: char| character.is_alphanumeric() || matches!(character, '\u{300}'..='\u{1fff}');
        if in_word(character) {
            if !name.is_empty() && (!in_word(previous) || previous.is_lowercase() && character.is_uppercase()) {
                name.push('_');
            }
            name.extend(character.to_lowercase());
        }
        previous = character;
    }
    name
}
