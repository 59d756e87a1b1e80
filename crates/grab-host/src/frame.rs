//! Messages in a stream of bytes. Each is postcard, after its length as four little-endian bytes.

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The size of the length that comes before each message.
const HEADER: usize = size_of::<u32>();

/// The largest message between this program and its child processes.
pub const PROCESS_LIMIT: usize = 64 << 20;

/// A message with its length in front.
pub fn pack(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_extend(message, vec![0; HEADER])
        .expect("plain data can be written as postcard");
    let length = (bytes.len() - HEADER) as u32;
    bytes[..HEADER].copy_from_slice(&length.to_le_bytes());
    bytes
}

/// Writes a message in one piece.
///
/// # Errors
/// If the stream fails.
pub fn write(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    output.write_all(&pack(message))
}

/// Reads the next message's bytes, without decoding them.
///
/// # Errors
/// `UnexpectedEof` if the stream ends first, and `InvalidData` if the message is over `limit` bytes.
pub(crate) fn read_bytes(input: &mut impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut header = [0; HEADER];
    input.read_exact(&mut header)?;
    let length = u32::from_le_bytes(header) as usize;
    if length > limit {
        let cause = format!("a message of {length} bytes is over the limit of {limit}");
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    let mut bytes = vec![0; length];
    input.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Reads the next message.
///
/// # Errors
/// `UnexpectedEof` if the stream ends first, and `InvalidData` if the message is over `limit` bytes or is no `T`.
pub fn read<T: DeserializeOwned>(input: &mut impl Read, limit: usize) -> io::Result<T> {
    let bytes = read_bytes(input, limit)?;
    postcard::from_bytes(&bytes).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_come_back_one_by_one_within_the_limit() {
        let stream = [pack(&"one"), pack(&"three")].concat();
        assert_eq!(stream[..8], *b"\x04\0\0\0\x03one");
        let mut input = stream.as_slice();
        assert_eq!(read::<String>(&mut input, 4).unwrap(), "one");
        let refusal = read::<String>(&mut input, 4).unwrap_err();
        assert_eq!(refusal.kind(), io::ErrorKind::InvalidData);
    }
}
