//! What a harvest takes from each page, and how a page's findings become rows.

use std::collections::HashSet;

use listwright_protocol::harvest::{Findings, RecordQuery, WantedCell};
use listwright_protocol::lists::{self, Column, Field, ListQuery};
use listwright_protocol::{Address, Code, Fault};
use listwright_study::mask;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json_path::JsonPath;

use super::site::Clues;
use super::source::{self, Source};

/// As the agent asked for it. A field's `selector` is a source.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Request {
    pub page: Vec<Field>,
    pub rows_at: Option<String>,
    pub row: Vec<Field>,
}

impl Request {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.page.iter().chain(&self.row)
    }
}

/// The rows that one page gave.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sheet {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
    /// Each row's own link, where the study read the rows as a list.
    pub links: Vec<Option<Address>>,
    pub language: Option<String>,
    pub clues: Clues,
}

impl Sheet {
    pub fn cells(&self, place: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row[place].as_str()).filter(|cell| !cell.is_empty())
    }

    /// The keys of the columns that no row fills.
    pub fn gaps(&self) -> Vec<String> {
        let empty = self.columns.iter().enumerate().filter(|(place, _)| self.cells(*place).next().is_none());
        empty.map(|(_, column)| column.key.clone()).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.rows.iter().flatten().all(String::is_empty)
    }

    /// Whether something that was asked for is not there.
    pub fn is_wanting(&self) -> bool {
        self.is_blank() || !self.gaps().is_empty()
    }
}

/// For each field, its path into the page's data; those with none are the study's to read.
type Paths = Vec<Option<JsonPath>>;

pub struct Recipe {
    request: Request,
    query: RecordQuery,
    page_paths: Paths,
    rows_path: Option<JsonPath>,
    row_paths: Paths,
}

impl Recipe {
    pub fn new(request: &Request) -> Result<Self, Fault> {
        let mut names = HashSet::new();
        if let Some(field) =
            request.fields().find(|field| field.name.trim().is_empty() || !names.insert(field.name.to_lowercase()))
        {
            return Err(Code::BadArgument
                .because(format!("Each field needs a unique name, and \"{:.80}\" is empty or repeated.", field.name)));
        }
        let mut query =
            RecordQuery { facts: request.page.is_empty() && request.rows_at.is_none(), ..RecordQuery::default() };
        let (page_paths, mut rows_path, mut row_paths);
        (query.page, page_paths) = split(&request.page, Source::parse)?;
        (rows_path, row_paths) = (None, Vec::new());
        let sourced = !request.row.is_empty() && request.row.iter().all(|field| field.selector.is_some());
        match request.rows_at.as_deref().map(Source::parse).transpose()? {
            None => {}
            Some(Source::Path(path)) => {
                let paths = request.row.iter().map(|field| Field {
                    selector: field.selector.clone().or(Some(format!("$['{}']", field.name))),
                    ..field.clone()
                });
                (rows_path, row_paths) = (Some(path), split(&paths.collect::<Vec<_>>(), Source::parse_in_data)?.1);
            }
            Some(Source::Css { selector, attribute }) if selector.is_empty() || attribute.is_some() => {
                return Err(Code::BadArgument.because("rows.at is the CSS or the JSONPath of the rows, with no @attr."));
            }
            Some(Source::Css { selector, .. }) if sourced => {
                (query.row, row_paths) = split(&request.row, Source::parse)?;
                query.rows_at = Some(selector);
            }
            Some(Source::Css { selector, .. }) => {
                query.list =
                    Some(ListQuery { selector: Some(selector), fields: request.row.clone(), ..ListQuery::default() });
            }
        }
        query.data = rows_path.is_some() || page_paths.iter().chain(&row_paths).any(Option::is_some);
        Ok(Self { request: request.clone(), query, page_paths, rows_path, row_paths })
    }

    pub fn query(&self) -> RecordQuery {
        self.query.clone()
    }

    /// Whether the columns are each page's own, and not named beforehand.
    pub fn is_open(&self) -> bool {
        self.query.facts || (self.has_rows() && self.request.row.is_empty())
    }

    /// Whether some values are the study's to choose, and not a selector's.
    pub fn infers(&self) -> bool {
        self.query.facts || self.request.page.iter().any(|field| field.selector.is_none())
    }

    pub fn has_rows(&self) -> bool {
        self.request.rows_at.is_some()
    }

    pub fn sheet(&self, findings: Findings) -> Sheet {
        let data: Vec<Value> = findings.data.iter().filter_map(|text| serde_json::from_str(text).ok()).collect();
        let mut columns: Vec<Column> = self.request.page.iter().map(asked).collect();
        let mut shared = fill(&self.request.page, &self.page_paths, findings.page, &data);
        let read_by_study = self.page_paths.iter().enumerate().filter(|(_, path)| path.is_none());
        let mut choices: Vec<_> = read_by_study.map(|(place, _)| place).zip(findings.choices).collect();
        choices.retain(|(place, _)| self.request.page[*place].selector.is_none());
        let mut clues = Clues { choices, spots: findings.spots, loose_facts: Vec::new() };
        for fact in findings.facts {
            clues.loose_facts.extend(fact.may_be_frame.then_some(columns.len()));
            columns.push(found(&fact.name));
            shared.push(fact.value);
        }
        let mut sheet = match (&self.rows_path, findings.list) {
            (Some(path), _) => self.rows_of_data(source::find(path, &data)),
            (None, Some(list)) => self.rows_of_list(list),
            (None, None) => {
                let rows = if self.has_rows() { findings.rows } else { vec![Vec::new()] };
                let rows =
                    rows.into_iter().map(|cells| fill(&self.request.row, &self.row_paths, cells, &data)).collect();
                Sheet { columns: self.request.row.iter().map(asked).collect(), rows, ..Sheet::default() }
            }
        };
        // A page's own fields are kept even where it has none of the rows.
        if sheet.rows.is_empty() && shared.iter().any(|cell| !cell.is_empty()) {
            sheet.rows.push(vec![String::new(); sheet.columns.len()]);
        }
        (sheet.language, sheet.clues) = (findings.language, clues);
        sheet.columns.splice(..0, columns);
        sheet.rows.iter_mut().for_each(|row| drop(row.splice(..0, shared.clone())));
        sheet
    }

