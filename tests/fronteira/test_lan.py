from ifaddr import IP, Adapter

from fronteira import lan


def adapter(name, *addresses):
    return Adapter(name, name, [IP(address, 24, name) for address in addresses])


def test_the_wifi_comes_before_containers_vpns_and_a_dead_cable():
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.3"),
        adapter("tun0", "10.8.0.2"),
        adapter("wlan0", ("fe80::1", 0, 3), "192.168.1.20"),
    ]
    assert lan.addresses(adapters) == ["192.168.1.20", "169.254.3.3", "172.17.0.1", "10.8.0.2"]


def test_loopback_is_no_network():
    assert lan.addresses([adapter("lo", "127.0.0.1")]) == []
