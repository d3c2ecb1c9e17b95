//! What a name says of its value. Whole words count, so `auth` does not hide `author`.

use std::sync::LazyLock;

use super::looks::{is_opaque, is_ordinary, is_placeholder};
use super::{entries, is_listed};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secrecy {
    None,
    /// A secret only if the value is long and opaque: a `session` may be a talk at a conference.
    Suspect,
    /// A secret unless the value is plainly ordinary: `auth` may be an author, and `sessionId` the number of a talk.
    Homonym,
    /// As `Homonym`, for a bare `token`. That may be a currency, but six digits are a one-time code.
    Coin,
    /// A secret that a machine made.
    Token,
    /// A secret of any shape, even a plain word.
    Password,
}

impl Secrecy {
    /// Whether the name is that of a credential, whatever else it may be.
    pub fn is_telling(self) -> bool {
        self > Self::Suspect
    }

    pub fn hides(self, value: &[u8]) -> bool {
        match self {
            Self::None => false,
            Self::Suspect => is_opaque(value),
            _ if is_placeholder(value) => false,
            Self::Coin if value.len() >= 6 && value.iter().all(u8::is_ascii_digit) => true,
            Self::Homonym | Self::Coin => !is_ordinary(value),
            Self::Token | Self::Password => true,
        }
    }
}

const LONGEST_NAME: usize = 120;
/// The word for a password, by language. None is shorter than four bytes.
pub const PASSWORDS: &str = "password|passwd|passphrase|passcode|passwort|kennwort|wachtwoord|mot de passe|motdepasse|\
    contraseña|contrasena|contrasenya|clave de acceso|senha|palavra-passe|parola d'ordine|parolă|hasło|haslo|heslo|geslo|\
    lozinka|jelszó|lösenord|passord|adgangskode|kodeord|salasana|parool|slaptažodis|şifre|kata sandi|kata laluan|\
    mật khẩu|пароль|парола|лозинка|κωδικός πρόσβασης|סיסמה|סיסמא|كلمة المرور|كلمة السر|رمز عبور|गुप्तशब्द|पासवर्ड|\
    পাসওয়ার্ড|รหัสผ่าน|密码|密碼|口令|パスワード|暗証番号|비밀번호|패스워드|nenosiri|pasahitza|contrasinal|cyfrinair|\
    lykilorð|wagwoord|fjalëkalim|գաղտնաբառ|პაროლი|கடவுச்சொல்|pre-shared key|preshared key|wpa key|requirepass|enable secret";
const PASSWORD_WORDS: &str = "passwords pwd mdp cvv cvc otp totp";
/// Names of keys in other languages.
const KEYS: &str = "clé api|clé d'api|clé secrète|clé privée|jeton d'accès|clave api|clave de api|clave secreta|\
    clave privada|token de acceso|chave api|chave de api|chave secreta|chave privada|token de acesso|chiave api|\
    chiave segreta|api schlüssel|zugriffsschlüssel|api sleutel|klucz api|api anahtarı|ключ api|api ключ|секретный ключ|\
    токен доступа|密钥|密鑰|金鑰|秘钥|私钥|访问令牌|apiキー|秘密鍵|アクセストークン|api 키|액세스 토큰";
/// After a password's name, these begin to say whose it is.
pub const PREPOSITIONS: &str =
    "for of by from on in at with user account für von pour de du para do da del di per voor для от";
const TOKEN_ENDINGS: &str = "token secret apikey accesskey secretkey privatekey sessionid sessid sessionkey authkey";
const TOKEN_WORDS: &str = "jwt csrf xsrf sessionhash samlresponse samlrequest mnemonic";
const HOMONYMS: &str = "auth authorization bearer cookie credential credentials creds sessionid";
const COINS: &str = "token jeton токен 令牌 トークン 토큰";
const SUSPECT_WORDS: &str = "tokens secrets cookies session sess sid signature sig hmac nonce oauth authentication \
    apikeys pass pw pat dsn";
/// Before `key`.
const KEY_KINDS: &str = "api app application access secret private session auth signing encryption master license \
    licence subscription client consumer account admin service shared stream ssh security recovery functions \
    wifi fi wlan wireless network wep wpa2";
