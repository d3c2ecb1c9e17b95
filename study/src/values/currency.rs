//! Recognises a currency beside an amount.

use super::is_listed;

const CODES: &str = "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTC BTN BWP BYN \
    BZD CAD CDF CHF CLP CNY COP CRC CVE CZK DJF DKK DOP DZD EGP ERN ETB ETH EUR FJD GBP GEL GHS GMD GNF GTQ GYD HKD HNL \
    HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA \
    MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NTD NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RMB RON \
    RSD RUB RWF SAR SBD SCR SDG SEK SGD SLE SOS SRD SYP SZL THB TJS TMT TND TRY TTD TWD TZS UAH UGX USD USDT UYU UZS \
    VES VND VUV WST XAF XCD XOF XPF YER ZAR ZMW TL KD BD CFA FCFA DH";
/// In lower case.
const WORDS: &str = "eur euro euros usd gbp pln chf dollar dollars peso pesos reais yen yuan rupee rupees baht kr kč kc zł \
    zl ft lei kn din dinara tl sfr dhs руб рублей рубля р грн лв дин ден тг тенге сум сом đ vnđ đồng บาท تومان ریال \
    ريال درهم دينار جنيه ر.س د.إ د.ك ج.م";
/// These are currencies only ahead of the amount.
const LEADERS: &str = "R Rs RS Rp RM Fr S/ Bs KSh Ksh Tk Gs";
const THREE_DECIMALS: &str = "KWD BHD OMR JOD TND LYD KD BD BTC ETH د.ك";
const LONGEST: usize = 8;

/// The currency that the text ends with.
pub fn before(text: &str) -> Option<&str> {
    let text = text.trim_end_matches([' ', ':', '.', '-']);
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
    let text = text.trim_start_matches([' ', ',', '.', '-', '–', '万', '萬', '만', '億', '亿', '억']);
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
    is_listed(THREE_DECIMALS, currency)
}

fn is_named(word: &str) -> bool {
    word.len() <= 4 && is_listed(CODES, word) || is_listed(WORDS, &word.to_lowercase())
}

fn is_part(letter: char) -> bool {
    letter.is_alphabetic() || is_currency_sign(letter) || letter == '.' || letter == '/'
}

pub fn is_currency_sign(letter: char) -> bool {
    matches!(letter, '$' | '¢'..='¥' | '₠'..='⃀' | '֏' | '؋' | '৳' | '฿' | '៛' | '﷼' | '￠' | '￡' | '￥' | '￦' | '円' | '元' | '원')
}
