"""Reading and writing records' files."""

import errno
import os
from pathlib import Path

RECORD_LIMIT = 2 << 30


def read(path: Path) -> bytes:
    """A file's bytes, unless it is larger than any record."""
    if path.stat().st_size > RECORD_LIMIT:
        raise ValueError(f"it is over {RECORD_LIMIT >> 30} GiB, which no record is")
    return path.read_bytes()


def write(path: Path, data: bytes) -> None:
    """Writes a file whole or not at all, so that a failure leaves the old one as it was."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    target = path.resolve()
    draft = target.with_name(f".grab-{os.urandom(8).hex()}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
