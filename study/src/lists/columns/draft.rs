//! A column as it was cut, with the elements that its values came from.

use std::collections::HashSet;

use super::Column;
use super::pieces::Medium;
use crate::Node;
use crate::dom::sketch::ratio;
use crate::values::Form;

/// A column is judged by this many of its values.
const JUDGED: usize = 30;

#[derive(Clone)]
pub struct Draft<'p> {
    /// Its name is the one that the markup suggests, numbered among its namesakes.
    pub column: Column,
    /// That name without its number.
    pub suggested: String,
    pub medium: Medium,
    /// One for each row.
    pub nodes: Vec<Option<Node<'p>>>,
    /// The header over it, in a table.
    pub header: String,
    /// It is the whole of a table's cell.
    pub is_whole: bool,
    /// A label on the page names it, or it was named when it was added.
    pub is_labelled: bool,
    pub is_own_link: bool,
}

impl<'p> Draft<'p> {
    /// A column of text that no slot gave.
    pub fn added(key: String, name: &str, values: impl Iterator<Item = Option<(String, Node<'p>)>>) -> Self {
        let (cells, nodes) =
            values.map(|value| value.map_or((String::new(), None), |(text, node)| (text, Some(node)))).unzip();
        Self {
            column: Column { key, cells, ..Column::default() },
            suggested: name.to_owned(),
            medium: Medium::Text,
            nodes,
            header: String::new(),
            is_whole: false,
            is_labelled: false,
            is_own_link: false,
        }
    }

    pub fn rows(&self) -> usize {
        self.column.cells.len()
    }

    pub fn value(&self, row: usize) -> Option<(&str, Node<'p>)> {
        let text = self.column.cells[row].as_str();
        Some((text, self.nodes[row].filter(|_| !text.is_empty())?))
    }

    pub fn clear(&mut self, row: usize) {
        self.column.cells[row].clear();
    }

    /// The first of its values.
    pub fn sample(&self) -> impl Iterator<Item = (&str, Node<'p>)> + Clone {
        (0..self.rows()).filter_map(|row| self.value(row)).take(JUDGED)
    }

    pub fn filled(&self) -> usize {
        self.column.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Most rows have a value.
    pub fn is_usual(&self) -> bool {
        2 * self.filled() > self.rows()
    }

    /// Among its sample.
    pub fn distinct(&self) -> usize {
        self.sample().map(|(text, _)| text).collect::<HashSet<_>>().len()
    }

    /// The share of its sample that passes a test.
    pub fn share(&self, passes: &dyn Fn(&str, Node<'p>) -> bool) -> f32 {
        ratio(self.sample().filter(|&(text, node)| passes(text, node)).count(), self.sample().count())
    }

    pub fn mean_length(&self) -> usize {
        self.sample().map(|(text, _)| crate::dom::facts::width(text)).sum::<usize>() / self.sample().count().max(1)
    }

    /// The form that most of its values have.
    pub fn form(&self) -> Form {
        let forms: Vec<_> = self.sample().take(9).map(|(text, _)| Form::of(text)).collect();
        let is_usual = |form: &&Form| 2 * forms.iter().filter(|other| other == form).count() > forms.len();
        forms.iter().find(is_usual).copied().unwrap_or(Form::Words)
    }

    pub fn is_text(&self) -> bool {
        self.medium == Medium::Text
    }

    /// Such a column stays apart, so that its values are masked by its name.
    pub fn is_secret(&self) -> bool {
        crate::mask::is_secret_name(&self.suggested)
    }

    /// Whether the page itself names it.
    pub fn is_headed(&self) -> bool {
        self.is_labelled || (self.is_whole && !self.header.is_empty())
    }

    /// Takes in the values of another column.
    pub fn absorb(&mut self, other: Self) {
        let gap = if self.is_text() { " | " } else { " " };
        for (row, (text, node)) in other.column.cells.into_iter().zip(other.nodes).enumerate() {
            let own = &mut self.column.cells[row];
            if own.is_empty() {
                (*own, self.nodes[row]) = (text, node);
            } else if !text.is_empty() && *own != text {
                own.extend([gap, &text]);
            }
        }
    }
}
