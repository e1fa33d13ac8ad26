import re
import sys

import ifaddr
import pytest

from companion.web.network import Addresses, Candidate, adapters, ranked
from companion.web.terminal import Links
from tests.support.visitors import ask_for, dealt
from tests.support.wire import walk

HOME, CAFE = Candidate("192.168.1.5", "wlan0"), Candidate("10.0.0.9", "wlan0")
DOCKER = Candidate("172.17.0.1", "docker0")
NOISE = {
    "windows": [
        ("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        ("192.168.88.1", "VMware Virtual Ethernet Adapter for VMnet8"),
        ("172.29.64.1", "Hyper-V Virtual Ethernet Adapter"),
        ("192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter #2"),
        ("10.8.0.6", "TAP-Windows Adapter V9"),
        ("192.168.200.7", "PANGP Virtual Ethernet Adapter Secure"),
        ("10.2.0.2", "WireGuard Tunnel"),
        ("198.18.0.1", "Meta"),
        ("169.254.3.4", "Realtek PCIe GbE Family Controller"),
        ("192.168.44.2", "Bluetooth Device (Personal Area Network)"),
        ("127.0.0.1", "Software Loopback Interface 1"),
    ],
    "macos": [
        ("127.0.0.1", "lo0"),
        ("10.8.0.6", "utun4"),
        ("192.168.64.1", "bridge100"),
        ("192.168.9.2", "vnic0"),
        ("192.168.191.3", "feth1234"),
        ("192.168.30.4", "ipsec0"),
        ("192.168.56.1", "vboxnet0"),
    ],
    "linux": [
        ("127.0.0.1", "lo"),
        ("172.17.0.1", "docker0"),
        ("192.168.16.1", "br-1f2e3d"),
        ("192.168.122.1", "virbr0"),
        ("10.8.0.6", "tun0"),
        ("100.90.1.2", "tailscale0"),
        ("192.168.240.1", "waydroid0"),
        ("10.0.3.1", "lxcbr0"),
    ],
}


@pytest.mark.parametrize(
    ("system", "wifi", "wired"),
    [
        ("windows", "Intel(R) Wi-Fi 6 AX201 160MHz", "Intel(R) Ethernet Connection I219-LM"),
        ("windows", "Realtek RTL8821CE 802.11ac PCIe Adapter", "以太网"),
        ("macos", "en0", "en7"),
        ("linux", "wlp3s0", "enp0s31f6"),
    ],
)
def test_wifi_comes_first_then_a_cable_then_whatever_is_virtual(system, wifi, wired):
    real = [Candidate("10.20.30.40", wifi), Candidate("172.20.1.8", wired)]
    order = ranked([*(Candidate(*each) for each in NOISE[system]), *reversed(real)])
    assert order[:2] == real and len(order) == len(NOISE[system]) + (system != "windows")


@pytest.mark.parametrize("dead", ["169.254.3.4", "192.0.0.2", "127.0.0.1"])
def test_an_address_that_no_phone_can_reach_is_never_offered(dead):
    addresses = Addresses("0.0.0.0", 8650)
    addresses.update([Candidate(dead, "en0", has_default_route=True)])
    assert not addresses.candidates and not addresses.is_reachable


# Model-written, in each system's layout: a VPN and a cable are up, and the Wi-Fi has only kept its address.
ROUTES = {
    ("Wi-Fi 6 AX201", "以太网", "TAP-Windows Adapter V9"): """
网络目标        网络掩码          网关       接口   跃点数
          0.0.0.0          0.0.0.0         10.8.0.1         10.8.0.6      1
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.9     25
      192.168.1.5  255.255.255.255            在链路上       192.168.1.5    291
""",
    ("en0", "en7", "utun4"): """
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.0.0.1           UGScIg                en7
192.168.1          link#11            UCS                   en0      !
""",
    ("wlan0", "eth0", "tun0"): """
default via 10.8.0.1 dev tun0 metric 50
default via 10.0.0.1 dev eth0 proto dhcp metric 100
192.168.1.0/24 dev wlan0 proto kernel scope link src 192.168.1.5 linkdown
""",
}


@pytest.mark.parametrize("names", ROUTES)
def test_a_connected_cable_beats_a_disconnected_wifi_and_a_vpn(names, monkeypatch, tmp_path):
    ips = ["192.168.1.5", "10.0.0.9", "10.8.0.6"]
    machine = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in zip(names, ips, strict=True)
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: machine)
    printing = f"import sys; sys.stdout.buffer.write({ROUTES[names].encode('gbk')!r})"
    monkeypatch.setattr("companion.web.network.PRINT_ROUTES", [sys.executable, "-c", printing])
    assert [each.ip for each in ranked(adapters())] == ["10.0.0.9", "192.168.1.5", "10.8.0.6"]
    monkeypatch.setattr("companion.web.network.PRINT_ROUTES", [tmp_path / "no such program"])
    assert [each.ip for each in ranked(adapters())] == ips


