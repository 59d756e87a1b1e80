//! The files that a robot sees: the folder `/data`, read from its own package, and nothing else.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::errno::{Errno, WasiResult};
use crate::data::{DATA_FOLDER, Node, resolve};
use crate::error::Denied;
use crate::memory::Memory;
use crate::package::Package;

/// The descriptors below this one are standard input, output and error.
const ROOT: u32 = 3;
const STANDARD_INPUT: u32 = 0;
const MOST_OPEN: u32 = 256;
pub(crate) const PATH_LIMIT: usize = 4096;

/// Kinds of file.
const DEVICE: u8 = 2;
const FOLDER: u8 = 3;
const REGULAR_FILE: u8 = 4;

/// The flags of `path_open`.
const CREATE: u32 = 1;
const ONLY_FOLDER: u32 = 2;
const TRUNCATE: u32 = 8;
const RIGHT_TO_WRITE: u64 = 1 << 6;

struct OpenFile {
    path: String,
    node: Node,
    position: u64,
}

pub(crate) struct Files {
    package: Arc<Package>,
    /// By their descriptors.
    open: BTreeMap<u32, OpenFile>,
    /// The last thing that the robot was not allowed to do.
    pub(crate) denied: Option<Denied>,
}

impl Files {
    pub(crate) fn new(package: Arc<Package>) -> Self {
        let root = OpenFile {
            path: String::new(),
            node: Node::Folder,
            position: 0,
        };
        Self {
            package,
            open: BTreeMap::from([(ROOT, root)]),
            denied: None,
        }
    }

