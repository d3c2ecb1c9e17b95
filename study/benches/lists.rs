//! The time to survey and to read pages of 5,000 and 50,000 elements.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use listwright_protocol::lists::ListQuery;
use listwright_study::page::Flags;
use listwright_study::{Page, lists};

/// An outline of markup: a line for each element, indented by its depth, as `tag class text`.
/// A `#` stands for the number of the row.
const CARD: &str = "article card\n img photo\n h3 title\n  a name Oak tray no. #\n div price\n  del was $#9.00\n  span now $#.50\n \
    ul tags\n  li tag Oak\n  li tag Gift #\n div seller Sold by\n  span shop Shop #\n button add Add to cart";
const TABLE_ROW: &str = "tr row\n td c\n  a name A-#\n td c Ann #\n td c Oslo\n td c 2024-05-01\n td c $#.50";
const MENU: &str = "section group\n h2 name Department #\n ul links\n  li item\n   a to Trays #\n  li item\n   a to Lamps #\n  li item\n   a to Rugs #";

/// Packs a snapshot as `extension/page/snapshot.js` does.
#[derive(Default)]
struct Snapshot {
    words: Vec<i32>,
    strings: Vec<String>,
    nodes: i32,
}

impl Snapshot {
    fn string(&mut self, text: &str) {
        self.words.push(self.strings.len() as i32);
        self.strings.push(text.to_owned());
    }

    fn add(&mut self, outline: &str, base_depth: usize, row: usize) {
        for line in outline.replace('#', &row.to_string()).lines() {
            let depth = (base_depth + line.len() - line.trim_start().len()) as i32;
            let mut parts = line.trim_start().splitn(3, ' ');
            let (tag, class) = (parts.next().unwrap(), parts.next().unwrap());
            let flags = if matches!(tag, "a" | "span" | "del" | "img") { Flags::empty() } else { Flags::BLOCK };
            self.nodes += 1;
            self.string(tag);
            self.words.extend([depth, flags.bits() as i32, self.nodes, 0, 0, 0, 0, 2]);
            let address = format!("https://example.test/{}", self.nodes);
            let extra = match tag {
                "a" => "href",
                "img" => "src",
                _ => "data-at",
            };
            ["class", class, extra, &address].into_iter().for_each(|text| self.string(text));
            if let Some(text) = parts.next() {
                self.nodes += 1;
                self.words.extend([-1, depth + 1]);
                self.string(text);
            }
        }
    }
}

fn page(container: &str, row: &str, elements: usize) -> Page {
    let mut snapshot = Snapshot { strings: vec!["https://example.test/".into()], ..Snapshot::default() };
    snapshot.add(&format!("html page\n body page\n  {container} list"), 0, 0);
    (0..elements / row.lines().count()).for_each(|number| snapshot.add(row, 3, number));
    let text = snapshot.strings.join("\0");
    let words = [&[0, -1, -1, 1, 0, 0, 0, 1280, 900, 0, 0, snapshot.nodes], &snapshot.words[..], &[0]].concat();
    let lead = [i32::from_le_bytes(*b"LWS1"), words.len() as i32, text.len() as i32];
    let bytes: Vec<_> = lead.iter().chain(&words).flat_map(|word| word.to_le_bytes()).chain(text.bytes()).collect();
    Page::decode(&bytes).unwrap()
}

fn lists(criterion: &mut Criterion) {
    for (name, container, row) in [("cards", "div", CARD), ("table", "tbody", TABLE_ROW), ("menus", "div", MENU)] {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10);
        for elements in [5_000, 50_000] {
            let page = page(container, row, elements);
            let recipe = lists::read(&page, &ListQuery::default()).unwrap().list.map(|list| list.recipe);
            let query = ListQuery { recipe, ..ListQuery::default() };
            group.bench_function(BenchmarkId::new("survey", elements), |bencher| bencher.iter(|| lists::survey(&page)));
            group.bench_function(BenchmarkId::new("read again", elements), |bencher| {
                bencher.iter(|| lists::read(&page, &query))
            });
        }
    }
}

criterion_group!(benches, lists);
criterion_main!(benches);
