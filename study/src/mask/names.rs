//! What a name says of its value. Whole words count, so `auth` does not hide `author`.

use super::{entries, is_listed};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secrecy {
    None,
    /// A secret only if the value is long and opaque: a `session` may be a talk at a conference.
    Suspect,
    /// A secret that a machine made.
    Token,
    /// A secret of any shape, even a plain word.
    Password,
}

const LONGEST_NAME: usize = 120;
const PASSWORD_ENDINGS: &str = "password passwords passwd passphrase passcode passwort kennwort wachtwoord motdepasse";
const PASSWORD_WORDS: &str = "pwd cvv cvc otp totp senha contraseña hasło пароль 密码 密碼 パスワード 비밀번호";
const TOKEN_ENDINGS: &str = "token secret apikey accesskey secretkey privatekey sessionid sessid sessionkey authkey";
const TOKEN_WORDS: &str = "auth authorization jwt bearer cookie credential credentials csrf xsrf sessionhash \
    samlresponse samlrequest mnemonic";
const SUSPECT_WORDS: &str = "tokens secrets cookies session sess sid signature sig hmac nonce oauth authentication \
    apikeys pass pw pat dsn";
/// Before `key`.
const KEY_KINDS: &str = "api app application access secret private session auth signing encryption master license \
    licence subscription client consumer account admin service shared stream ssh security recovery functions";
/// Before `code` or `codes`.
const CODE_KINDS: &str = "auth authorization verification reset";
/// After a secret's name, these still name the secret.
const TRAILERS: &str = "value string str hash digest confirm confirmation again repeat raw plain header b64 base64 v \
    prod production live test dev staging new old";
/// Before `token`, these make it a word of a text, a style or a game.
const HARMLESS_TOKENS: &str = "design color colour theme per";

pub fn secrecy(name: &str) -> Secrecy {
    if name.len() > LONGEST_NAME {
        return Secrecy::None;
    }
    // A remark in brackets, as in "Password (temporary)", changes nothing.
    let unremarked = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    if let Some(secrecy) = unremarked.map(|(name, _)| secrecy(name)).filter(|&secrecy| secrecy >= Secrecy::Token) {
        return secrecy;
    }
    let mut words = words(name);
    while words.len() > 1 && words.last().is_some_and(|last| is_listed(TRAILERS, last.as_bytes())) {
        words.pop();
    }
    let Some((last, earlier)) = words.split_last() else { return Secrecy::None };
    let before = |list| earlier.last().is_some_and(|word| is_listed(list, word.as_bytes()));
    let is = |list| is_listed(list, last.as_bytes());
    let ends = |list: &str| entries(list).any(|ending| last.as_bytes().ends_with(ending));
    if ends(PASSWORD_ENDINGS)
        || is(PASSWORD_WORDS)
        || is("passe") && before("de")
        || is("pass") && before("db user smtp mail admin root ftp")
        || is("phrase") && before("seed recovery secret pass")
        || is("code codes") && before("recovery backup mfa 2fa otp")
    {
        Secrecy::Password
    } else if ends(TOKEN_ENDINGS) && !before(HARMLESS_TOKENS)
        || is(TOKEN_WORDS)
        || is("key") && before(KEY_KINDS)
        || is("code codes") && before(CODE_KINDS)
        || is("id") && before("session sess")
        || is("verifier") && before("code oauth")
    {
        Secrecy::Token
    } else if is(SUSPECT_WORDS)
        || is("keys") && before(KEY_KINDS)
        || earlier.iter().any(|word| is_listed("token secret password csrf jwt", word.as_bytes())) && !is(DESCRIBERS)
    {
        Secrecy::Suspect
    } else {
        Secrecy::None
    }
}

/// After a secret's name, these name a fact about it.
const DESCRIBERS: &str = "id ids address name url uri type at date time expiry expires contract";

/// As [`secrecy`], for a parameter of a URL, where short names are the custom.
pub fn parameter_secrecy(name: &str) -> Secrecy {
    let suspect = "key code ticket tk tok t k cursor after before continuation magic invite reset verify assertion \
        access refresh login sso state confirm activation";
    match secrecy(name) {
        _ if is_listed("pass pw pin", name.as_bytes()) => Secrecy::Password,
        _ if is_listed("sig signature hmac x-amz-signature x-goog-signature", name.as_bytes()) => Secrecy::Token,
        Secrecy::None if is_listed(suspect, name.as_bytes()) => Secrecy::Suspect,
        secrecy => secrecy,
    }
}

/// Lower-case words, cut at punctuation and at changes of case. Numbers, as in `password2`, are left out.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in name.split(|letter: char| !letter.is_alphanumeric()) {
        let letters: Vec<char> = part.chars().collect();
        let mut start = 0;
        for at in 1..=letters.len() {
            let next_is_lower = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
            if at == letters.len() || letters[at].is_uppercase() && (!letters[at - 1].is_uppercase() || next_is_lower) {
                let word: String = letters[start..at].iter().flat_map(|letter| letter.to_lowercase()).collect();
                words.push(word.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned());
                start = at;
            }
        }
    }
    words.retain(|word| !word.is_empty());
    words
}