/// Before `code` or `codes`.
const CODE_KINDS: &str = "auth authorization verification reset";
/// After a secret's name, these still name the secret.
const TRAILERS: &str = "value string str hash digest confirm confirmation again repeat raw plain header b64 base64 v \
    prod production live test dev staging new old temporaire provisoire actuel temporal provisional actual temporária provisória \
    atual temporanea admin wifi";
/// Before `token`, these make it a word of a text, a style or a game.
const HARMLESS_TOKENS: &str = "design color colour theme per";
/// Before `token`, these make it a currency.
const COIN_KINDS: &str = "base quote from to input output buy sell reward payment";

static PHRASES: LazyLock<[Vec<Vec<String>>; 2]> =
    LazyLock::new(|| [PASSWORDS, KEYS].map(|phrases| phrases.split('|').map(words).collect()));

/// A long word may also end a compound, as in "Zugangskennwort"; a short one would be found in "resenha".
fn ends_with(words: &[String], phrases: &[Vec<String>]) -> bool {
    let Some(last) = words.last() else { return false };
    phrases.iter().any(|phrase| match &phrase[..] {
        [word] if word.len() >= 6 => last.ends_with(word.as_str()),
        _ => words.ends_with(phrase),
    })
}

pub fn secrecy(name: &str) -> Secrecy {
    if name.len() > LONGEST_NAME {
        return Secrecy::None;
    }
    // A remark in brackets, as in "Password (temporary)", changes nothing.
    let unremarked = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    if let Some(secrecy) = unremarked.map(|(name, _)| secrecy(name)).filter(|secrecy| secrecy.is_telling()) {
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
    let [passwords, keys] = &*PHRASES;
    let is_owned = |at: usize| is_listed(PREPOSITIONS, words[at].as_bytes()) && ends_with(&words[..at], passwords);
    if ends_with(&words, passwords)
        || (1..earlier.len()).any(is_owned)
        || is(PASSWORD_WORDS)
        || is("pass") && before("db user smtp mail admin root ftp")
        || is("phrase") && before("seed recovery secret pass")
        || is("code codes") && before("recovery backup mfa 2fa otp")
    {
        Secrecy::Password
    } else if is(COINS) && (earlier.is_empty() || before(COIN_KINDS)) {
        Secrecy::Coin
    } else if is(HOMONYMS) || is("id key") && before("session sess") {
        Secrecy::Homonym
    } else if ends(TOKEN_ENDINGS) && !before(HARMLESS_TOKENS)
        || is(TOKEN_WORDS)
        || ends_with(&words, keys)
        || is("key") && before(KEY_KINDS)
        || is("code codes") && before(CODE_KINDS)
        || is("verifier") && before("code oauth")
    {
        Secrecy::Token
    } else if is(SUSPECT_WORDS)
        || is("keys") && before(KEY_KINDS)
        || name.ends_with("_KEY") && !before("public primary foreign")
        || earlier.iter().any(|word| is_listed("token secret password csrf jwt", word.as_bytes())) && !is(DESCRIBERS)
    {
        Secrecy::Suspect
    } else {
        Secrecy::None
    }
}

/// After a secret's name, these name a fact about it.
const DESCRIBERS: &str = "id ids address name url uri type at date time expiry expires contract";

pub fn is_describer(word: &str) -> bool {
    is_listed(DESCRIBERS, word.as_bytes())
}

/// As [`secrecy`], for a parameter of a URL, where short names are the custom.
pub fn parameter_secrecy(name: &str) -> Secrecy {
    let suspect = "key code ticket tk tok t k cursor after before continuation magic invite reset verify assertion \
        access refresh login sso state confirm activation";
    match secrecy(name) {
        _ if is_listed("pass pw pin", name.as_bytes()) => Secrecy::Password,
        _ if is_listed("sig signature", name.as_bytes()) => Secrecy::Homonym,
        _ if is_listed("hmac x-amz-signature x-goog-signature", name.as_bytes()) => Secrecy::Token,
        Secrecy::None if is_listed(suspect, name.as_bytes()) => Secrecy::Suspect,
        secrecy => secrecy,
    }
}

/// Lower-case words, cut at punctuation and at changes of case. Numbers, as in `password2`, are left out.
pub fn words(name: &str) -> Vec<String> {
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
