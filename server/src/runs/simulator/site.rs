//! A site's server: its true rows, which of them a page has, and its mishap.

use std::ops::Range;

use serde_json::json;

use super::markup::{self, Sheet};
use super::plan::{Mishap, Pager, Plan, Transport};

const SYLLABLES: [&str; 11] = ["ar", "el", "in", "ol", "um", "ath", "esk", "ird", "omb", "ux", "ayl"];
const THINGS: [&str; 7] = ["kettle", "ladle", "tray", "whisk", "bowl", "grater", "sieve"];
const TOWNS: [&str; 4] = ["Bergen", "Porto", "Ghent", "Tartu"];

#[derive(Clone, PartialEq)]
pub struct Item {
    pub name: String,
    pub town: &'static str,
    pub price: String,
}

pub struct Response {
    pub status: u16,
    pub body: String,
    /// The connection ends before the length that it promised.
    pub is_dropped: bool,
}

impl Response {
    fn new(status: u16, body: impl Into<String>) -> Self {
        Self { status, body: body.into(), is_dropped: false }
    }
}

pub struct Site {
    pub plan: Plan,
    items: Vec<Item>,
    /// Those that were inserted or deleted, and so may be in a whole result or not.
    pub passing: Vec<Item>,
    has_struck: bool,
    /// An outage is over.
    pub is_mended: bool,
}

/// Rows that come or go have a price of their own, since it may be the only column that is read.
fn item(plan: &Plan, id: usize, is_passing: bool) -> Item {
    let initial = markup::letter(match plan.pager {
        Pager::Letters if id < plan.rows => id / plan.per_page,
        Pager::Letters => 0,
        _ => id * 7,
    });
    let (first, second) = (SYLLABLES[id % 11], SYLLABLES[id / 11 % 11]);
    Item {
        name: format!("{initial}{first}{second} {}", THINGS[id % 7]),
        town: TOWNS[id % 4],
        price: format!("€{}.50", if is_passing { 200 + id } else { 11 + id * id % 7 }),
    }
}

impl Site {
    pub fn new(plan: Plan) -> Self {
        let at = |place| item(&plan, place - usize::from(plan.is_twin(place)), plan.mishap == Mishap::Deletion(place));
        Self { plan, items: (0..plan.rows).map(at).collect(), passing: Vec::new(), has_struck: false, is_mended: false }
    }

    /// The rows that were there throughout.
    pub fn lasting(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !self.passing.contains(item))
    }

    pub fn start(&self) -> String {
        markup::address(&self.plan, self.plan.opens_at)
    }

    /// `target` is a path with its query.
    pub fn get(&mut self, target: &str) -> Response {
        let plan = self.plan;
        let is_data = target.starts_with(markup::DATA);
        let address = if is_data { markup::data_address } else { markup::address };
        let Some(page) = (0..markup::MOST_PAGES).find(|&page| address(&plan, page) == target) else {
            return Response::new(404, "<h1>404</h1>");
        };
        if !is_data && plan.transport == Transport::Json {
            return Response::new(200, markup::shell(&plan));
        }
        let is_due = page == plan.moment && plan.mishap != Mishap::None;
        let is_first_time = is_due && !std::mem::replace(&mut self.has_struck, true);
        match plan.mishap {
            Mishap::Insertion(count) if is_first_time => {
                self.passing = (100..100 + count).map(|id| item(&plan, id, true)).collect();
                self.items.splice(..0, self.passing.clone());
            }
            Mishap::Deletion(place) if is_first_time => self.passing.push(self.items.remove(place)),
            _ => {}
        }
        let sheet = self.sheet(page);
        let whole = if is_data { sheet.reply() } else { sheet.document() };
        // A session that has expired stays so for every page.
        let is_out = !self.is_mended && (is_due || (self.has_struck && plan.mishap == Mishap::SignedOut));
        let outage = self.outage(&whole, is_data, is_first_time).filter(|_| is_out);
        outage.unwrap_or(Response::new(200, whole))
    }

    fn outage(&self, whole: &str, is_data: bool, is_first_time: bool) -> Option<Response> {
        let (plan, words) = (&self.plan, self.plan.language.words());
        let error = || match plan.is_plain {
            true => format!("<h1>{}</h1>", words.error),
            false => markup::framed(plan, &format!("<div><p>{}</p></div>", words.error)),
        };
        Some(match plan.mishap {
            Mishap::ErrorPage => Response::new(200, error()),
            Mishap::Down => Response::new(if plan.is_plain { 502 } else { 500 }, error()),
            Mishap::DownOnce if is_first_time => Response::new(503, error()),
            Mishap::Blank => Response::new(200, ""),
            Mishap::Cut => Response::new(200, markup::cut(whole, plan.is_plain)),
            Mishap::Dropped => Response { is_dropped: true, ..Response::new(200, markup::cut(whole, plan.is_plain)) },
            Mishap::SignedOut if is_data && plan.is_plain => Response::new(401, words.sign_in),
            Mishap::SignedOut => Response::new(200, markup::login(plan)),
            Mishap::FailedReply if plan.is_plain => Response::new(200, json!({ "error": words.error }).to_string()),
            Mishap::FailedReply => Response::new(200, json!({ "success": false, "items": [] }).to_string()),
            _ => return None,
        })
    }

    /// The places of a page's rows, if it has any.
    fn places(&self, page: usize) -> Range<usize> {
        let Plan { per_page, moment, mishap, pager, .. } = self.plan;
        let keeps_place = matches!(pager, Pager::Cursor | Pager::Letters);
        let edge = |page: usize| {
            let edge = page * per_page;
            let edge = match mishap {
                Mishap::EmptyPage if page > moment => edge - per_page,
                Mishap::Insertion(_) if keeps_place && page > 0 => edge + self.passing.len(),
                Mishap::Deletion(place) if keeps_place && place < edge => edge - self.passing.len(),
                _ => edge,
            };
            edge.min(self.items.len())
        };
        match mishap {
            Mishap::Cap if page >= moment => 0..0,
            Mishap::Overlap(rows) if page >= moment && edge(page) < edge(page + 1) => edge(page) - rows..edge(page + 1),
            _ => edge(page)..edge(page + 1),
        }
    }

    fn sheet(&self, asked: usize) -> Sheet<'_> {
        let plan = &self.plan;
        let pages = (0..markup::MOST_PAGES).rfind(|&page| !self.places(page).is_empty()).unwrap_or(0) + 1;
        let page = match plan.pager {
            Pager::Clamps => asked.min(pages - 1),
            Pager::Wraps => asked % pages,
            _ => asked,
        };
        let places = self.places(match plan.mishap {
            Mishap::Stale if page == plan.moment => page - 1,
            Mishap::Early if page == plan.moment => page + 1,
            _ => page,
        });
        Sheet { plan, page, pages, first: places.start, items: &self.items[places], total: self.items.len() }
    }
}
