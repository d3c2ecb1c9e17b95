//! Keeps a public site's links out of the person's own network.

use std::net::IpAddr;

use listwright_protocol::Address;
use listwright_protocol::tabs::Arrival;
use tokio::sync::OnceCell;
use url::{Host, Url};

use super::Loader;
use crate::urls;

/// Endings that no public name has.
const PRIVATE_ENDINGS: [&str; 8] =
    ["localhost", "local", "localdomain", "internal", "intranet", "lan", "corp", "home.arpa"];

/// Where work began. If that is public, no page that it leads to may be private.
#[derive(Default)]
pub struct Fence {
    is_up: bool,
    /// Absent where each address was given, and so is its own start.
    start: Option<Address>,
    /// Whether the start's own site answers from a private address, as an intranet's or a proxy's does.
    start_is_private: OnceCell<bool>,
}

impl Fence {
    pub fn around(start: Option<Address>) -> Self {
        Self { is_up: true, start, start_is_private: OnceCell::new() }
    }

    pub fn holds_for(&self, asked: &Address) -> bool {
        self.is_up && !is_private(self.start.as_ref().unwrap_or(asked))
    }

    /// Whether asking for one address may not end at the other.
    pub fn forbids(&self, asked: &Address, landed: &Address) -> bool {
        self.holds_for(asked) && is_private(landed)
    }
}

impl Loader {
    /// Whether another site's public name led to a private address. Only Chrome knows where a name leads, and
    /// only once it has asked, so such a page is dropped unread.
    pub(super) async fn leads_inside(&self, asked: &Address, arrival: &Arrival) -> bool {
        self.is_inside(asked, &arrival.address, arrival.ip.as_deref()).await
    }

    /// As [`Self::leads_inside`], for a request that no tab made.
    pub async fn answered_inside(&self, address: &Address, ip: Option<&str>) -> bool {
        self.fence.holds_for(address) && self.is_inside(address, address, ip).await
    }

    pub fn forbids(&self, address: &Address) -> bool {
        self.fence.forbids(address, address)
    }

    async fn is_inside(&self, asked: &Address, landed: &Address, ip: Option<&str>) -> bool {
        let start = self.fence.start.as_ref().unwrap_or(asked);
        if urls::site(start) == urls::site(landed) || !answered_privately(ip) {
            return false;
        }
        let Some(root) = Url::parse(start.expose()).and_then(|url| url.join("/robots.txt")).ok().map(Address::new)
        else {
            return true;
        };
        let probe = || async {
            let visit = self.tabs.visit(&root, true, self.pace(&root)).await;
            visit.is_ok_and(|(_, arrival)| {
                urls::same_origin(&root, &arrival.address) && answered_privately(arrival.ip.as_deref())
            })
        };
        !if self.fence.start.is_some() { *self.fence.start_is_private.get_or_init(probe).await } else { probe().await }
    }
}

/// Whether the address is private by its host's name or number alone.
fn is_private(address: &Address) -> bool {
    match Url::parse(address.expose()).ok().as_ref().and_then(Url::host) {
        Some(Host::Ipv4(ip)) => is_private_ip(ip.into()),
        Some(Host::Ipv6(ip)) => is_private_ip(ip.into()),
        Some(Host::Domain(name)) => {
            let name = name.trim_end_matches('.');
            let under = |ending: &&str| name.strip_suffix(ending).is_some_and(|rest| rest.ends_with('.'));
            !name.contains('.') || PRIVATE_ENDINGS.iter().any(under)
        }
        None => false,
    }
}

/// Whether Chrome says that a private address answered.
fn answered_privately(ip: Option<&str>) -> bool {
    ip.and_then(|ip| ip.trim_matches(['[', ']']).parse().ok()).is_some_and(is_private_ip)
}

fn is_private_ip(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(ip) => {
            let [first, second, ..] = ip.octets();
            // 100.64/10 is shared by carriers and private overlays.
            ip.is_private()
                || ip.is_loopback()
                || ip.is_link_local()
                || first == 0
                || (first == 100 && second >> 6 == 1)
        }
        IpAddr::V6(ip) => ip.is_loopback() || ip.is_unspecified() || ip.is_unique_local() || ip.is_unicast_link_local(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_host_is_known_however_it_is_written() {
        let private = |host: &str| is_private(&Address::new(format!("http://{host}/")));
        let numbers = "127.1 0x7f.0.0.1 2130706433 0.0.0.0 10.1.2.3 172.31.0.1 192.168.0.1:81 169.254.0.9 100.64.0.1";
        let others =
            "[::1] [::ffff:10.0.0.1] [fd00::1] [fe80::1] LOCALHOST. app.localhost nas printer.local a.test@127.0.0.1";
        numbers.split(' ').chain(others.split(' ')).for_each(|host| assert!(private(host), "{host}"));
        for host in ["shop.test", "milan.test", "localhost.shop.test", "203.0.113.5", "172.32.0.1", "[2001:db8::1]"] {
            assert!(!private(host), "{host}");
        }
    }
}
