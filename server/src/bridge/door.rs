//! The one HTTP request of a connection: a probe, an upgrade, or something to turn away.

use listwright_protocol::link::GREETING;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

/// The manifest's `key` fixes the extension's id.
pub const EXTENSION_ORIGIN: &str = "chrome-extension://boldfahacgnfjldeldnjmmjpnnehhcja";
const LONGEST_REQUEST: usize = 16 << 10;

#[derive(Debug, PartialEq)]
enum Verdict {
    Greet,
    Upgrade { key: Vec<u8> },
    Refuse,
}

/// Answers the request. `Some` means that the stream now speaks WebSocket.
pub async fn upgrade(stream: &mut TcpStream, port: u16, instance: &str) -> Option<()> {
    let mut request = Vec::new();
    while !request.ends_with(b"\r\n\r\n") {
        if stream.read_buf(&mut request).await.ok()? == 0 || request.len() > LONGEST_REQUEST {
            return None;
        }
    }
    let verdict = judge(&request, port);
    let plain = |status: &str, body: &str| {
        let headers = "content-type: text/plain\r\ncache-control: no-store\r\nconnection: close";
        format!("HTTP/1.1 {status}\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", body.len())
    };
    let response = match &verdict {
        Verdict::Greet => plain("200 OK", &format!("{GREETING} {instance}")),
        Verdict::Refuse => plain("403 Forbidden", ""),
        Verdict::Upgrade { key } => format!(
            "HTTP/1.1 101 Switching Protocols\r\nconnection: Upgrade\r\nupgrade: websocket\r\nsec-websocket-accept: {}\r\n\r\n",
            derive_accept_key(key)
        ),
    };
    stream.write_all(response.as_bytes()).await.ok()?;
    matches!(verdict, Verdict::Upgrade { .. }).then_some(())
}

fn judge(bytes: &[u8], port: u16) -> Verdict {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    if request.parse(bytes).is_err() || request.method != Some("GET") {
        return Verdict::Refuse;
    }
    let header = |name| request.headers.iter().find(|own| own.name.eq_ignore_ascii_case(name)).map(|own| own.value);
    // A page that rebinds its own name to this machine still sends that name as Host.
    if header("host") != Some(format!("127.0.0.1:{port}").as_bytes()) {
        return Verdict::Refuse;
    }
    let from_extension = header("origin").map(|origin| origin == EXTENSION_ORIGIN.as_bytes());
    match (header("sec-websocket-key"), from_extension) {
        (Some(key), Some(true)) => Verdict::Upgrade { key: key.to_vec() },
        // The worker's GET carries no Origin.
        (None, None | Some(true)) => Verdict::Greet,
        _ => Verdict::Refuse,
    }
}

#[test]
fn only_our_extension_is_upgraded() {
    let ask = |host: &str, origin: &str| {
        judge(format!("GET / HTTP/1.1\r\nHost: {host}\r\n{origin}Sec-WebSocket-Key: k\r\n\r\n").as_bytes(), 7)
    };
    let ours = format!("Origin: {EXTENSION_ORIGIN}\r\n");
    assert_eq!(ask("127.0.0.1:7", &ours), Verdict::Upgrade { key: b"k".into() });
    assert_eq!(ask("rebound.example:7", &ours), Verdict::Refuse);
    for origin in ["", "Origin: null\r\n", "Origin: http://127.0.0.1:7\r\n", "Origin: chrome-extension://other\r\n"] {
        assert_eq!(ask("127.0.0.1:7", origin), Verdict::Refuse, "{origin}");
    }
}
