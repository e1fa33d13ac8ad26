"""The address that phones should use to reach this machine."""

import ipaddress
import re
import subprocess
import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple

import ifaddr

ANY_ADDRESS = ("0.0.0.0", "::", "")
VIRTUAL = re.compile(
    r"docker|^br-|^veth|virbr|vmnet|vmware|virtualbox|vbox|hyper-v|vethernet|wsl|^u?tun|^tap|wintun|^wg|wireguard"
    r"|vpn|tailscale|zerotier|^zt|clash|^ppp|bluetooth|蓝牙|emulator|bluestacks|^bridge"
    r"|virtual|虚拟|tunnel|loopback|hamachi|anyconnect|fortinet|sangfor|parallels|^vnic|^feth|^ipsec|^awdl|^llw"
    r"|^lx[cd]br|podman|^cni|waydroid|nordlynx|^proton|mihomo|warp",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11|无线|^en0$", re.IGNORECASE)

# Where Clash and its kin put their adapter, under any name.
PROXY_RANGE = ipaddress.ip_network("198.18.0.0/15")
# No phone can reach loopback, an adapter that was given no address, or an IPv6-only hotspot's stand-in.
DEAD_RANGES = [ipaddress.ip_network(each) for each in ("127.0.0.0/8", "169.254.0.0/16", "192.0.0.0/29")]

PRINT_ROUTES = {"win32": ["route", "print", "-4"], "linux": ["ip", "-4", "route"]}.get(
    sys.platform, ["netstat", "-rn", "-f", "inet"]
)


class Candidate(NamedTuple):
    ip: str
    adapter: str
    has_default_route: bool = False  # a disconnected adapter may keep its address, but not this


def ranked(found: Iterable[Candidate]) -> list[Candidate]:
    """Real adapters first, since a VPN has a default route too. Then the connected ones, and then Wi-Fi."""

    def doubts(each: Candidate) -> tuple[bool, ...]:
        address = ipaddress.ip_address(each.ip)
        return (
            bool(VIRTUAL.search(each.adapter)) or address in PROXY_RANGE,
            not each.has_default_route,
            not WIRELESS.search(each.adapter),
            not address.is_private,
            not each.ip.startswith("192.168."),
        )

    alive = (each for each in found if not any(ipaddress.ip_address(each.ip) in dead for dead in DEAD_RANGES))
    return sorted(alive, key=doubts)


def _default_routes() -> set[str]:
    """The words of the routing table's default rows. They hold each adapter's address, or its name."""
    try:
        table = subprocess.run(PRINT_ROUTES, capture_output=True, encoding="latin-1", timeout=2).stdout
    except (OSError, subprocess.TimeoutExpired):
        return set()
    rows = map(str.split, table.splitlines())
    return {word for row in rows if row[:1] in (["default"], ["0.0.0.0"]) for word in row}


def adapters() -> list[Candidate]:
    routed = _default_routes()
    return [
        Candidate(ip.ip, adapter.nice_name, ip.ip in routed or adapter.name in routed)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


class Addresses:
    one_device = False

    def __init__(self, host: str, port: int, public_url: str | None = None) -> None:
        self.host, self.port, self.public_url = host, port, public_url
        self.candidates: list[Candidate] = []
        self.listeners: set[Callable[[], None]] = set()
        self._chosen: str | None = None

    @property
    def can_change(self) -> bool:
        return not self.public_url and self.host in ANY_ADDRESS

    @property
    def current(self) -> str:
        if self.host not in ANY_ADDRESS:
            return self.host
        ips = [each.ip for each in self.candidates]
        return self._chosen if self._chosen and self._chosen in ips else next(iter(ips), "127.0.0.1")

    @property
    def is_reachable(self) -> bool:
        """Whether the links could work from another device."""
        return bool(self.public_url) or not re.fullmatch(r"localhost|::1|127\.[\d.]+", self.current)

    def _at(self, host: str, path: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{path}"

    def link(self, path: str) -> str:
        return f"{self.public_url}{path}" if self.public_url else self._at(self.current, path)

    def own_link(self, path: str) -> str:
        """For this machine's browser, whose cookie then outlives a change of network."""
        return self._at("localhost", path) if self.can_change else self.link(path)

    def update(self, found: Iterable[Candidate]) -> None:
        if self.can_change and (candidates := ranked(found)) != self.candidates:
            self.candidates = candidates
            self._changed()

    def choose(self, ip: str) -> None:
        self._chosen = ip
        self._changed()

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()
