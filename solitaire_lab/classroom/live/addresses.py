"""Where phones can reach the server."""

import ipaddress
import re
import socket

import psutil

EVERY_NETWORK = "0.0.0.0"
# The Fetch standard's "bad ports", which belong to other protocols.
REFUSED_PORTS = """1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104
109 110 111 113 115 117 119 123 135 137 139 143 161 179 389 427 465 512 513 514 515 526 530 531 532
540 548 554 556 563 587 601 636 989 990 993 995 1719 1720 1723 2049 3659 4045 4190 5060 5061 6000
6566 6665 6666 6667 6668 6669 6679 6697 10080"""
# What the three systems call tunnels, and the networks of containers and virtual machines.
VIRTUAL = re.compile(r"(?i)^(u?tun|tap|wg|ppp|zt|br-|veth|vir|vm|vbox)|vpn|docker|tailscale|guard")
WIRELESS = re.compile(r"(?i)^wl|wi-?fi")


def addresses_of(host: str) -> list[str]:
    """Where other devices may reach a server that listens on `host`, the likeliest first."""
    if host != EVERY_NETWORK:
        return [f"[{host}]" if ":" in host else host]
    working = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    doubts = {}
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if name in working and entry.family == socket.AF_INET:
                ip = ipaddress.IPv4Interface(f"{entry.address}/{entry.netmask or 24}")
                is_tunnel = bool(entry.ptp) or ip.network.num_addresses <= 4
                doubts[ip.ip] = (
                    is_tunnel or bool(VIRTUAL.search(name)),
                    not WIRELESS.search(name),
                    ip.packed[-1] == 1,  # the host of virtual machines, under any name
                    not ip.is_private,
                )
    likeliest = sorted(doubts, key=doubts.__getitem__)
    return [str(ip) for ip in likeliest if not (ip.is_loopback or ip.is_link_local)]
