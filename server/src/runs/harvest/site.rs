//! What a site's first pages teach about all of them: what is the same on each is the site's frame, and the place
//! that has a field on most has it on the rest.

use std::collections::{HashMap, HashSet};

use listwright_protocol::harvest::Choice;

use super::recipe::Sheet;

/// How many pages are held back to learn from.
const SAMPLE: usize = 8;
/// Fewer may agree by chance.
const FEWEST: usize = 3;

/// What a page offered beside the values that it gave. Each number is a column's place.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Clues {
    /// For each field that was asked for by name.
    pub choices: Vec<(usize, Vec<Choice>)>,
    pub spots: Vec<Choice>,
    /// The facts that may be the site's own.
    pub loose_facts: Vec<usize>,
}

/// A page's sheet, with whatever the caller needs to store it.
pub type Held<T> = (T, Sheet);

pub struct Sites<T> {
    held: HashMap<String, Vec<Held<T>>>,
    lessons: HashMap<String, Lesson>,
}

impl<T> Sites<T> {
    /// Only sites with enough of the planned pages are studied.
    pub fn of(pages: impl Iterator<Item = String>) -> Self {
        let mut counts: HashMap<String, usize> = HashMap::new();
        pages.for_each(|site| *counts.entry(site).or_default() += 1);
        let held = counts.into_iter().filter(|(_, count)| *count >= FEWEST).map(|(site, _)| (site, Vec::new()));
        Self { held: held.collect(), lessons: HashMap::new() }
    }

    /// Takes a page, and gives those that can now be stored.
    pub fn add(&mut self, site: &str, mut page: Held<T>) -> Vec<Held<T>> {
        let Some(held) = self.held.get_mut(site) else {
            self.lessons.get(site).into_iter().for_each(|lesson| lesson.apply(&mut page.1));
            return vec![page];
        };
        held.push(page);
        if held.len() < SAMPLE { Vec::new() } else { self.release(site) }
    }

    /// Drops held pages that are to be read again.
    pub fn forget(&mut self, is_dropped: impl Fn(&T) -> bool) {
        self.held.values_mut().for_each(|held| held.retain(|(page, _)| !is_dropped(page)));
    }

    pub fn holds_any(&self) -> bool {
        self.held.values().any(|held| !held.is_empty())
    }

    /// Gives all the pages that are still held.
    pub fn finish(&mut self) -> Vec<Held<T>> {
        let sites: Vec<String> = self.held.keys().cloned().collect();
        sites.iter().flat_map(|site| self.release(site)).collect()
    }

    fn release(&mut self, site: &str) -> Vec<Held<T>> {
        let mut pages = self.held.remove(site).unwrap_or_default();
        let lesson = Lesson::of(&pages.iter().map(|(_, sheet)| sheet).collect::<Vec<_>>());
        pages.iter_mut().for_each(|(_, sheet)| lesson.apply(sheet));
        self.lessons.insert(site.to_owned(), lesson);
        pages
    }
}

#[derive(Default)]
struct Lesson {
    /// Each is a column's key and a value.
    frame: HashSet<(String, String)>,
    /// By the column's key.
    usual_places: HashMap<String, u32>,
}

impl Lesson {
    fn of(sheets: &[&Sheet]) -> Self {
        // Pages with the same cells are one record under several addresses, and not a frame.
        let distinct: HashSet<_> = sheets.iter().map(|sheet| (&sheet.rows, texts(&sheet.clues.spots))).collect();
        if distinct.len() < FEWEST {
            return Self::default();
        }
        let frame = sheets.iter().map(|sheet| loose_values(sheet)).reduce(|all, own| &all & &own).unwrap_or_default();
        let mut lesson = Self { frame, usual_places: HashMap::new() };
        let mut counts: HashMap<(&String, u32), usize> = HashMap::new();
        for sheet in sheets {
            for (column, choices) in &sheet.clues.choices {
                let key = &sheet.columns[*column].key;
                let Some(best) = lesson.candidates(key, choices).next() else { continue };
                // The value of structured data is often shown too, with nothing to name it.
                let shown = choices.iter().chain(&sheet.clues.spots).filter(|other| other.value == best.value);
                let places: HashSet<u32> = shown.filter_map(|shown| shown.place).collect();
                places.into_iter().for_each(|place| *counts.entry((key, place)).or_default() += 1);
            }
        }
        let mut usual: Vec<_> =
            counts.into_iter().filter(|(_, count)| *count >= FEWEST && 2 * count > sheets.len()).collect();
        usual.sort_by_key(|&((_, place), count)| (count, place));
        lesson.usual_places = usual.into_iter().map(|((key, place), _)| (key.clone(), place)).collect();
        lesson
    }

