//! A site's HTML and JSON. A control with `data-get` fetches that address `data-on` a click or on coming into view,
//! and the reply's three parts fill the page's count, rows and pager. With `data-append` the rows so far stay.

use serde_json::{Value, json};

use super::plan::{Mishap, Pager, Plan, Shape, Transport, Witness};
use super::site::Item;
use super::words::fill;

pub const DATA: &str = "/api/items";
pub const SCRIPT: &str = "/client.js";
pub const MOST_PAGES: usize = 200;
/// Stands between the parts of a reply.
pub const PART: &str = "<!--part-->";
/// Stands on both sides of each part in a document.
pub const SLOT: &str = "<!--slot-->";
const BLOCK: usize = 3;
/// As the fixture's layout has it.
const STYLE: &str =
    "<style>*{margin:0;font:16px/32px sans-serif}i{display:inline-block;width:16px;height:16px}</style>";

pub fn letter(place: usize) -> char {
    char::from(b'A' + (place % 26) as u8)
}

pub fn address(plan: &Plan, page: usize) -> String {
    match plan.pager {
        _ if page == 0 => "/list".into(),
        Pager::Cursor => format!("/list?after=q{}x{}", letter(page * 5), letter(page)),
        Pager::Letters => format!("/list?letter={}", letter(page)),
        _ => format!("/list?page={}", page + 1),
    }
}

pub fn data_address(_: &Plan, page: usize) -> String {
    format!("{DATA}?page={}", page + 1)
}

pub fn framed(plan: &Plan, main: &str) -> String {
    let words = plan.language.words();
    let links = |names: &[&str]| {
        names.iter().map(|name| format!("<a href='/about/{}'>{name}</a> ", name.len())).collect::<String>()
    };
    let (title, head, foot) = (words.title, links(&words.menu[..3]), links(&words.menu[3..]));
    format!(
        "<!doctype html><html><head><title>{title}</title>{STYLE}</head><body><header><nav>{head}</nav></header>\
         <main><h1>{title}</h1>{main}</main><footer>{foot}</footer></body></html>"
    )
}

pub fn login(plan: &Plan) -> String {
    let form = "<form method='post' action='/session'><input name='user'><input name='word' type='password'>";
    framed(plan, &format!("{form}<button>{}</button></form>", plan.language.words().sign_in))
}

fn document(plan: &Plan, [count, rows, pager]: [String; 3]) -> String {
    let list = if plan.shape == Shape::Cards {
        format!("<ul id='rows'>{SLOT}{rows}{SLOT}</ul>")
    } else {
        let number = (plan.witness == Witness::RowNumbers).then_some("#");
        let headings = number.into_iter().chain(plan.language.words().headings);
        let head: String = headings.map(|name| format!("<th>{name}</th>")).collect();
        format!("<table><thead><tr>{head}</tr></thead><tbody id='rows'>{SLOT}{rows}{SLOT}</tbody></table>")
    };
    let script =
        if plan.transport == Transport::Links { String::new() } else { format!("<script src='{SCRIPT}'></script>") };
    framed(
        plan,
        &format!("<p id='count'>{SLOT}{count}{SLOT}</p>{list}<div id='pager'>{SLOT}{pager}{SLOT}</div>{script}"),
    )
}

/// A page that fetches its first rows too.
pub fn shell(plan: &Plan) -> String {
    document(plan, [String::new(), String::new(), sentinel(plan, 0)])
}

fn sentinel(plan: &Plan, page: usize) -> String {
    format!("<div data-on='view' data-append data-get='{}'></div>", data_address(plan, page))
}

/// The text up to its middle row, or to the middle of that row.
pub fn cut(whole: &str, is_between_rows: bool) -> &str {
    let starts: Vec<_> = whole.match_indices(if is_between_rows { "<!--row-->" } else { "€" }).collect();
    &whole[..starts.get(starts.len() / 2).map_or(0, |&(at, _)| at)]
}

/// One page of rows.
pub struct Sheet<'s> {
    pub plan: &'s Plan,
    pub page: usize,
    pub pages: usize,
    /// The place of its first row.
    pub first: usize,
    pub items: &'s [Item],
    pub total: usize,
}

