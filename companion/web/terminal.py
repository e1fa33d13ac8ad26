"""All that the server prints: its links, and faults with nothing in them that could be a secret."""

import io
import logging
import traceback
from collections.abc import Sequence
from contextlib import suppress

import qrcode
import typer

from companion.storage.damage import Unreadable
from companion.storage.roster import Roster
from companion.tables.hall import Hall
from companion.web.network import Addresses


class Links:
    """Printed again whenever the address or a host key changes."""

    def __init__(self, hall: Hall, addresses: Addresses, codes: Sequence[str]) -> None:
        self.hall, self.addresses, self.codes = hall, addresses, codes
        self._printed: set[tuple[str, str]] = set()

    def _roster(self, code: str) -> Roster | None:
        with suppress(Unreadable):
            return self.hall.store.roster(code)
        return None

    def show(self) -> None:
        link = self.addresses.link
        # A laptop's new address costs every phone its cookie, so no table can rely on a phone for its host.
        others = () if self.addresses.public_url else self.hall.tables
        rosters = filter(None, map(self._roster, dict.fromkeys([*self.codes, *others])))
        links = [
            (link(f"/j/{roster.code}"), link(f"/h/{roster.code}/{roster.host_key}")) for roster in rosters
        ]
        printed, self._printed = self._printed, set(links)
        if printed.issuperset(links):
            return
        for index, (join, host) in enumerate(links):
            if (join, host) not in printed:
                typer.echo(f"\n入座 Join: {join}\n{'' if index else _qr(join)}房主 Host: {host}")
        if self.addresses.is_reachable:
            advice = "Phones must be on this machine's network. " * (not self.addresses.public_url)
        else:
            advice = "No phone can reach this address: join a Wi-Fi or hotspot, and leave out --host.\n"
        typer.echo(f"\n{advice}Keep the host's link to yourself. Ctrl+C stops.")


def _qr(link: str) -> str:
    code = qrcode.QRCode(border=2)
    code.add_data(link)
    code.print_ascii(drawing := io.StringIO(), invert=True)
    return drawing.getvalue()


class Discreet(logging.Formatter):
    """An exception's kind and place. Its message, or a library's line about it, could quote a secret."""

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and (error := record.exc_info[1]):
            return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
        return record.getMessage()


def log_discreetly() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
