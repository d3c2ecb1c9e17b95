//! File names made from a page's text. They stay in their folder, and are valid on Windows.

use listwright_protocol::{Address, Code, Fault};

use super::inputs::fill;

const LONGEST_NAME: usize = 150;
/// Those of the program that serves a file, and not of the file.
const PAGE_ENDINGS: [&str; 9] = ["php", "asp", "aspx", "ashx", "jsp", "do", "cgi", "htm", "html"];
const TYPES: &str = "pdf=pdf zip=zip x-zip-compressed=zip gzip=gz csv=csv plain=txt json=json xml=xml html=html jpeg=jpg png=png \
    gif=gif webp=webp svg+xml=svg mpeg=mp3 mp4=mp4 msword=doc ms-excel=xls document=docx sheet=xlsx presentation=pptx \
    calendar=ics rfc822=eml epub+zip=epub";

pub fn check_pattern(pattern: &str) -> Result<(), Fault> {
    if pattern.trim().is_empty()
        || pattern.contains("{}")
        || pattern.matches('{').count() != pattern.matches('}').count()
        || pattern.split(['/', '\\']).any(|part| matches!(part, "" | ".."))
    {
        return Err(Code::BadArgument.because(
            "`files` is a file name made of column names, such as \"{Client} {Number}\", or \"folder/{Number}\".",
        ));
    }
    Ok(())
}

/// The path below the output folder, without its ending. Only the pattern itself can name a folder.
pub fn stem(pattern: &str, mut cell: impl FnMut(&str) -> Result<String, Fault>) -> Result<String, Fault> {
    let filled = fill(pattern, |name, _| Ok(cell(name)?.replace(['/', '\\'], "_")))?;
    Ok(filled.split(['/', '\\']).map(plain_name).collect::<Vec<_>>().join("/"))
}

fn plain_name(text: &str) -> String {
    let reverses = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(|c: char| c.is_control() || reverses(c) || ":*?\"<>|".contains(c), "_");
    let name = text[..text.floor_char_boundary(LONGEST_NAME)]
        .trim_matches(|c: char| c == '.' || c == '~' || c.is_whitespace());
    if name.is_empty() || !crate::export::is_usable_name(name, true) { format!("_{name}") } else { name.to_owned() }
}

pub fn ending(named: Option<&str>, address: Option<&Address>, mime: &str) -> String {
    let url = address.and_then(|address| url::Url::parse(address.expose()).ok());
    let path = url.map(|url| url.path().to_lowercase()).unwrap_or_default();
    let in_path = path.rsplit_once('.').map(|(_, ending)| ending).filter(|ending| !PAGE_ENDINGS.contains(ending));
    let kind = mime.rsplit(['/', '.']).next().unwrap_or_default();
    let of_type = TYPES.split_whitespace().find_map(|pair| pair.strip_prefix(kind)?.strip_prefix('='));
    let is_ending = |text: &&str| {
        text.len() <= 8 && text.chars().all(|c| c.is_ascii_alphanumeric()) && text.contains(char::is_alphabetic)
    };
    [named, in_path, of_type].into_iter().flatten().find(is_ending).unwrap_or("bin").to_lowercase()
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_one_usable_name(text in r"(\.\.|/|\\|CON|nul\.|:| |~|\PC){0,90}") {
        let name = stem("{a}", |_| Ok(text.clone())).unwrap();
        assert!(!name.contains(['/', '\\']) && !name.starts_with(['.', '~']) && crate::export::is_usable_name(&name, true));
    }
}
