//! Addresses as people type and read them.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use grab_play::settings::DEFAULT_PORT;

use crate::parse_error::ParseError;

/// The longest name that DNS has.
const LONGEST_NAME: usize = 253;

/// A machine's name or IP address, and a port.
///
/// ```
/// use grab_net::Address;
///
/// assert_eq!(" attic.local ".parse::<Address>()?.to_string(), "attic.local:4722");
/// assert_eq!("[::1]:80".parse::<Address>()?.port(), 80);
/// # Ok::<(), grab_net::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    machine: String,
    port: u16,
}

impl Address {
    /// The port. To a host, 0 means any free one.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The same machine with another port.
    #[must_use]
    pub fn with_port(&self, port: u16) -> Self {
        Self {
            machine: self.machine.clone(),
            port,
        }
    }

    /// Whether a host that is to listen here may take a port: it is this one, or any will do.
    pub fn allows_port(&self, port: u16) -> bool {
        self.port == 0 || self.port == port
    }

    pub(crate) fn parts(&self) -> (&str, u16) {
        (&self.machine, self.port)
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        let machine = match socket {
            SocketAddr::V6(socket) if socket.scope_id() != 0 => {
                format!("{}%{}", socket.ip(), socket.scope_id())
            }
            _ => socket.ip().to_string(),
        };
        Self {
            machine,
            port: socket.port(),
        }
    }
}

impl FromStr for Address {
    type Err = ParseError;

    fn from_str(typed: &str) -> Result<Self, ParseError> {
        let typed = typed.trim();
        let bare_ip = typed
            .trim_matches(['[', ']'])
            .parse::<IpAddr>()
            .map(|ip| SocketAddr::new(ip, DEFAULT_PORT));
        if let Ok(socket) = typed.parse::<SocketAddr>().or(bare_ip) {
            return Ok(socket.into());
        }
        let (machine, port) = match typed.rsplit_once(':') {
            Some((machine, port)) => (machine, port.parse()),
            None => (typed, Ok(DEFAULT_PORT)),
        };
        let is_name = machine.len() <= LONGEST_NAME
            && machine
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c))
            && machine.chars().any(|c| c.is_ascii_alphabetic());
        if !is_name && machine.parse::<IpAddr>().is_err() {
            return Err(ParseError::NoMachine(typed.to_owned()));
        }
        let port = port.map_err(|_| ParseError::BadPort(typed.to_owned()))?;
        Ok(Self {
            machine: machine.to_owned(),
            port,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { machine, port } = self;
        if machine.contains(':') {
            write!(f, "[{machine}]:{port}")
        } else {
            write!(f, "{machine}:{port}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_write_them() {
        let shown = |typed: &str| typed.parse::<Address>().unwrap().to_string();
        assert_eq!(shown(" 127.0.0.1:80\n"), "127.0.0.1:80");
        assert_eq!(shown("127.0.0.1"), "127.0.0.1:4722");
        assert_eq!(shown("::1"), "[::1]:4722");
        assert_eq!(shown("[::1]:9"), "[::1]:9");
        assert_eq!(shown("localhost:0"), "localhost:0");
    }

    #[test]
    fn a_bad_address_is_told_how_to_write_one() {
        for typed in [
            "",
            "4722",
            ":4722",
            "127.0.0:80",
            "a b:1",
            "http://localhost:1",
        ] {
            assert!(
                typed
                    .parse::<Address>()
                    .unwrap_err()
                    .to_string()
                    .contains("as in"),
                "{typed}"
            );
        }
        assert!(
            "127.0.0.1:70000"
                .parse::<Address>()
                .unwrap_err()
                .to_string()
                .contains("65535")
        );
    }
}
