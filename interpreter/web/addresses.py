"""The socket that the table listens on, and the addresses by which it is reached."""

import errno
import re
import socket
from ipaddress import IPv4Address

import ifaddr

from ..errors import SetupError
from ..frozen import Frozen

LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = "0.0.0.0"
_ELSEWHERE = ("192.0.2.1", 9)
"""An address that is kept for documentation, so that only the default route leads to it."""

# Linux and macOS give an adapter a short name, and Windows its maker's description.
_VPN = re.compile(
    r"(?i)^(u?tun|tap|wg|ppp|ipsec|zt|gpd|cscotun)|vpn|tunnel|wireguard|wintun|tailscale|zerotier|hamachi"
    r"|nordlynx|proton|mullvad|cloudflare|anyconnect|pangp|fortinet|juniper"
)
_VIRTUAL = re.compile(
    r"(?i)^(docker|podman|br-|veth|virbr|lx[cd]br|incusbr|mpqemubr|cni|flannel|vboxnet|vmnet|vnic|bridge1\d\d)"
    r"|virtualbox|vmware|hyper-v|loopback"
)


class Listener(Frozen):
    socket: socket.socket
    lan: tuple[str, ...]
    """This machine's addresses on its networks, the likeliest first. Empty if only loopback is served."""

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])

    @property
    def hosts(self) -> list[str]:
        """All that a request's Host may be. Any other name could be a stranger's that points here."""
        return [LOOPBACK, "localhost", *self.lan]

    def own_link(self, key: str) -> str:
        return f"http://{LOOPBACK}:{self.port}/{key}"

    def guest_links(self, key: str) -> list[str]:
        return [f"http://{host}:{self.port}/{key}" for host in self.lan or [LOOPBACK]]


def listen(port: int, lan: bool) -> Listener:
    """Port 0 is any that is free."""
    addresses = _lan_addresses() if lan else ()
    if lan and not addresses:
        raise SetupError("this machine is on no network; join the guests' Wi-Fi, or leave out --lan")
    try:
        listener = socket.create_server((_EVERY_INTERFACE if lan else LOOPBACK, port))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise SetupError(f"port {port} {why}; stop what is using it, or give another with --port") from None
    return Listener(listener, addresses)


def _lan_addresses() -> tuple[str, ...]:
    """The default route's comes first, even on a virtual switch, unless a VPN has taken that route."""
    routed, ranks = _default_route(), {}
    for adapter in ifaddr.get_adapters():
        for ip in (ip for ip in adapter.ips if ip.is_IPv4):
            address, names = IPv4Address(ip.ip), (adapter.nice_name, ip.nice_name)
            if address.is_loopback or address.is_link_local:
                continue
            is_vpn = ip.network_prefix == address.max_prefixlen or any(map(_VPN.search, names))
            is_virtual = is_vpn or any(map(_VIRTUAL.search, names))
            # Home routers give out 192.168 or 10; the other private range is mostly containers'.
            by_range = not address.is_private, address.packed[0] != 192, address
            ranks[str(address)] = is_vpn or ip.ip != routed, is_virtual, by_range
    return tuple(sorted(ranks, key=ranks.__getitem__))


def _default_route() -> str | None:
    """This machine's address on it, if there is one. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None
