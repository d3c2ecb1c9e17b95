//! Groups the replies that a page fetched, so that the pages of one list count as one source.

use std::collections::HashSet;

use listwright_protocol::state::HeldReply;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::is_named_in;
use crate::mask;
use crate::sorting::Sorting;
use crate::text::words::bare;

/// Parameters that say where in a list a page begins.
pub const POSITIONS: &str =
    "page p pg pageno pagenum pagenumber pageindex currentpage offset start startrow startindex skip from";
pub const CURSORS: &str = "cursor after before next pagetoken nexttoken continuation continuationtoken maxid minid sinceid \
    lastid afterid beforeid startingafter endingbefore scrollid marker";
pub const SIZES: &str = "limit size pagesize perpage count first take top length rows hitsperpage maxresults";
/// Parameters that change from request to request and choose nothing. The empty name is `_`.
const NOISE: &str =
    " t ts time timestamp nonce rand random cb draw requestid reqid end endrow endindex stop stopindex to v";

pub struct Endpoint {
    /// The URL's path, masked, with `#2` for a second list from the same path.
    pub name: String,
    pub pages: Vec<Reply>,
    /// Some reply from this path was not kept.
    pub missed: bool,
    identity: (String, Parameters),
}

pub struct Reply {
    pub parameters: Parameters,
    pub body: Value,
    /// What tells this page from the endpoint's others. A request that only repeats one replaces it.
    place: Parameters,
}

pub type Parameters = Vec<(String, String)>;

pub fn group(replies: &[HeldReply], missed: &[String]) -> Vec<Endpoint> {
    let mut endpoints: Vec<Endpoint> = Vec::new();
    // A request that failed and was then made again lost nothing.
    let fetched: HashSet<&String> = replies.iter().filter(|held| held.sent.is_empty()).map(|held| &held.url).collect();
    let exchanges: Vec<_> = replies.iter().filter_map(exchange).collect();
    let is_pager = |(name, _): &(String, String)| is_paging_parameter(name);
    let paged = exchanges.iter().filter(|(_, parameters, _)| parameters.iter().any(is_pager));
    let paged: HashSet<String> = paged.map(|(place, ..)| place.clone()).collect();
    let identity_of = |place: String, parameters: &Parameters| {
        let choosers = choosers(parameters, paged.contains(&place));
        (place, choosers)
    };
    let missed = missed.iter().filter(|url| !fetched.contains(url)).map(|url| request(url, true));
    let missed: Vec<_> = missed.map(|(place, parameters)| identity_of(place, &parameters)).collect();
    for (place, parameters, body) in exchanges {
        let identity = identity_of(place, &parameters);
        let index = endpoints.iter().position(|endpoint| endpoint.identity == identity).unwrap_or_else(|| {
            let is_within = |choosers: &Parameters| choosers.iter().all(|chooser| identity.1.contains(chooser));
            let missed = missed.iter().any(|(place, choosers)| *place == identity.0 && is_within(choosers));
            endpoints.push(Endpoint { name: name(&identity, &endpoints), pages: Vec::new(), missed, identity });
            endpoints.len() - 1
        });
        let pages = &mut endpoints[index].pages;
        let place = parameters.iter().filter(|(name, _)| name == "#" || !is_named_in(NOISE, name)).cloned().collect();
        let reply = Reply { parameters, body, place };
        match pages.iter().position(|page| page.place == reply.place) {
            Some(earlier) => pages[earlier] = reply,
            None => pages.push(reply),
        }
    }
    for endpoint in &mut endpoints {
        if endpoint.pages.iter().filter(|page| page.number(POSITIONS).is_none()).count() <= 1 {
            endpoint.pages.order_by_key(|page| page.number(POSITIONS));
        }
    }
    endpoints
}

pub fn is_paging_parameter(name: &str) -> bool {
    is_named_in(POSITIONS, name) || is_named_in(CURSORS, name)
}

/// A name that the requests for all the pages of one list share, and this request's parameters.
pub fn describe(url: &str, sent: &str) -> (String, Parameters) {
    let (place, mut parameters) = request(url, true);
    add_sent(sent, &mut parameters);
    (format!("{place} {:?}", choosers(&parameters, false)), parameters)
}

fn add_sent(sent: &str, parameters: &mut Parameters) {
    match serde_json::from_str(sent) {
        Ok(sent) => leaves("", &sent, parameters),
        Err(_) => parameters.extend(pairs(sent)),
    }
}

/// Where a request went, all that it sent, and its reply.
fn exchange(held: &HeldReply) -> Option<(String, Parameters, Value)> {
    let body = serde_json::from_str::<Value>(&held.json).ok()?;
    // A record that has an id of its own is no page of a list.
    let (place, mut parameters) = request(&held.url, body.get("id").is_none());
    add_sent(&held.sent, &mut parameters);
    Some((place, parameters, body))
}

