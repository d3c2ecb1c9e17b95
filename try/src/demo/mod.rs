//! Serves the built-in shop on loopback.

mod shop;

use std::io;
use std::net::Ipv4Addr;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::failure::Failure;

const LONGEST_REQUEST: u64 = 16 << 10;

/// Gives the shop's address. It is served until the process ends.
pub async fn serve() -> Result<String, Failure> {
    let no_port = |error| Failure::new("internal", format!("The shop could not listen on 127.0.0.1: {error}."));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(no_port)?;
    let address = listener.local_addr().map_err(no_port)?;
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(answer(stream));
        }
    });
    Ok(format!("http://{address}/"))
}

async fn answer(mut stream: TcpStream) -> io::Result<()> {
    let mut lines = BufReader::new((&mut stream).take(LONGEST_REQUEST)).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    // Closing with headers unread would reset the connection.
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}
    let (status, body) = match request.split(' ').nth(1).and_then(shop::page) {
        Some(page) => ("200 OK", page),
        None => ("404 Not Found", "Not found".into()),
    };
    let headers =
        format!("content-type: text/html; charset=utf-8\r\ncontent-length: {}\r\nconnection: close", body.len());
    stream.write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{body}").as_bytes()).await
}