    fn rows_of_list(&self, list: lists::List) -> Sheet {
        let named = |column: &Column| self.request.row.iter().find(|field| field.name == column.name).map(asked);
        let columns = list.columns.iter().map(|column| named(column).unwrap_or_else(|| found(&column.name))).collect();
        let (rows, links) = list.rows.into_iter().map(|row| (row.cells, row.link)).unzip();
        Sheet { columns, rows, links, ..Sheet::default() }
    }

    fn rows_of_data(&self, mut items: Vec<&Value>) -> Sheet {
        if let [Value::Array(inner)] = items[..] {
            items = inner.iter().collect();
        }
        if !self.request.row.is_empty() {
            let row = |item| fill(&self.request.row, &self.row_paths, Vec::new(), std::slice::from_ref(item));
            return Sheet {
                columns: self.request.row.iter().map(asked).collect(),
                rows: items.into_iter().map(row).collect(),
                ..Sheet::default()
            };
        }
        let mut seen = HashSet::new();
        let keys_of =
            |item: &&Value| item.as_object().map_or(vec!["value".to_owned()], |item| item.keys().cloned().collect());
        let keys: Vec<String> =
            items.iter().flat_map(keys_of).filter(|key| !key.starts_with('@') && seen.insert(key.clone())).collect();
        let cell = |item: &Value, key: &String| {
            source::cell(item.get(key).or((!item.is_object() && key == "value").then_some(item)))
        };
        let rows = items.iter().map(|item| keys.iter().map(|key| cell(item, key)).collect()).collect();
        Sheet { columns: keys.iter().map(|key| found(key)).collect(), rows, ..Sheet::default() }
    }
}

fn split(fields: &[Field], parse: fn(&str) -> Result<Source, Fault>) -> Result<(Vec<WantedCell>, Paths), Fault> {
    let (mut wanted, mut paths) = (Vec::new(), Vec::new());
    for field in fields {
        let (selector, attribute) = match field.selector.as_deref().map(parse).transpose()? {
            Some(Source::Path(path)) => {
                paths.push(Some(path));
                continue;
            }
            Some(Source::Css { selector, attribute }) => (Some(selector), attribute),
            None => (None, None),
        };
        paths.push(None);
        wanted.push(WantedCell { field: Field { selector, ..field.clone() }, attribute });
    }
    Ok((wanted, paths))
}

/// One cell for each field: from its path, or else the next that the study read.
fn fill(fields: &[Field], paths: &Paths, read: Vec<String>, data: &[Value]) -> Vec<String> {
    let mut read = read.into_iter();
    let cell = |(field, path): (&Field, &Option<JsonPath>)| match path {
        Some(path) => mask::labelled(&field.name, &source::cell(source::find(path, data))).into_owned(),
        None => read.next().unwrap_or_default(),
    };
    fields.iter().zip(paths).map(cell).collect()
}

pub fn asked(field: &Field) -> Column {
    Column { key: format!("asked:{}", field.name), name: field.name.clone(), kind: field.kind.unwrap_or_default() }
}

fn found(name: &str) -> Column {
    Column { key: format!("found:{name}"), name: name.to_owned(), kind: Default::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(sources: &[(&str, &str)]) -> Vec<Field> {
        let field = |&(name, source): &(&str, &str)| Field {
            name: name.into(),
            description: None,
            kind: None,
            selector: Some(source.into()),
        };
        sources.iter().map(field).collect()
    }

    fn rows(request: &Request, page: &[&str]) -> Vec<Vec<String>> {
        let data = vec![r#"{"sku": "A1", "reviews": [{"by": "Ann", "stars": 5}, {"by": "Bo", "note": "ok"}]}"#.into()];
        let page = page.iter().map(|&cell| cell.into()).collect();
        Recipe::new(request).unwrap().sheet(Findings { page, data, ..Findings::default() }).rows
    }

    #[test]
    fn cells_from_the_page_and_from_its_data_keep_their_order() {
        let page = fields(&[("a", "h1"), ("b", "$.sku"), ("c", "p@title")]);
        assert_eq!(rows(&Request { page, ..Request::default() }, &["x", "y"]), [["x", "A1", "y"]]);
    }

    #[test]
    fn rows_may_come_from_data_and_repeat_the_pages_fields() {
        let mut request =
            Request { page: fields(&[("sku", "$.sku")]), rows_at: Some("$.reviews".into()), row: Vec::new() };
        assert_eq!(rows(&request, &[]), [["A1", "Ann", "5", ""], ["A1", "Bo", "", "ok"]]);
        request.row = fields(&[("who", "by")]);
        assert_eq!(rows(&request, &[]), [["A1", "Ann"], ["A1", "Bo"]]);
    }

    #[test]
    fn two_fields_cannot_share_a_name() {
        let page = fields(&[("a", "h1"), ("A", "h2")]);
        assert_eq!(Recipe::new(&Request { page, ..Request::default() }).err().unwrap().code, Code::BadArgument);
    }
}
