//! Addresses as people type them, and as the agent may see them.

use listwright_protocol::tabs::Pace;
use listwright_protocol::{Address, Code, Fault};
use listwright_study::mask;
use url::{Host, Url};

/// Pages a second, low since the account is the person's own.
const DEFAULT_PACE: f64 = 4.0;

/// A missing scheme is `https`, but `http` for a machine that is named by number or has no domain.
pub fn parse(typed: &str) -> Result<Url, Fault> {
    let typed = typed.trim();
    let malformed = |cause| {
        Code::BadUrl
            .because(format!("\"{typed}\" is not a valid URL: {cause}. Give one such as https://example.com/list."))
    };
    let has_scheme = typed.split_once(':').is_some_and(|(scheme, rest)| {
        let is_port = rest.split(['/', '?', '#']).next().is_some_and(|port| port.parse::<u16>().is_ok());
        !is_port && !scheme.is_empty() && scheme.chars().all(|c| c.is_ascii_alphabetic() || c == '-')
    });
    if has_scheme {
        let url = Url::parse(typed).map_err(malformed)?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(
                Code::Restricted.because(format!("A {}: address cannot be read. Give an http(s) one.", url.scheme()))
            );
        }
        return Ok(url);
    }
    let rest = typed.strip_prefix("//").unwrap_or(typed);
    if rest.starts_with(['/', '.']) {
        return Err(malformed(url::ParseError::EmptyHost));
    }
    let plain = Url::parse(&format!("http://{rest}")).map_err(malformed)?;
    let is_public =
        matches!(plain.host(), Some(Host::Domain(name)) if name.contains('.') && !name.ends_with(".localhost"));
    if is_public { Url::parse(&format!("https://{rest}")).map_err(malformed) } else { Ok(plain) }
}

pub fn address(typed: &str) -> Result<Address, Fault> {
    parse(typed).map(Address::new)
}

pub fn shown(address: &Address) -> String {
    mask::text(address.expose()).into_owned()
}

pub fn same_origin(one: &Address, other: &Address) -> bool {
    let origin = |address: &Address| Url::parse(address.expose()).ok().map(|url| url.origin());
    origin(one).is_some_and(|own| Some(own) == origin(other))
}

/// The registrable domain; for a machine that has none, its host and port.
pub fn site(address: &Address) -> String {
    let Ok(url) = Url::parse(address.expose()) else { return String::new() };
    match url.domain().and_then(psl::domain_str) {
        Some(domain) => domain.to_owned(),
        None => format!("{}:{}", url.host_str().unwrap_or_default(), url.port_or_known_default().unwrap_or_default()),
    }
}

/// Checks a `pace` argument and fills in its default.
pub fn pages_per_second(pace: Option<f64>) -> Result<f64, Fault> {
    match pace.unwrap_or(DEFAULT_PACE) {
        pace if pace == 0.0 || pace >= 0.05 => Ok(pace),
        _ => Err(Code::BadArgument.because("`pace` is in pages per second: give 0.05 or more, or 0 for no limit.")),
    }
}

pub fn pace(address: &Address, per_second: f64) -> Pace {
    Pace { site: site(address), per_second }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_scheme_is_filled_in() {
        for (typed, expected) in [
            (" example.com/a?b=c:d ", "https://example.com/a?b=c:d"),
            ("example.com:8443", "https://example.com:8443/"),
            ("localhost:3000/x", "http://localhost:3000/x"),
            ("127.0.0.1:8080", "http://127.0.0.1:8080/"),
            ("HTTP://Example.com", "http://example.com/"),
        ] {
            assert_eq!(parse(typed).unwrap().as_str(), expected);
        }
    }

    #[test]
    fn other_schemes_and_malformed_addresses_have_their_own_codes() {
        for typed in ["file:///etc/hosts", "javascript:alert(1)", "chrome://settings", "view-source:http://a.example"] {
            assert_eq!(parse(typed).unwrap_err().code, Code::Restricted, "{typed}");
        }
        for typed in ["", "two words", "http://", "/only/a/path", "https://exa mple.com"] {
            assert_eq!(parse(typed).unwrap_err().code, Code::BadUrl, "{typed}");
        }
    }

    #[test]
    fn subdomains_are_one_site_and_local_ports_are_not() {
        assert_eq!(site(&Address::new("https://shop.example.co.uk/a")), "example.co.uk");
        assert_eq!(site(&Address::new("http://localhost:81/")), "localhost:81");
    }
}
