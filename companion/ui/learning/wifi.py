"""What a Wi-Fi QR code says."""

import re
from dataclasses import dataclass, field

from rules.core.model import Refusal

MAX_NAME_BYTES = 32
PASSWORD_LENGTHS = range(8, 65)


def _escaped(value: str) -> str:
    return re.sub(r'([\\;,:"])', r"\\\1", value)


@dataclass(frozen=True)
class Network:
    name: str
    password: str = field(repr=False)  # empty for an open network

    @property
    def code(self) -> str:
        lock = f"T:WPA;P:{_escaped(self.password)}" if self.password else "T:nopass"
        return f"WIFI:S:{_escaped(self.name)};{lock};;"


def typed_network(name: str, password: str) -> Network | None:
    """None if nothing was typed. A keyboard adds stray spaces, but a password's may be meant."""
    name = name.strip()
    if not name and not password:
        return None
    if not name:
        raise Refusal("wifi.no_name")
    if len(name.encode()) > MAX_NAME_BYTES:
        raise Refusal("wifi.long_name", limit=MAX_NAME_BYTES)
    if password and len(password) not in PASSWORD_LENGTHS:
        raise Refusal("wifi.password_length", least=PASSWORD_LENGTHS[0], most=PASSWORD_LENGTHS[-1])
    return Network(name, password)
