//! Passwords in any syntax. The other rules start from a name and follow a grammar to its value. This one starts from
//! a word that looks chosen as a password, and asks whether its line speaks of signing in.

use std::ops::Range;

use super::looks::{Strength, is_email, is_placeholder, strength};
use super::names::{is_describer, words};
use super::{Spans, is_listed, run_end, run_start, sentences};

const REACH: usize = 100;
const SYMBOLS: &[u8] = b"!@#$%^&*?+~";
const QUOTES: [char; 3] = ['"', '\'', '`'];
const SHORT_NAMES: &str = "pw pwd psw pswd pword passw psk mdp 비번";
/// These name other things too.
const HOMONYMS: &str = "pass pin secret auth bcrypt パス";
/// After these, a name and a value are an account and its password.
const LOGINS: &str = "login logon signin creds cred credentials credential zugangsdaten zugang anmeldedaten identifiants \
    credenciales credenciais credenziali inloggegevens логин 账号 admin root";
const ACCOUNTS: &str =
    "user username useradd usr uid u ssid wifi wlan connect connection authenticate benutzer utilisateur usuario";
/// Programs that take a password by its place alone.
const PROGRAMS: [&str; 9] =
    ["passwd ", "passphrase ", "net user ", "net use ", "add_user ", "adduser ", "useradd ", "sqlplus ", "sudo -S"];
const VERBS: &str = "is now was ist lautet est es é è είναι";

/// How unlike a name or a product's code a word is.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Look {
    /// `hunter22`
    Plain,
    /// `Summer2024`, but also `Windows11`.
    Wordy,
    /// `Tr0ub4dor`
    Mixed,
    /// `Oak#2291`
    Marked,
}

pub fn find(text: &[u8], spans: &mut Spans) {
    let belongs = |byte: u8| byte.is_ascii_alphanumeric() || SYMBOLS.contains(&byte) || b"_-.".contains(&byte);
    let mut at = 0;
    while at < text.len() {
        let end = run_end(text, at, belongs);
        let span = at..run_start(text, end, end - at, |byte| byte == b'.' || byte == b'?');
        if (8..=64).contains(&span.len())
            && span.len() + 2 < text.len()
            && let Some(look) = look_of(&text[span.clone()])
            && Line::around(text, &span).is_some_and(|line| line.gives_away(look))
        {
            spans.push(span);
        }
        spans.extend(before_host(text, at..end));
        at = end + 1;
    }
}

/// As in `ada:…@db`, which may have no scheme to make it a link.
fn before_host(text: &[u8], word: Range<usize>) -> Option<Range<usize>> {
    let [.., sign @ (b':' | b'/')] = text[..word.start] else { return None };
    let own = &text[word.clone()];
    let length = own.iter().rposition(|&byte| byte == b'@').filter(|length| (8..=64).contains(length))?;
    // Mailboxes, pictures such as `img/Logo24@2x.png` and versions of packages have the same shape.
    let least = match sign {
        _ if is_email(own) => Look::Marked,
        b'/' => Look::Wordy,
        _ => Look::Plain,
    };
    (look_of(&own[..length])? >= least).then(|| word.start..word.start + length)
}

fn look_of(word: &[u8]) -> Option<Look> {
    let grade = Some(word).filter(|word| word.iter().any(u8::is_ascii_digit) && word[0] != b'-').map(strength)?;
    let has_symbol = word[1..].iter().any(|byte| SYMBOLS.contains(byte));
    // A file, a slug, a constant or a hash.
    let is_name = word.contains(&b'.')
        || word.iter().filter(|byte| b"-_".contains(byte)).count() > usize::from(grade == Strength::Strong)
        || word.iter().all(u8::is_ascii_hexdigit)
        || !word.iter().any(u8::is_ascii_lowercase);
    let letters = run_start(word, word.len(), word.len(), |byte| byte.is_ascii_digit());
    let is_wordy = !word[..letters].iter().any(u8::is_ascii_digit);
    match grade {
        _ if is_placeholder(word) || (is_name && !has_symbol) => None,
        Strength::Strong if has_symbol => Some(Look::Marked),
        Strength::Strong => Some(if is_wordy { Look::Wordy } else { Look::Mixed }),
        Strength::Weak if is_wordy && word.len() - letters >= 2 => Some(Look::Plain),
        _ => None,
    }
}

/// What stands around a word, without its own quotes or brackets.
struct Line<'t> {
    before: &'t str,
    after: &'t str,
    is_quoted: bool,
    /// It has a line of its own, and `before` is the line above.
    is_alone: bool,
}

impl<'t> Line<'t> {
    /// `None` in a link or a path.
    fn around(text: &'t [u8], span: &Range<usize>) -> Option<Self> {
        let before =
            text[span.start.saturating_sub(REACH)..span.start].utf8_chunks().last().map_or("", |own| own.valid());
        let after = text[span.end..text.len().min(span.end + REACH)].utf8_chunks().next().map_or("", |own| own.valid());
        let attached = before.rsplit(|letter: char| letter.is_whitespace() || QUOTES.contains(&letter)).next()?;
        let is_path = attached.matches(['/', '\\']).count() > 1 || (attached.contains('/') && attached.contains('.'));
        if is_path || after.starts_with(['/', '\\', '=']) {
            return None;
        }
        let (above, own) = before.rsplit_once('\n').unwrap_or(("", before));
        let after = after.split(['\n', '\r']).next()?;
        let is_quoted = own.ends_with(QUOTES) && after.starts_with(QUOTES);
        let is_enclosed = is_quoted || (own.ends_with(['(', '[']) && after.starts_with([')', ']']));
        let (own, after) = if is_enclosed { (&own[..own.len() - 1], &after[1..]) } else { (own, after) };
        let is_alone = after.trim().is_empty() && matches!(own.trim(), "" | "value:");
        let before = if is_alone { above.trim_end().rsplit('\n').next()? } else { own };
        Some(Self { before, after, is_quoted, is_alone })
    }

