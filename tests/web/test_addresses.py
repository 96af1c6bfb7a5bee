"""The guests' link is for the network that they are on. No test here opens a socket."""

import socket
from unittest.mock import MagicMock

import pytest
from ifaddr import IP, Adapter

from cardrules.web import addresses

WIFI = "10.0.0.7"
LINUX = {"docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "br-3f2a": "192.168.49.1", "wlp2s0": WIFI}
MACOS = {"bridge100": "192.168.64.1", "utun4": "10.0.0.2", "vmnet8": "192.168.9.1", "en0": WIFI}
WINDOWS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Hyper-V Virtual Ethernet Adapter": "192.168.80.1",
    "TAP-Windows Adapter V9": "10.0.0.2",
    "Intel(R) Wi-Fi 6 AX201 160MHz": WIFI,
}


@pytest.fixture
def offered(monkeypatch):
    def lan(machine, route, lone=None):
        adapters = [
            Adapter(name, name, [IP(ip, 32 if ip == lone else 24, name)]) for name, ip in machine.items()
        ]
        sockets = MagicMock()
        probe = sockets.return_value.__enter__.return_value
        probe.getsockname.return_value = route, 5000
        probe.connect.side_effect = None if route else OSError("Network is unreachable")
        with monkeypatch.context() as patch:
            patch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
            patch.setattr(socket, "socket", sockets)
            patch.setattr(socket, "create_server", MagicMock())
            found = addresses.listen(0, lan=True).lan
        sockets.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)
        assert {call[0] for call in probe.method_calls} <= {"connect", "getsockname"}
        assert sorted(found) == sorted(machine.values())
        return found

    return lan


@pytest.mark.parametrize("machine", [LINUX, MACOS, WINDOWS], ids=["linux", "macos", "windows"])
@pytest.mark.parametrize("route", [WIFI, None, "10.0.0.2"], ids=["online", "offline", "vpn"])
def test_the_wifi_comes_before_virtual_networks(offered, machine, route):
    assert offered(machine | ({"wg0": "10.0.0.2"} if machine is LINUX else {}), route)[0] == WIFI


@pytest.mark.parametrize("name", ["eth1", "br-lan", "Hyper-V Virtual Ethernet Adapter #2"])
def test_the_default_route_comes_first_even_on_a_virtual_switch(offered, name):
    assert offered({"eth0": "192.168.1.7", name: WIFI}, WIFI)[0] == WIFI


def test_an_address_with_no_neighbours_is_a_vpns_whatever_its_name(offered):
    assert offered({"office": "192.168.9.2", "en0": WIFI}, "192.168.9.2", lone="192.168.9.2")[0] == WIFI
