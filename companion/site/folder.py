"""Writing the site into its folder, and touching nothing else there."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

MARK = ".companion-site"
OWN_FOLDERS = ("files", "fonts")
# What a file manager leaves in a folder that is otherwise empty, or a repository that is still to be filled.
UNSEEN = {".DS_Store", "Thumbs.db", "desktop.ini", ".git"}


def is_ours(folder: Path) -> bool:
    """New, empty, or built before."""
    return (
        not folder.exists() or (folder / MARK).is_file() or {each.name for each in folder.iterdir()} <= UNSEEN
    )


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """No file takes its name until all are on the disk, so a failure leaves the old site whole."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARK).touch()
    partials = {folder / name: folder / f"{name}.partial" for name in files}
    try:
        for partial, body in zip(partials.values(), files.values(), strict=True):
            partial.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(body)
        for path, partial in partials.items():
            partial.replace(path)
    finally:
        for partial in partials.values():
            with suppress(OSError):
                partial.unlink()
    for name in OWN_FOLDERS:
        for path in sorted((folder / name).rglob("*"), reverse=True):
            if path.is_file() and path not in partials:
                path.unlink()
            elif path.is_dir() and not any(path.iterdir()):
                path.rmdir()
