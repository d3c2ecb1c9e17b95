//! Finds the addresses in a cell or a line. The server checks them in full.

/// A title such as `links.csv` looks like a host.
const FILE_ENDINGS: [&str; 7] = ["csv", "tsv", "txt", "xls", "xlsx", "json", "ods"];

pub fn has_scheme(text: &str) -> bool {
    ["http://", "https://"]
        .iter()
        .any(|scheme| text.get(..scheme.len()).is_some_and(|own| own.eq_ignore_ascii_case(scheme)))
}

/// Whether all of `text` is one address, with or without its scheme.
pub fn is_url(text: &str) -> bool {
    let authority = text.split(['/', '?', '#']).next().unwrap_or_default();
    let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
    let is_label = |label: &str| !label.is_empty() && label.chars().all(|own| own.is_alphanumeric() || own == '-');
    let is_domain = host.rsplit_once('.').is_some_and(|(_, ending)| {
        ending.len() > 1
            && ending.chars().all(char::is_alphabetic)
            && !FILE_ENDINGS.contains(&ending.to_lowercase().as_str())
    });
    let is_host = (is_domain && host.split('.').all(is_label))
        || host == "localhost"
        || host.parse::<std::net::Ipv4Addr>().is_ok();
    !text.contains(char::is_whitespace) && (has_scheme(text) || (is_host && port.parse::<u16>().is_ok()))
}

/// Also finds those in a bullet, a Markdown link or a spreadsheet's formula.
pub fn urls_in(cell: &str) -> Vec<String> {
    let words = cell.split(|own: char| own.is_whitespace() || "\"<>“”".contains(own)).filter(|word| !word.is_empty());
    let mut urls: Vec<_> = words.filter_map(url_in_word).collect();
    // A link is often shown as its own address.
    urls.dedup();
    let bare = cell.trim().trim_matches(['"', '\'']).trim_end_matches([',', ';']);
    if urls.is_empty() && is_url(bare) {
        urls.push(bare.to_owned());
    }
    urls
}

/// A table has other columns for remarks, so the words after an address's query are part of it.
pub fn urls_in_table(cell: &str) -> Vec<String> {
    let urls = urls_in(cell);
    let is_spaced = matches!(&urls[..], [only] if only.contains('=') && cell.trim().starts_with(&format!("{only} ")));
    if is_spaced && !cell.contains('\n') { vec![cell.trim().replace(' ', "%20")] } else { urls }
}

fn url_in_word(word: &str) -> Option<String> {
    let (word, is_markdown) = word.split_once("](").map_or((word, false), |(_, target)| (target, true));
    let start = word.char_indices().map(|(at, _)| at).find(|&at| has_scheme(&word[at..]))?;
    let url = word[start..].trim_end_matches([',', ';']);
    let closer = match word[..start].chars().last() {
        _ if is_markdown => ')',
        Some('(') => ')',
        Some('[') => ']',
        Some('\'') => '\'',
        _ => return Some(url.to_owned()),
    };
    Some(url.rsplit_once(closer).map_or(url, |(inside, _)| inside).to_owned())
}
