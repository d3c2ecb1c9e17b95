//! Page numbers in addresses.

use crate::dom::links::without_fragment;
use crate::text::words::is_among;

pub fn is_page_key(key: &str) -> bool {
    is_among("page paged pg pagina seite pageno pagenum pagenumber currentpage", key)
}

/// The row at which an address says that its page starts: `?offset=40`.
pub fn offset_in(url: &str) -> Option<u32> {
    let keys = "start offset skip from st first startindex startrow limitstart";
    let mut pairs = without_fragment(url).split_once('?')?.1.split('&').filter_map(|pair| pair.split_once('='));
    pairs.find(|(key, _)| is_among(keys, key))?.1.parse().ok()
}

/// As `/list/2`, `/list-p02.html` and `/list/index_2.html` are for `/list`.
fn is_second_page(here: &str, address: &str) -> bool {
    fn stem(path: &str) -> &str {
        path.rsplit_once('.')
            .filter(|(_, ending)| ending.len() <= 5 && !ending.contains('/'))
            .map_or(path, |(stem, _)| stem)
    }
    let added = stem(address).strip_prefix(stem(here)).and_then(|rest| rest.strip_suffix('2'));
    added.is_some_and(|added| matches!(added.trim_matches(['/', '-', '_', '0']), "" | "p" | "page" | "index" | "list"))
}

/// The page that an address plainly names: `?page=3`, `/page/3`, `/page-3`.
pub fn page_in(url: &str) -> Option<u32> {
    // Every link around a list is asked, and most have no figure after their host.
    url.as_bytes().splitn(4, |&byte| byte == b'/').last()?.iter().find(|byte| byte.is_ascii_digit())?;
    let parts: Vec<_> = url.split(|character: char| !character.is_ascii_alphanumeric()).skip(3).collect();
    let named = parts.windows(2).rev().find_map(|pair| pair[1].parse().ok().filter(|_| is_page_key(pair[0])));
    named.or_else(|| {
        ["?p=", "&p="]
            .iter()
            .find_map(|key| url.split_once(key)?.1.split(['&', '#']).next()?.parse().ok().filter(|&page| page < 1000))
    })
}

/// Whether two addresses or scripts differ, and only in their numbers.
pub fn differ_in_numbers(one: &str, other: &str) -> bool {
    let skeleton = |text: &str| text.replace(|character: char| character.is_ascii_digit(), "");
    one != other && skeleton(one) == skeleton(other)
}

/// How two addresses that [`differ_in_numbers`] stand to each other, if only one number differs.
pub fn order_by_numbers(one: &str, other: &str) -> Option<std::cmp::Ordering> {
    let numbers = |text: &str| -> Vec<u64> {
        text.split(|mark: char| !mark.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
    };
    let mut differing = numbers(one).into_iter().zip(numbers(other)).filter(|(own, theirs)| own != theirs);
    let (own, theirs) = differing.next().filter(|_| differing.next().is_none() && differ_in_numbers(one, other))?;
    Some(own.cmp(&theirs))
}

/// Whether an address has the path of `here`, but for its numbers and a page at its end.
pub fn is_same_document(here: &str, address: &str) -> bool {
    let path = |url: &str| {
        url.split(['?', '#']).next().unwrap_or_default().replace(|character: char| character.is_ascii_digit(), "")
    };
    path(address).strip_prefix(path(here).trim_end_matches('/')).is_some_and(|rest| rest.len() <= "/pagina//".len())
}

/// Whether an address looks like another page of the document at `here`.
pub fn continues(here: &str, address: &str) -> bool {
    let (here, address) = (without_fragment(here), without_fragment(address));
    let path = |url: &'_ str| url.split('?').next().unwrap_or_default().trim_end_matches('/').to_owned();
    here != address
        && (path(here) == path(address)
            || page_in(address).is_some()
            || differ_in_numbers(&path(here), &path(address))
            || is_second_page(&path(here), &path(address)))
}