/// The host and path with any page number taken out, and the parameters with it put in.
fn request(url: &str, may_be_page: bool) -> (String, Parameters) {
    let url = url.split('#').next().unwrap_or(url);
    let (place, query) = url.split_once('?').unwrap_or((url, ""));
    let mut parameters = pairs(query);
    let mut segments: Vec<&str> = place.trim_end_matches('/').split('/').skip(2).collect();
    for at in 1..segments.len() {
        let stem = segments[at].trim_end_matches(".json");
        let number = stem.trim_start_matches("page").trim_start_matches(['-', '_']);
        let is_named = number != stem || is_named_in(POSITIONS, segments[at - 1]);
        if number.parse::<u32>().is_ok() && (is_named || may_be_page && at + 1 == segments.len() && number.len() <= 3) {
            parameters.push((if is_named { "page" } else { "#" }.into(), number.into()));
            segments[at] = "*";
        }
    }
    (segments.join("/"), parameters)
}

fn pairs(query: &str) -> Parameters {
    let mut parameters = Vec::new();
    for (name, value) in query.split('&').filter_map(|part| part.split_once('=')) {
        // Of `page[size]`, the last part is what counts.
        let name = name.replace("%5B", "[").replace("%5D", "").replace("%24", "").replace("page[number", "page");
        let name = name.strip_prefix("page[").unwrap_or(&name);
        // GraphQL and RPC put their cursor in JSON, within one parameter.
        match serde_json::from_str::<Value>(&percent_decode_str(value).decode_utf8_lossy()) {
            Ok(json) if json.is_object() => leaves(name, &json, &mut parameters),
            _ => parameters.push((name.to_owned(), value.to_owned())),
        }
    }
    parameters
}

fn leaves(name: &str, value: &Value, parameters: &mut Parameters) {
    match value {
        Value::Object(members) => members.iter().for_each(|(key, member)| leaves(key, member, parameters)),
        Value::Array(items) => items.iter().for_each(|item| leaves(name, item, parameters)),
        Value::String(text) => parameters.push((name.into(), text.clone())),
        Value::Null => {}
        other => parameters.push((name.into(), other.to_string())),
    }
}

/// The parameters that choose which list comes back, rather than which part of it. Unless the endpoint
/// `has_pager` under a known name, any number may be one.
fn choosers(parameters: &Parameters, has_pager: bool) -> Parameters {
    let chooses = |(name, value): &&(String, String)| {
        // A number of ten digits or more is a clock.
        let is_number = value.parse::<f64>().is_ok_and(|number| !has_pager || number >= 1e9)
            && !is_named_in("year month category cat type status", name)
            && !bare(name).ends_with("id");
        let pages = [POSITIONS, CURSORS, SIZES, NOISE].iter().any(|names| is_named_in(names, name));
        !(value.is_empty() || is_number || pages || bare(name).ends_with("cursor") || mask::is_secret_name(name))
    };
    let mut choosers: Parameters = parameters.iter().filter(chooses).cloned().collect();
    choosers.order_by(Ord::cmp);
    choosers
}

fn name((place, choosers): &(String, Parameters), others: &[Endpoint]) -> String {
    let mut name = place.find('/').map_or("/", |at| &place[at..]).chars().take(200).collect::<String>();
    if let Some((_, operation)) = choosers.iter().find(|(name, value)| name == "operationName" && value.len() <= 60) {
        name += &format!(" {operation}");
    }
    let name = mask::text(&name);
    let taken: HashSet<&String> =
        others.iter().map(|other| &other.name).filter(|other| other.starts_with(&*name)).collect();
    let numbered = |number| if number == 1 { name.to_string() } else { format!("{name} #{number}") };
    (1..).map(numbered).find(|name| !taken.contains(name)).unwrap_or_default()
}

impl Reply {
    pub fn number(&self, names: &str) -> Option<u64> {
        self.parameters.iter().find_map(|(name, value)| value.parse().ok().filter(|_| is_named_in(names, name)))
    }
}

impl Endpoint {
    /// One reply with every page's rows: lists are joined, and other values are the last page's.
    pub fn merged(&self) -> Value {
        let mut merged = Value::Null;
        self.pages.iter().for_each(|page| merge(&mut merged, &page.body));
        merged
    }
}

fn merge(into: &mut Value, page: &Value) {
    match (into, page) {
        (Value::Object(members), Value::Object(more)) => {
            // A last page may say so by leaving out its cursor.
            members.retain(|key, member| more.contains_key(key) || !member.is_string() && !member.is_number());
            more.iter().for_each(|(key, member)| merge(members.entry(key).or_insert(Value::Null), member));
        }
        // Headings and facets come again with every page.
        (Value::Array(rows), Value::Array(more)) if rows == more => {}
        (Value::Array(rows), Value::Array(more)) => {
            let overlap = (1..=rows.len().min(more.len())).rev().find(|&count| {
                rows.ends_with(&more[..count])
                    && more[..count].iter().all(|row| row.as_object().is_some_and(|row| row.len() > 1))
            });
            let has_id = |row: &&Value| ["id", "_id", "uuid"].iter().any(|key| row.get(key).is_some());
            let known: HashSet<&Value> = rows.iter().rev().take(more.len() * 3).filter(has_id).collect();
            let fresh: Vec<Value> =
                more[overlap.unwrap_or(0)..].iter().filter(|row| !known.contains(row)).cloned().collect();
            rows.extend(fresh);
        }
        (Value::Array(_), Value::Null) => {}
        (into, page) => *into = page.clone(),
    }
}
