//! `tripos healthcheck`, for images that hold no curl.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(2);

/// Where this machine finds a server that listens on `address`.
pub fn reachable(mut address: SocketAddr) -> SocketAddr {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    address
}

pub fn probe(address: SocketAddr) -> Result<(), String> {
    let address = reachable(address);
    match status_line(address) {
        Ok(line) if line.ends_with(b" 200") => Ok(()),
        Ok(line) => Err(format!("{address} answered {}", line.escape_ascii())),
        Err(error) => Err(format!("no answer from {address}: {error}")),
    }
}

fn status_line(address: SocketAddr) -> io::Result<[u8; 12]> {
    let mut socket = TcpStream::connect_timeout(&address, PATIENCE)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.write_all(b"GET /health HTTP/1.1\r\nHost: tripos\r\nConnection: close\r\n\r\n")?;
    let mut line = *b"HTTP/1.1 ...";
    socket.read_exact(&mut line)?;
    Ok(line)
}
