//! Finds the addresses in a cell or a line. The server checks them in full.

/// A title such as `links.csv` looks like a host.
const FILE_ENDINGS: [&str; 7] = ["csv", "tsv", "txt", "xls", "xlsx", "json", "ods"];
const WEB_ENDINGS: [&str; 16] = [
    "html", "htm", "php", "asp", "aspx", "jsp", "xml", "pdf", "doc", "docx", "ppt", "pptx", "zip", "jpg", "jpeg", "png",
];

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

/// The addresses in a cell, and a note if words follow one: they may be a remark, or the rest of an address that has
/// spaces in it. They count as its rest if they end as a file's name does or, in a table, which has other columns for
/// remarks, if they follow its query.
pub fn read_cell(cell: &str, is_in_table: bool) -> (Vec<String>, Option<String>) {
    let (mut urls, mut note) = (urls_in(cell), None);
    for (index, url) in urls.iter_mut().enumerate() {
        let Some((before, after)) = cell.split_once(url.as_str()) else { continue };
        let rest = after.split(['\n', '\t', '"', '<', '>']).next().unwrap_or_default().trim_end();
        let has_path = url.trim_end_matches('/').matches('/').count() > 2 || url.contains('?');
        if !has_path || !rest.starts_with(char::is_whitespace) || !urls_in(rest).iter().all(|other| !has_scheme(other))
        {
            continue;
        }
        let ends_query =
            is_in_table && url.contains('=') && index == 0 && before.trim().is_empty() && !cell.contains('\n');
        if ends_query || (names_file(rest) && !names_file(url)) {
            url.push_str(&rest.replace(' ', "%20"));
            note = Some(format!("{url} was read with its spaces"));
        } else {
            note = Some(format!("{url} was read without \"{:.40}\"", rest.trim()));
        }
    }
    (urls, note)
}

fn names_file(text: &str) -> bool {
    let path = text.split(['?', '#']).next().unwrap_or(text);
    let ending = path.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default();
    FILE_ENDINGS.iter().chain(&WEB_ENDINGS).any(|known| *known == ending)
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
