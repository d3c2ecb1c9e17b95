//! Secrets in command lines: the value of an option that names one, and of a short option of a known program.

use std::ops::Range;

use super::looks::{is_code, is_placeholder};
use super::names::{Secrecy, secrecy};
use super::{Spans, is_listed, run_end, run_start};

/// How far back the program's name is looked for.
const REACH: usize = 300;

#[derive(Clone, Copy, PartialEq)]
enum Value {
    Password,
    /// With a space before it, the word is something else: `mysql -p shop` names a database.
    Attached,
    /// `user:password`, or with `%` or `,` between them.
    Pair,
}

/// Programs, or a subcommand that many share; their options; what follows those.
const OPTIONS: [(&str, &str, Value); 8] = [
    ("mysql mysqldump mysqladmin mysqlimport mariadb mariadb-dump 7z 7za rar unrar", "-p", Value::Attached),
    (
        "sshpass login mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell",
        "-p",
        Value::Password,
    ),
    ("redis-cli valkey-cli", "-a", Value::Password),
    ("sqlcmd osql bcp zip unzip mosquitto_pub mosquitto_sub ipmitool", "-P", Value::Password),
    ("ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami", "-w", Value::Password),
    ("openssl", "-k -pass -passin -passout", Value::Password),
    ("curl curl.exe lftp smbclient rpcclient etcdctl", "-u -U --user --proxy-user", Value::Pair),
    ("http https xh", "-a --auth", Value::Pair),
];
/// What follows an option's name in a manual.
const PROSE: &str = "option options flag argument parameter switch string value is to and or the for in with on if \
    instead when will can password";

pub fn find(text: &[u8], spans: &mut Spans) {
    let mut at = 0;
    while at + 4 < text.len() {
        if text[at] == b'-' && (at == 0 || text[at - 1] <= b' ') && text[at + 1] > b' ' {
            spans.extend(secret_of(text, at).filter(|span| !span.is_empty() && !is_placeholder(&text[span.clone()])));
        }
        at += 1;
    }
}

fn secret_of(text: &[u8], start: usize) -> Option<Range<usize>> {
    let end = run_end(text, start, |byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_');
    let option = &text[start..end];
    let next = || {
        word_at(text, run_end(text, end, |byte| byte == b' ' || byte == b'='))
            .filter(|_| matches!(text.get(end), Some(b' ' | b'=')))
    };
    let before = &text[run_start(text, start, REACH, |byte| byte != b'|' && byte != b';')..start];
    let is_run = |programs| {
        before.split(|&byte| byte <= b' ' || b"/`\"'(".contains(&byte)).any(|word| is_listed(programs, word))
    };
    for (programs, options, kind) in OPTIONS {
        let is_whole = options.split(' ').any(|own| own.as_bytes() == option);
        let is_short = options.split(' ').any(|own| own.len() == 2 && option.starts_with(own.as_bytes()));
        if !(is_whole || is_short) || !is_run(programs) {
            continue;
        }
        let is_apart = is_whole && matches!(text.get(end), Some(b' ' | b'='));
        let value = if is_apart { next().filter(|_| kind != Value::Attached) } else { word_at(text, start + 2) }?;
        if kind != Value::Pair {
            return Some(value);
        }
        let user = text[value.clone()].iter().position(|byte| b":%,".contains(byte))?;
        // With no password, the user is the key.
        return Some(if user + 1 == value.len() && user >= 16 { value } else { value.start + user + 1..value.end });
    }
    let name = std::str::from_utf8(option).ok().filter(|name| name.len() > 3 && !name.starts_with("--no-"))?;
    let span = next()?;
    let value = &text[span.clone()];
    let is_secret = match if is_listed("--pass --pw -pass -storepass -keypass", option) {
        Secrecy::Password
    } else {
        secrecy(name)
    } {
        Secrecy::Password => {
            !is_listed(PROSE, &value[..run_start(value, value.len(), 1, |byte| b",.".contains(&byte))])
                && !value.iter().all(|byte| byte.is_ascii_uppercase() || *byte == b'_')
        }
        secrecy => is_code(value, 8) && secrecy.hides(value),
    };
    is_secret.then_some(span)
}

/// A shell's word, without its quotes. Another option is none.
fn word_at(text: &[u8], start: usize) -> Option<Range<usize>> {
    match *text.get(start)? {
        b'-' => None,
        quote @ (b'"' | b'\'') => Some(start + 1..run_end(text, start + 1, |byte| byte != quote && byte != b'\n')),
        _ => Some(start..run_end(text, start, |byte| byte > b' ' && !b"`\"'".contains(&byte))),
    }
}
