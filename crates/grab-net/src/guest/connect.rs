//! Connecting to a machine that has several addresses, of which some may never answer.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use futures_util::future::select_ok;
use tokio::net::TcpStream;
use tokio::time::sleep;

/// How long an address is tried alone before the next is tried too, as RFC 8305 advises.
const HEAD_START: Duration = Duration::from_millis(250);

/// The first connection that comes up. The other tries are given up.
pub(super) async fn to_any(addresses: Vec<SocketAddr>) -> io::Result<TcpStream> {
    if addresses.is_empty() {
        return Err(io::ErrorKind::AddrNotAvailable.into());
    }
    let tries = (0..).zip(addresses).map(|(place, address)| {
        Box::pin(async move {
            sleep(HEAD_START * place).await;
            TcpStream::connect(address).await
        })
    });
    let (stream, _others) = select_ok(tries).await?;
    Ok(stream)
}

// Linux leaves a connection unanswered when a listener's queue is full, where others refuse it.
#[cfg(all(test, target_os = "linux"))]
mod tests {
    use tokio::net::{TcpListener, TcpSocket};
    use tokio::time::timeout;

    use super::*;
    use crate::limits::HANDSHAKE;

    #[tokio::test]
    async fn a_silent_address_does_not_keep_a_guest_from_the_next() {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
        let full = socket.listen(0).unwrap();
        let silent = full.local_addr().unwrap();
        let mut queued = Vec::new();
        while let Ok(stream) = timeout(HEAD_START, TcpStream::connect(silent)).await {
            queued.push(stream.unwrap());
        }

        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let open = listener.local_addr().unwrap();
        let stream = timeout(HANDSHAKE, to_any(vec![silent, open])).await;
        assert_eq!(stream.unwrap().unwrap().peer_addr().unwrap(), open);
    }
}
