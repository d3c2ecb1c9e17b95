//! Which user is at the other end of a loopback connection, where the system tells.

use std::net::SocketAddr;

use tokio::net::TcpStream;

#[derive(Debug, PartialEq)]
pub enum Peer {
    /// A program of this user, which could read the secret anyway.
    Own,
    Stranger,
    /// Only Linux tells. Root may be a forwarder, such as that of WSL, and so says nothing either.
    Unknown,
}

impl Peer {
    pub fn of(stream: &TcpStream) -> Self {
        let table = std::fs::read_to_string("/proc/net/tcp").unwrap_or_default();
        match (stream.local_addr(), stream.peer_addr()) {
            (Ok(ours), Ok(theirs)) => Self::in_table(&table, ours, theirs),
            _ => Self::Unknown,
        }
    }

    fn in_table(table: &str, ours: SocketAddr, theirs: SocketAddr) -> Self {
        match (owner(table, ours, theirs), owner(table, theirs, ours)) {
            (Some(we), Some(they)) if we == they => Self::Own,
            (Some(_), Some(they)) if they != "0" => Self::Stranger,
            _ => Self::Unknown,
        }
    }
}

fn owner(table: &str, local: SocketAddr, remote: SocketAddr) -> Option<&str> {
    const ESTABLISHED: &str = "01";
    let name = |address| match address {
        SocketAddr::V4(address) => format!("{:08X}:{:04X}", u32::from_ne_bytes(address.ip().octets()), address.port()),
        SocketAddr::V6(_) => String::new(),
    };
    let (local, remote) = (name(local), name(remote));
    table.lines().find_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [_, from, to, ESTABLISHED, _, _, _, user, ..] if from == local && to == remote => Some(user),
        _ => None,
    })
}

#[test]
fn the_peer_is_the_owner_of_the_other_socket() {
    let peer = |user: &str| {
        let table = format!(
            "0: 0100007F:0010 0100007F:0020 01 0:0 0:0 0 1000\n1: 0100007F:0020 0100007F:0010 01 0:0 0:0 0 {user}"
        );
        Peer::in_table(&table, ([127, 0, 0, 1], 16).into(), ([127, 0, 0, 1], 32).into())
    };
    assert_eq!(["1000", "1001", "0", ""].map(peer), [Peer::Own, Peer::Stranger, Peer::Unknown, Peer::Unknown]);
}
