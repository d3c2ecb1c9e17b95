//! Infers the addresses of later pages from the number that changes in them.

/// An address with one number that goes up by `step` from page to page.
#[derive(Debug, PartialEq)]
pub struct Numbering {
    before: String,
    number: u64,
    width: usize,
    step: u64,
    after: String,
}

/// Each run of digits, with where it starts.
fn numbers(url: &str) -> impl Iterator<Item = (usize, &str)> {
    let path_start =
        url.find("://").and_then(|scheme| url[scheme + 3..].find('/').map(|at| scheme + 3 + at)).unwrap_or(0);
    let runs = url[path_start..]
        .split(|character: char| !character.is_ascii_digit())
        .filter(|run| (1..10).contains(&run.len()));
    runs.map(move |run| (run.as_ptr().addr() - url.as_ptr().addr(), run))
}

impl Numbering {
    /// From the addresses of a page and of the next. A first page often has no number, and then the
    /// next one's must be 2, or the first page's `rows`.
    pub fn infer(current: &str, next: &str, is_first: bool, rows: usize) -> Option<Self> {
        let around = |(start, digits): (usize, &str), step| {
            let (before, after) = (next[..start].to_owned(), next[start + digits.len()..].to_owned());
            let width = if digits.starts_with('0') { digits.len() } else { 0 };
            Some(Self { before, number: digits.parse().ok()?, width, step, after })
        };
        let stepped = numbers(next).find_map(|run| {
            let own = around(run, 0)?;
            let earlier: u64 = current.strip_prefix(&own.before)?.strip_suffix(&own.after)?.parse().ok()?;
            around(run, own.number.checked_sub(earlier).filter(|&step| step > 0)?)
        });
        stepped.or_else(|| {
            let is_new = |(_, digits): &(usize, &str)| is_first && numbers(current).all(|(_, old)| old != *digits);
            let mut guesses = numbers(next).filter(is_new).filter_map(|run| match run.1.parse::<usize>().ok()? {
                1 | 2 => around(run, 1),
                offset if offset == rows || offset == rows + 1 => around(run, rows as u64),
                _ => None,
            });
            guesses.next().filter(|_| guesses.next().is_none())
        })
    }

    /// The number of the page before the next one.
    pub fn current(&self) -> u64 {
        self.number.saturating_sub(self.step)
    }

    /// The address `pages` after the next page.
    pub fn ahead(&self, pages: u64) -> String {
        format!("{}{:0width$}{}", self.before, self.number + pages * self.step, self.after, width = self.width)
    }
}

#[test]
fn page_numbers_and_offsets_are_continued_and_cursors_are_not() {
    let after = |current: &str, next: &str, is_first| {
        let url = |path| format!("http://127.0.0.1:82{path}");
        Numbering::infer(&url(current), &url(next), is_first, 25).map(|numbering| numbering.ahead(1)[19..].to_owned())
    };
    assert_eq!(after("/", "/?page=2", true).as_deref(), Some("/?page=3"));
    assert_eq!(after("/c/2", "/c/2?start=25", true).as_deref(), Some("/c/2?start=50"));
    assert_eq!(after("/p/08.html?n=9", "/p/09.html?n=9", false).as_deref(), Some("/p/10.html?n=9"));
    assert_eq!(after("/?o=40&n=20", "/?o=60&n=20", false).as_deref(), Some("/?o=80&n=20"));
    assert_eq!(after("/?after=a7", "/?after=k9x", false), None);
    assert_eq!(after("/", "/?page=2&size=25", true), None);
}