impl Sheet<'_> {
    pub fn document(&self) -> String {
        document(self.plan, self.parts())
    }

    pub fn reply(&self) -> String {
        if self.plan.transport == Transport::Html {
            return self.parts().join(PART);
        }
        let record = |(item, html): (&Item, String)| json!({ "name": item.name, "price": item.price, "html": html });
        let items: Value = self.items.iter().zip(self.rows()).map(record).collect();
        let mut reply = json!({ "items": items, "caption": self.count(), "controls": self.pager() });
        match self.plan.witness {
            Witness::JsonTotal => reply["total"] = self.total.into(),
            Witness::HasMore => reply["has_more"] = (self.page + 1 < self.pages || self.is_capped()).into(),
            _ => {}
        }
        reply.to_string()
    }

    fn parts(&self) -> [String; 3] {
        [self.count(), self.rows().collect(), self.pager()]
    }

    fn is_capped(&self) -> bool {
        self.plan.mishap == Mishap::Cap && self.page + 1 == self.pages
    }

    fn count(&self) -> String {
        let words = self.plan.language.words();
        let from = if self.plan.appends() { 1 } else { self.first + 1 };
        match self.plan.witness {
            Witness::Total => fill(words.total, &[self.total]),
            Witness::Range if !self.items.is_empty() => {
                fill(words.range, &[from, self.first + self.items.len(), self.total])
            }
            _ => String::new(),
        }
    }

    fn rows(&self) -> impl Iterator<Item = String> {
        let has_numbers = self.plan.witness == Witness::RowNumbers;
        (self.first + 1..).zip(self.items).map(move |(number, Item { name, town, price })| {
            if self.plan.shape == Shape::Cards {
                let number = if has_numbers { format!("<span class='rank'>{number}.</span>") } else { String::new() };
                let link = format!("<a href='/item/{}'>{name}</a>", name.to_lowercase().replace(' ', "-"));
                let facts = format!("<span class='town'>{town}</span> <b class='price'>{price}</b>");
                format!("<!--row--><li class='card'>{number}<h3>{link}</h3><p>{facts}</p></li>")
            } else {
                let number = if has_numbers { format!("<td>{number}</td>") } else { String::new() };
                format!("<!--row--><tr>{number}<td>{name}</td><td>{town}</td><td class='price'>{price}</td></tr>")
            }
        })
    }

    /// With no page to lead to, it is disabled.
    fn control(&self, label: &str, page: Option<usize>) -> String {
        let append = if self.plan.appends() { " data-append" } else { "" };
        match (self.plan.transport, page) {
            (Transport::Links, Some(page)) => format!("<a href='{}'>{label}</a> ", address(self.plan, page)),
            (Transport::Links, None) => format!("<span>{label}</span> "),
            (_, Some(page)) => {
                format!(
                    "<button data-on='click'{append} data-get='{}'>{label}</button> ",
                    data_address(self.plan, page)
                )
            }
            (_, None) => format!("<button disabled>{label}</button> "),
        }
    }

    fn numbers(&self, pages: std::ops::Range<usize>, label: impl Fn(usize) -> String) -> String {
        let entry = |page| match page == self.page {
            true => format!("<strong aria-current='page'>{}</strong> ", label(page)),
            false => self.control(&label(page), Some(page).filter(|&page| page < self.pages)),
        };
        pages.map(entry).collect()
    }

    fn pager(&self) -> String {
        let (plan, words) = (self.plan, self.plan.language.words());
        let (back, on) = (self.page.checked_sub(1), Some(self.page + 1).filter(|&page| page < self.pages));
        let pair = |on| self.control(words.previous, back) + &self.control(words.next, on);
        let only = |label, page: Option<usize>| page.map(|_| self.control(label, page)).unwrap_or_default();
        let number = |page: usize| (page + 1).to_string();
        let controls = match plan.pager {
            Pager::OnePage => String::new(),
            Pager::Next => pair(on),
            Pager::Clamps | Pager::Endless => pair(Some(self.page + 1)),
            Pager::Wraps => pair(on.or(Some(0))),
            Pager::Cursor => only(words.next, on),
            Pager::More => only(words.more, on),
            Pager::Feed => on.map(|page| sentinel(plan, page)).unwrap_or_default(),
            Pager::Icons => self.control("<i class='k3'></i>", back) + &self.control("<i class='k7'></i>", on),
            Pager::Numbers => self.numbers(0..self.pages, number),
            Pager::Letters => self.numbers(0..10, |page| letter(page).into()),
            Pager::Blocks => {
                let (start, end) = (self.page / BLOCK * BLOCK, self.pages.min((self.page / BLOCK + 1) * BLOCK));
                let after = only("…", Some(end).filter(|&page| page < self.pages));
                only("…", start.checked_sub(1)) + &self.numbers(start..end, number) + &after
            }
        };
        // Where a witness tells of the cap, the site may keep quiet.
        let is_quiet = plan.is_plain && (plan.is_counted() || plan.witness == Witness::HasMore);
        match self.is_capped() && !is_quiet {
            true => format!("{controls}<p>{}</p>", fill(words.cap, &[self.first + self.items.len()])),
            false => controls,
        }
    }
}
