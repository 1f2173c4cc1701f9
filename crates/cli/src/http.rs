//! A static host on loopback for this program's own pages, with WebSockets back to it.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use anyhow::Result;
use percent_encoding::percent_decode_str;
use tungstenite::WebSocket;
use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::{Role, WebSocketConfig};

const MAX_HEAD_BYTES: u64 = 64 << 10;

pub type Socket = WebSocket<TcpStream>;

/// Paths are decoded, and have no leading `/` and no query.
pub trait Host: Send + Sync + 'static {
    fn file(&self, path: &str) -> Option<Cow<'static, [u8]>>;
    fn accept(&self, path: &str, socket: Socket);
}

/// Serves until the program ends. With port 0 the system picks one, which is returned.
pub fn serve(port: u16, host: Arc<dyn Host>) -> io::Result<u16> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let port = listener.local_addr()?.port();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let host = host.clone();
            // A failed connection concerns only its own client.
            thread::spawn(move || converse(stream, &*host).ok());
        }
    });
    Ok(port)
}

fn converse(mut stream: TcpStream, host: &dyn Host) -> Result<()> {
    stream.set_nodelay(true)?;
    let mut reader = BufReader::new(stream.try_clone()?);
    while let Some(head) = read_head(&mut reader)? {
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        request.parse(&head)?;
        let header = |name: &str| {
            request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)).map(|header| header.value)
        };
        let target = request.path.unwrap_or_default().split('?').next().unwrap_or_default();
        let path = percent_decode_str(target.trim_start_matches('/')).decode_utf8_lossy();
        // A page elsewhere could otherwise reach us by pointing its own name at this machine.
        let is_local = matches!(
            header("Host").and_then(|host| host.split(|&byte| byte == b':').next()),
            Some(b"127.0.0.1" | b"localhost")
        );
        if !is_local || !matches!(request.method, Some("GET" | "HEAD")) {
            return Ok(stream.write_all(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")?);
        }
        if let Some(key) = header("Sec-WebSocket-Key") {
            let accept = derive_accept_key(key);
            let reply = format!(
                "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"
            );
            stream.write_all(reply.as_bytes())?;
            let config = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
            host.accept(&path, WebSocket::from_raw_socket(stream, Role::Server, Some(config)));
            return Ok(());
        }
        let path = if path.is_empty() { "index.html" } else { &path };
        let (status, body) = host.file(path).map_or(("404 Not Found", Cow::default()), |body| ("200 OK", body));
        let (kind, length) = (mime_guess::from_path(path).first_or_octet_stream(), body.len());
        let reply = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nCache-Control: no-store\r\n\r\n"
        );
        stream.write_all(reply.as_bytes())?;
        if request.method == Some("GET") {
            stream.write_all(&body)?;
        }
    }
    Ok(())
}

/// `None` once the client has hung up.
fn read_head(reader: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut head, mut reader) = (Vec::new(), reader.take(MAX_HEAD_BYTES));
    while !head.ends_with(b"\r\n\r\n") {
        if reader.read_until(b'\n', &mut head)? == 0 {
            return Ok(None);
        }
    }
    Ok(Some(head))
}
