import type { NetworkInterfaceInfo } from 'node:os';

type Adapters = NodeJS.Dict<
  Pick<NetworkInterfaceInfo, 'address' | 'family' | 'internal' | 'mac'>[]
>;

/** Ranges of home networks, the likeliest first. */
const HOME_RANGES = ['192.168.', '10.', '172.'];
const VIRTUAL_NAME =
  /^(br-|bridge|cni|docker|lx[cd]|podman|tailscale|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)|virtual|vmware|vpn/i;
/** The host's own end of a VirtualBox or VMware network, which Windows may call just "Ethernet 2". */
const VIRTUAL_MAC = /^(0a:00:27|00:50:56:c0)/i;
const VIRTUALBOX_HOST = '192.168.56.1';

/** This machine's addresses, in the order in which another device in the house should try them. */
export function lanAddresses(adapters: Adapters): string[] {
  return Object.entries(adapters)
    .flatMap(([name, addresses = []]) => addresses.map((each) => ({ ...each, name })))
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ name, mac, address }) => ({
      address,
      isVirtual: VIRTUAL_NAME.test(name) || VIRTUAL_MAC.test(mac) || address === VIRTUALBOX_HOST,
      range: [...HOME_RANGES, ''].findIndex((start) => address.startsWith(start)),
    }))
    .sort((a, b) => Number(a.isVirtual) - Number(b.isVirtual) || a.range - b.range)
    .map(({ address }) => address);
}
