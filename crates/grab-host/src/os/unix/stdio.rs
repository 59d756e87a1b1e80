//! Redirecting the standard streams.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd};

pub(crate) fn take_stdio() -> io::Result<(File, File)> {
    let input = io::stdin().as_fd().try_clone_to_owned()?;
    let output = io::stdout().as_fd().try_clone_to_owned()?;
    redirect(libc::STDIN_FILENO, &File::open("/dev/null")?)?;
    redirect(libc::STDOUT_FILENO, &io::stderr())?;
    Ok((input.into(), output.into()))
}

/// Makes a standard stream lead where `target` does.
pub(super) fn redirect(stream: i32, target: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: both descriptors are open, and the standard stream stays valid: it only leads elsewhere.
    if unsafe { libc::dup2(target.as_raw_fd(), stream) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}
