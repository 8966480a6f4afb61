import socket
from types import SimpleNamespace

import psutil
import pytest

from nvs_site.config.network import adapters

CARD = "3c:22:fb:01:02:03"


def addresses_on(monkeypatch, *machine, down=()):
    def listed(ip, hardware):
        found = {socket.AF_INET: ip, socket.AF_INET6: "fe80::1", psutil.AF_LINK: hardware}
        return [SimpleNamespace(family=key, address=one) for key, one in found.items() if one]

    addresses = {name: listed(*rest) for name, *rest in machine}
    states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    return [adapter.address for adapter in adapters()]


@pytest.mark.parametrize(
    ("name", "hardware"),
    [
        ("vboxnet0", CARD),
        ("docker0", CARD),
        ("bridge100", CARD),
        ("vEthernet (WSL)", CARD),
        ("VMware Network Adapter VMnet8", CARD),
        ("Ethernet 2", "0A-00-27-00-00-0C"),
        ("office", None),
    ],
)
def test_the_wi_fi_comes_before_a_virtual_adapter(monkeypatch, name, hardware):
    machine = (name, "192.168.56.1", hardware), ("Wi-Fi", "10.0.0.23", CARD)
    assert addresses_on(monkeypatch, *machine) == ["10.0.0.23", "192.168.56.1"]


def test_an_adapter_that_reaches_nobody_is_left_out(monkeypatch):
    machine = [
        ("lo", "127.0.0.1", CARD),
        ("eth0", "192.168.1.5", CARD),
        ("eth1", "169.254.3.4", CARD),
        ("wlan0", "172.20.10.2", CARD),
    ]
    assert addresses_on(monkeypatch, *machine, down=["eth0"]) == ["172.20.10.2"]