    fn gives_away(&self, look: Look) -> bool {
        let names = words(
            &self
                .before
                .replace("p/w", "pw")
                .replace("WiFi", "wifi")
                .replace("ign in", "ignin")
                .replace("og in", "ogin"),
        );
        self.follows_name(&names, look) || self.follows_account(&names, look) || self.is_handed_over(&names, look)
    }

    /// The word for a password comes earlier on the line, and this stands where a value would.
    fn follows_name(&self, names: &[String], look: Look) -> bool {
        let place_of = |list| names.iter().rposition(|name| is_listed(list, name.as_bytes()));
        let named = sentences::last_name_end(self.before.as_bytes()).map(|end| words(&self.before[end..]).len());
        let short = place_of(SHORT_NAMES).map(|at| names.len() - 1 - at);
        let is_likely = look >= Look::Mixed
            || self.is_quoted
            || self.before.contains("_pass")
            || place_of(ACCOUNTS).or(place_of(LOGINS)).is_some();
        let homonym = place_of(HOMONYMS).map(|at| names.len() - 1 - at).filter(|&distance| is_likely && distance <= 1);
        let Some(distance) = [named, short, homonym].into_iter().flatten().min() else { return false };
        let lead = self.before.trim_end();
        if self.is_alone {
            return distance == 0 && (look > Look::Wordy || names.len() <= 3 && !lead.ends_with('?'));
        }
        // As in "Password: none, build: …".
        let has_own_label = distance > 0 && lead.ends_with([':', '=']) && self.has_field_between(distance);
        let is_value = self.is_quoted
            || distance == 0 && !lead.ends_with([',', '.', '?', '|', '/', ')'])
            || lead.ends_with([':', '：', '=', '→'])
            || lead.ends_with('>') && self.after.starts_with('<') && distance <= 2
            || names.last().is_some_and(|last| is_listed(VERBS, last.as_bytes()));
        !has_own_label
            && match look {
                Look::Marked => true,
                Look::Mixed => is_value,
                Look::Wordy | Look::Plain => is_value && distance <= 4,
            }
    }

    /// Whether a label of its own, which is no type or default, begins within the last `distance` words.
    fn has_field_between(&self, distance: usize) -> bool {
        let label = self.before.trim_end().trim_end_matches([':', '=']);
        let field = label.rsplit([':', '=', ',', ';', '|', '&', '{']).next().unwrap_or_default();
        let names = words(field);
        let is_part = names.last().is_some_and(|last| is_listed("value default str string text", last.as_bytes()));
        names.len() <= distance.min(2) && !is_part || names.last().is_some_and(|last| is_describer(last))
    }

    /// It is the second of a pair, whose first is an account.
    fn follows_account(&self, names: &[String], look: Look) -> bool {
        let within = |list, most| names.iter().rev().take(most).any(|name| is_listed(list, name.as_bytes()));
        let lead = self.before.trim_end();
        let Some(last) = names.last().filter(|_| !self.is_alone) else { return false };
        let account = lead.trim_end_matches(['/', ':', ' ']).rsplit([' ', ':']).next().unwrap_or_default();
        let is_mailbox = is_email(account.as_bytes());
        let is_pair = (lead.ends_with('/') || self.before.ends_with(':'))
            && !is_describer(last)
            && (!within(LOGINS, 1) || is_listed("admin root", last.as_bytes()));
        let is_option = lead.rsplit(' ').next().is_some_and(|own| is_listed("-p -pw -a -w", own.as_bytes()));
        let is_lettered = is_option || last == "p" && lead.ends_with([':', '=']);
        let is_argument =
            self.is_quoted && lead.ends_with(',') && lead.matches('(').count() > lead.matches(')').count();
        let has_account = within(LOGINS, 12) || within(ACCOUNTS, 12);
        match () {
            () if is_lettered => has_account,
            () if is_pair && (within(LOGINS, 3) || is_mailbox) => true,
            () if is_pair => lead.ends_with(" /") && within(ACCOUNTS, 3) && !within(ACCOUNTS, 1) && look > Look::Plain,
            () if is_argument => has_account && lead.trim_end_matches(',').ends_with(QUOTES) && !is_describer(last),
            () => last == "and" && within(LOGINS, 6) && look > Look::Wordy,
        }
    }

    /// A program takes it by its place, or a sentence says to enter it and only then what it is.
    fn is_handed_over(&self, names: &[String], look: Look) -> bool {
        let is_piped = names.first().is_some_and(|first| is_listed("echo printf", first.as_bytes()));
        let runs = |text: &str| PROGRAMS.iter().any(|program| format!("{text} ").contains(program));
        let sentence = self.after.split(". ").next().unwrap_or_default();
        let is_named_after = sentences::last_name_end(sentence.as_bytes()).is_some();
        let is_entered = names.last().is_some_and(|last| is_listed("enter type use try", last.as_bytes()));
        // The account comes first, and may look the same.
        let is_last = !self.after.trim_start().starts_with(|letter: char| letter.is_alphanumeric());
        let has_account = !PROGRAMS.iter().any(|program| self.before.ends_with(program));
        (runs(self.before) && !self.is_alone && is_last && has_account)
            || (is_piped && sentence.contains('|') && (is_named_after || runs(sentence)))
            || (is_named_after && (look == Look::Marked || is_entered && look == Look::Mixed))
    }
}