    /// The name of a folder that the robot has open from the start.
    pub(crate) fn given_folder(&self, file: u32) -> WasiResult<&'static str> {
        match file {
            ROOT => Ok("/"),
            _ => Err(Errno::BadDescriptor.into()),
        }
    }

    pub(crate) fn open(
        &mut self,
        folder: u32,
        path: &[u8],
        flags: u32,
        rights: u64,
    ) -> WasiResult<u32> {
        let path = self.path_from(folder, path)?;
        if flags & (CREATE | TRUNCATE) != 0 || rights & RIGHT_TO_WRITE != 0 {
            self.denied = Some(Denied::Write(path));
            return Err(Errno::ReadOnly.into());
        }
        let node = self.find(&path)?;
        if flags & ONLY_FOLDER != 0 && node != Node::Folder {
            return Err(Errno::NotFolder.into());
        }
        let free = (ROOT..ROOT + MOST_OPEN).find(|file| !self.open.contains_key(file));
        let file = free.ok_or(Errno::TooManyOpenFiles)?;
        let opened = OpenFile {
            path,
            node,
            position: 0,
        };
        self.open.insert(file, opened);
        Ok(file)
    }

    pub(crate) fn close(&mut self, file: u32) -> WasiResult<()> {
        self.open.remove(&file).ok_or(Errno::BadDescriptor)?;
        Ok(())
    }

    /// Fills a list of buffers, and returns how many bytes were read.
    pub(crate) fn read(
        &mut self,
        memory: &mut dyn Memory,
        file: u32,
        buffers: u32,
        count: u32,
    ) -> WasiResult<u32> {
        if file == STANDARD_INPUT {
            return Ok(0);
        }
        let file = self.open.get_mut(&file).ok_or(Errno::BadDescriptor)?;
        let Node::File(place) = &file.node else {
            return Err(Errno::IsFolder.into());
        };
        let contents = &self.package.bytes[place.clone()];
        let mut unread = &contents[file.position.min(contents.len() as u64) as usize..];
        let mut read = 0;
        for (address, length) in memory.buffers(buffers, count)? {
            let copied = memory.fill(address, length, unread)?;
            unread = &unread[copied..];
            read += copied as u32;
        }
        file.position += u64::from(read);
        Ok(read)
    }

    pub(crate) fn position(&self, file: u32) -> WasiResult<u64> {
        Ok(self.opened(file)?.position)
    }

    /// `from` is 0 for the start, 1 for the present position and 2 for the end.
    pub(crate) fn seek(&mut self, file: u32, offset: i64, from: u32) -> WasiResult<u64> {
        let file = self.open.get_mut(&file).ok_or(Errno::BadDescriptor)?;
        let base = match from {
            0 => 0,
            1 => file.position,
            2 => length_of(&file.node),
            _ => return Err(Errno::Invalid.into()),
        };
        file.position = base.checked_add_signed(offset).ok_or(Errno::Invalid)?;
        Ok(file.position)
    }

    /// A folder's entries after the first `skip`, up to the one that fills `room` bytes.
    pub(crate) fn list(&self, folder: u32, skip: u64, room: usize) -> WasiResult<Vec<u8>> {
        let folder = self.opened_folder(folder)?;
        let data = &self.package.data;
        let mut entries = Vec::new();
        for (number, name) in (1u64..).zip(data.names_in(folder)) {
            if number > skip
                && entries.len() < room
                && let Some(node) = data.find(&resolve(folder, name))
            {
                // An entry starts with the `skip` for the next one, and its inode, which must not be 0.
                entries.extend(number.to_le_bytes());
                entries.extend(inode_of(&node).to_le_bytes());
                entries.extend((name.len() as u32).to_le_bytes());
                entries.extend([kind_of(&node), 0, 0, 0]);
                entries.extend(name.as_bytes());
            }
        }
        Ok(entries)
    }

    /// WASI's `fdstat`. It claims all rights, so that a robot which means to write says so when it opens a file.
    pub(crate) fn descriptor_status(&self, file: u32) -> WasiResult<[u8; 24]> {
        let mut status = [0; 24];
        status[0] = match file {
            ..ROOT => DEVICE,
            _ => kind_of(&self.opened(file)?.node),
        };
        status[8..].fill(u8::MAX);
        Ok(status)
    }

    pub(crate) fn status(&self, file: u32) -> WasiResult<[u8; 64]> {
        Ok(status_of(&self.opened(file)?.node))
    }

    pub(crate) fn status_at(&mut self, folder: u32, path: &[u8]) -> WasiResult<[u8; 64]> {
        let path = self.path_from(folder, path)?;
        Ok(status_of(&self.find(&path)?))
    }

    fn opened(&self, file: u32) -> WasiResult<&OpenFile> {
        Ok(self.open.get(&file).ok_or(Errno::BadDescriptor)?)
    }

    fn opened_folder(&self, file: u32) -> WasiResult<&str> {
        let opened = self.opened(file)?;
        match opened.node {
            Node::Folder => Ok(&opened.path),
            Node::File(_) => Err(Errno::NotFolder.into()),
        }
    }

    fn path_from(&self, folder: u32, path: &[u8]) -> WasiResult<String> {
        if path.len() > PATH_LIMIT {
            return Err(Errno::NameTooLong.into());
        }
        let folder = self.opened_folder(folder)?;
        Ok(resolve(folder, &String::from_utf8_lossy(path)))
    }

    fn find(&mut self, path: &str) -> WasiResult<Node> {
        if path.split('/').next() != Some(DATA_FOLDER) && !path.is_empty() {
            self.denied = Some(Denied::Read(path.to_owned()));
        }
        Ok(self.package.data.find(path).ok_or(Errno::NotFound)?)
    }
}

fn kind_of(node: &Node) -> u8 {
    match node {
        Node::File(_) => REGULAR_FILE,
        Node::Folder => FOLDER,
    }
}

fn length_of(node: &Node) -> u64 {
    match node {
        Node::File(place) => place.len() as u64,
        Node::Folder => 0,
    }
}

fn inode_of(node: &Node) -> u64 {
    match node {
        Node::File(place) => place.start as u64,
        Node::Folder => 1,
    }
}

/// WASI's `filestat`: the device, the inode, the kind, the count of links, the size, and three times.
fn status_of(node: &Node) -> [u8; 64] {
    let kind = kind_of(node).into();
    let fields = [0, inode_of(node), kind, 1, length_of(node), 0, 0, 0];
    let mut status = [0; 64];
    status.copy_from_slice(fields.map(u64::to_le_bytes).as_flattened());
    status
}
