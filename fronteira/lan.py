"""This machine's place on the home network. It is read from the network adapters, so nothing is sent."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
VIRTUAL_ADAPTERS = (
    "br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "tailscale", "tap", "tun", "utun", "vbox", "veth",
    "virbr", "vmnet", "wg", "zt",
)  # fmt: skip


def addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The IPv4 addresses that another device might reach, the likeliest first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in adapters
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local, not each[1].is_private))
    return [str(address) for _virtual, address in found if not address.is_loopback]


def names() -> list[str]:
    """What a router or Bonjour may call this machine."""
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]
