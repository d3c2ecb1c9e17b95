//! Recognises a currency beside an amount.

use super::{cldr, is_listed};

/// Written like the ISO codes, which CLDR lists.
const CODES: &str = "BTC ETH USDT NTD RMB TL KD BD CFA FCFA DH";
/// In lower case.
const WORDS: &str = "eur euro euros usd gbp pln chf dollar dollars peso pesos reais yen yuan rupee rupees baht kr kč kc zł \
    zl ft lei kn din dinara tl sfr dhs руб рублей рубля р грн лв дин ден тг тенге сум сом đ vnđ đồng บาท تومان ریال \
    ريال درهم دينار جنيه ر.س د.إ د.ك ج.م";
/// These are currencies only ahead of the amount.
const LEADERS: &str = "R Rs RS Rp RM Fr S/ Bs KSh Ksh Tk Gs";
const THREE_DECIMALS: &str = "KD BD BTC ETH د.ك";
const LONGEST: usize = 8;

/// The currency that the text ends with.
pub fn before(text: &str) -> Option<&str> {
    let text = text.trim_end_matches([' ', ':', '.', '-', '−', '(']);
    let (start, _) = text.char_indices().rev().take(LONGEST).take_while(|&(_, letter)| is_part(letter)).last()?;
    let word = &text[start..];
    if let Some((at, sign)) = word.char_indices().rfind(|&(_, letter)| is_currency_sign(letter)) {
        let country = &word[..at];
        let is_country = sign == '$' && country.len() <= 3 && country.bytes().all(|byte| byte.is_ascii_uppercase());
        return (word.len() - at <= 3).then_some(if is_country { word } else { &word[at..] });
    }
    (is_named(word) || is_listed(LEADERS, word)).then_some(word)
}

/// The currency that the text begins with.
pub fn after(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', ',', '.', '-', '–', ')']);
    let (at, last) = text.char_indices().take(LONGEST).take_while(|&(_, letter)| is_part(letter)).last()?;
    let word = &text[..at + last.len_utf8()];
    let sign =
        word.char_indices().find(|&(at, letter)| is_currency_sign(letter) && (at == 0 || letter == '$' && at <= 3));
    if let Some((at, sign)) = sign {
        return Some(&word[..at + sign.len_utf8()]);
    }
    [word.trim_end_matches('.'), word.split(['.', '/']).next()?].into_iter().find(|word| is_named(word))
}

/// Whether `12.500` is twelve and a half.
pub fn has_three_decimals(currency: &str) -> bool {
    is_listed(THREE_DECIMALS, currency) || decimals(currency) == Some("3")
}

fn is_named(word: &str) -> bool {
    let is_code = word.len() <= 4 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    is_code && (is_listed(CODES, word) || decimals(word).is_some()) || is_listed(WORDS, &word.to_lowercase())
}

fn decimals(code: &str) -> Option<&'static str> {
    cldr::look_up(&format!("${code}"))
}

fn is_part(letter: char) -> bool {
    letter.is_alphabetic() || is_currency_sign(letter) || letter == '.' || letter == '/'
}

pub fn is_currency_sign(letter: char) -> bool {
    matches!(letter, '$' | '¢'..='¥' | '₠'..='⃀' | '֏' | '؋' | '৳' | '฿' | '៛' | '﷼' | '￠' | '￡' | '￥' | '￦' | '円' | '元' | '원')
}