def test_a_chosen_address_holds_while_it_exists():
    addresses = Addresses("0.0.0.0", 8650)
    assert not addresses.is_reachable
    addresses.update([DOCKER, HOME])
    addresses.choose(DOCKER.ip)
    addresses.update([DOCKER, CAFE])
    assert addresses.link("/j/X") == "http://172.17.0.1:8650/j/X" and addresses.is_reachable
    addresses.update([CAFE])
    addresses.choose("evil.test")
    assert (addresses.link(""), addresses.own_link("")) == ("http://10.0.0.9:8650", "http://localhost:8650")


@pytest.mark.parametrize(
    ("host", "public", "link"),
    [
        ("192.168.1.7", None, "http://192.168.1.7:80"),
        ("fd00::7", None, "http://[fd00::7]:80"),
        ("0.0.0.0", "https://cards.example.org", "https://cards.example.org"),
    ],
)
def test_an_address_that_was_given_never_changes(host, public, link):
    addresses = Addresses(host, 80, public)
    addresses.update([HOME])
    assert addresses.link("") == addresses.own_link("") == link


@pytest.mark.parametrize("public_url", [None, "https://cards.example.org"])
def test_a_guests_table_has_its_host_link_printed_only_on_a_laptop(local, capsys, public_url):
    links = Links(local.hall, Addresses("127.0.0.1", 8650, public_url), [local.code])
    links.show()
    roster = local.run(local.hall.open, "guest").roster
    links.show()
    assert capsys.readouterr().out.count(roster.host_key) == (public_url is None)


def test_the_terminal_prints_again_only_when_a_link_changes(local, capsys):
    addresses = Addresses("0.0.0.0", 8650)
    links = Links(local.hall, addresses, [local.code])

    def printed(*found):
        addresses.update(found)
        links.show()
        return re.findall(r"http://([\d.]+):8650/[jh]/", capsys.readouterr().out)

    assert printed(HOME) == [HOME.ip] * 2
    assert printed(HOME, DOCKER) == []
    assert printed(CAFE) == [CAFE.ip] * 2
    local.host()
    deputy = local.wire().sit(local.code, "Bo").open(f"/h/{local.code}/{local.table.roster.host_key}")
    local.host().tap("s1", "unmake_host")
    assert not deputy.find("start") and printed(CAFE) == [CAFE.ip] * 2


@pytest.fixture
def found(monkeypatch):
    """The machine's adapters."""
    present = [HOME]
    monkeypatch.setattr("companion.web.app.JOB_SECONDS", 0.02)
    monkeypatch.setattr("companion.web.app.adapters", lambda: list(present))
    return present


def test_when_the_address_changes_the_qr_code_follows_and_seats_are_got_back(found, local):
    def picture():
        return next(each["src"] for each in walk(host.page) if each["_c"] == "Image")

    local.addresses.host = "0.0.0.0"  # for its links only
    host, [phone, *_] = dealt(local)
    identity = phone.identity()
    host.tap("qr").see(f"http://{HOME.ip}:")
    before = picture()
    found[:] = [CAFE]
    host.see(f"http://{CAFE.ip}:")
    assert picture() != before
    # A browser keeps its cookies by address, so at the new one it is a stranger.
    again, check = ask_for(local, "s1")
    host.tap("back").see(check).tap("request.grant")
    assert again.open(f"/j/{local.code}").identity() == identity
