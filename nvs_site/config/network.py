"""The addresses by which the phones in the room may reach this machine."""

import ipaddress
import re
import socket
from typing import NamedTuple

import psutil

# What Linux, macOS and Windows call the adapters of containers, virtual machines and VPNs.
VIRTUAL_NAME = re.compile(
    r"^(br-|bridge1\d\d|cni|docker|ham|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|vnic|wg|zt)"
    r"|hamachi|lynx|proton|mullvad|tailscale|vbox|virtual|vmnet|vmware|vpn|warp|wireguard|zerotier"
    r"|^local area connection\*",
    re.IGNORECASE,
)
# Windows may call one plain “Ethernet 2”. Its maker still shows: VirtualBox, VMware, Hyper-V,
# Parallels and OpenVPN.
VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:15:5d", "00:1c:42", "00:ff:")


class Adapter(NamedTuple):
    name: str
    address: str
    virtual: bool


def adapters() -> list[Adapter]:
    """Those that are up. A real one comes first, and then a home network's."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        hardware = next((one.address for one in addresses if one.family == psutil.AF_LINK), "")
        found += [
            Adapter(name, one.address, _is_virtual(name, hardware))
            for one in addresses
            if name in up and one.family == socket.AF_INET and _reaches_others(one.address)
        ]
    return sorted(found, key=_rank)


def _is_virtual(name: str, hardware: str) -> bool:
    """A tunnel has no hardware address at all."""
    hardware = hardware.lower().replace("-", ":")
    return not hardware or hardware.startswith(VIRTUAL_HARDWARE) or bool(VIRTUAL_NAME.search(name))


def _reaches_others(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    return not (ip.is_loopback or ip.is_link_local)


def _rank(adapter: Adapter) -> tuple[bool, ...]:
    return adapter.virtual, *(not adapter.address.startswith(home) for home in ("192.168.", "10."))