    fn candidates<'c>(&self, key: &str, choices: &'c [Choice]) -> impl Iterator<Item = &'c Choice> {
        choices.iter().filter(move |choice| !choice.may_be_frame || !self.is_frame(key, &choice.value))
    }

    fn is_frame(&self, key: &str, value: &str) -> bool {
        self.frame.contains(&(key.to_owned(), value.to_owned()))
    }

    fn apply(&self, sheet: &mut Sheet) {
        let Clues { choices, spots, loose_facts } = std::mem::take(&mut sheet.clues);
        for (column, choices) in choices {
            let key = &sheet.columns[column].key;
            let is_usual =
                |choice: &&Choice| choice.place.is_some() && choice.place.as_ref() == self.usual_places.get(key);
            let best = self.candidates(key, &choices).next();
            let usual =
                self.candidates(key, &choices).find(is_usual).filter(|_| best.is_some_and(|best| best.may_be_frame));
            // What every page shows is kept where nothing else is found, but not what every page only has in a `<meta>`.
            let shown = choices.first().filter(|first| first.place.is_some());
            let value = usual.or(best).or(spots.iter().find(is_usual)).or(shown).map(|choice| choice.value.clone());
            sheet.rows.iter_mut().for_each(|row| row[column] = value.clone().unwrap_or_default());
        }
        for column in loose_facts.into_iter().rev() {
            if sheet.cells(column).next().is_some_and(|value| self.is_frame(&sheet.columns[column].key, value)) {
                sheet.columns.remove(column);
                sheet.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
    }
}

fn texts(choices: &[Choice]) -> Vec<&str> {
    choices.iter().map(|choice| choice.value.as_str()).collect()
}

/// The values of a page that may be its site's, each with its column's key.
fn loose_values(sheet: &Sheet) -> HashSet<(String, String)> {
    let facts = sheet.clues.loose_facts.iter().filter_map(|&column| Some((column, sheet.cells(column).next()?)));
    let choices = sheet.clues.choices.iter().flat_map(|(column, choices)| {
        choices.iter().filter(|choice| choice.may_be_frame).map(|choice| (*column, choice.value.as_str()))
    });
    facts.chain(choices).map(|(column, value)| (sheet.columns[column].key.clone(), value.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use listwright_protocol::harvest::{Fact, Findings};
    use listwright_protocol::lists::Field;

    use super::super::{Recipe, Request};
    use super::*;

    fn guess(value: impl ToString, place: u32) -> Choice {
        Choice { value: value.to_string(), place: Some(place).filter(|&place| place > 0), may_be_frame: true }
    }

    /// The row of each of ten pages.
    fn rows(names: &[&str], page: impl Fn(usize) -> Findings) -> Vec<String> {
        let field = |name: &&str| Field { name: (*name).into(), description: None, kind: None, selector: None };
        let recipe = Recipe::new(&Request { page: names.iter().map(field).collect(), ..Request::default() }).unwrap();
        let mut sites = Sites::of(std::iter::repeat_n("a.test".to_owned(), 10));
        let mut stored: Vec<_> = (0..10).flat_map(|at| sites.add("a.test", (at, recipe.sheet(page(at))))).collect();
        stored.extend(sites.finish());
        stored.into_iter().map(|(_, sheet)| sheet.rows[0].join(", ")).collect()
    }

    fn by_name(choices: Vec<Choice>, spots: Vec<Choice>) -> Findings {
        let page = vec![choices.first().map(|best| best.value.clone()).unwrap_or_default()];
        Findings { page, choices: vec![choices], spots, ..Findings::default() }
    }

    #[test]
    fn what_is_the_same_on_every_page_gives_way() {
        let titles = rows(&["title"], |at| by_name(vec![guess("Shop", 1), guess(at, 2)], vec![guess(at, 2)]));
        assert_eq!(titles.concat(), "0123456789");
        assert_eq!(rows(&["description"], |at| by_name(vec![guess("We sell", 0)], vec![guess(at, 2)])).concat(), "");
        assert_eq!(rows(&["body"], |at| by_name(vec![guess("x", 1)], vec![guess(at, 2)])).concat(), "x".repeat(10));
    }

    #[test]
    fn a_field_that_most_pages_have_is_found_in_its_place_on_the_rest() {
        let page = |at: usize| {
            let named = Some(guess(at, 0)).filter(|_| at % 4 != 1);
            by_name(named.into_iter().collect(), vec![guess("New", 6), guess(at, 7)])
        };
        assert_eq!(rows(&["sku"], page).concat(), "0123456789");
    }

    #[test]
    fn only_loose_facts_are_dropped_as_frame() {
        let fact = |name: &str, value: String, may_be_frame| Fact { name: name.into(), value, may_be_frame };
        let facts = |at: usize| {
            vec![
                fact("hotline", "555".into(), true),
                fact("status", "open".into(), false),
                fact("body", at.to_string(), true),
            ]
        };
        let rows = rows(&[], |at| Findings { facts: facts(at), ..Findings::default() });
        assert_eq!([&rows[0], &rows[9]], ["open, 0", "open, 9"]);
    }
}
