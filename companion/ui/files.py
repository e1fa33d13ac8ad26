"""Files to and from the user, through assets/web/files.js. They need no route, and so no server."""

import asyncio
import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from companion.text import Text
from companion.ui.ui import Ui
from rules.core.model import Refusal

PIECE_BYTES = 45_000  # in base64, within a server's limit on one message
PIECE_BYTES_ON_DEVICE = 8_000_000
SAVED_PIECE_BYTES, PIECE_SECONDS = 100_000, 0.01
WORDS = (
    "close",
    "files.save",
    "files.share_how",
    "files.open_browser",
    "files.try_anyway",
    "files.not_shared",
)


@dataclass
class _Upload:
    limit: int
    take: Callable[[str, bytes], object]
    data: bytearray = field(default_factory=bytearray)


def words(t: Text) -> dict[str, str]:
    """What the page may have to say while a file is saved."""
    return {key: t(key) for key in WORDS}


def save(ui: Ui, name: str, data: bytes, media_type: str) -> None:
    """Offers the file. No browser says whether it was kept, so never tell the user that it was.

    A server sends a large file a piece at a time, so that no other table waits while it is encoded.
    """
    file = {"name": name, "type": media_type, "words": words(ui.t)}

    def send(at: int) -> None:
        end = len(data) if ui.addresses.one_device else at + SAVED_PIECE_BYTES
        ui.signal(
            save={**file, "data": base64.b64encode(data[at:end]).decode(), "at": at, "more": end < len(data)}
        )
        if end < len(data):
            asyncio.get_running_loop().call_later(PIECE_SECONDS, send, end)

    send(0)


def show_page(ui: Ui, html: str) -> None:
    """A whole document that needs no other file. Its scripts don't run."""
    ui.signal(show_page={"html": html, "print": ui.t("files.print"), "close": ui.t("close")})


def pick(ui: Ui, label: str, limit: int, take: Callable[[str, bytes], object]) -> None:
    """`take` runs like a tap, with the file's name and bytes. The page refuses one over `limit`."""
    ui.memory["upload"] = _Upload(limit, take)
    piece = PIECE_BYTES_ON_DEVICE if ui.addresses.one_device else PIECE_BYTES
    says = {
        "label": label,
        "cancel": ui.t("cancel"),
        "too_large": ui.t("files.too_large", limit=round(limit / 2**20)),
        "interrupted": ui.t("note.files.interrupted"),
    }
    ui.signal(pick={**says, "limit": limit, "piece": piece})


def receive(ui: Ui, piece: Mapping[str, object]) -> None:
    """A piece that doesn't follow the last ends the upload, as when the link dropped behind the chooser."""
    upload: _Upload | None = ui.memory.pop("upload", None)
    try:
        if upload is None or piece.get("at") != len(upload.data) or len(upload.data) > upload.limit:
            raise ValueError("out of turn")
        upload.data += base64.b64decode(str(piece.get("data")), validate=True)
    except ValueError:
        ui.signal(file_taken=False)
        raise Refusal("files.interrupted") from None
    if piece.get("last"):
        upload.take(str(piece.get("name")), bytes(upload.data))
    else:
        ui.signal(file_taken=True)
        ui.memory["upload"] = upload
