import { type AddressInfo, isIPv6 } from 'node:net';
import type { NetworkInterfaceInfo } from 'node:os';

interface Listening {
  host: string;
  bound: AddressInfo;
  secure: boolean;
  interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>;
}

/** The address to open on this machine, and what to add for a server that other devices can reach. */
export function addressesOf({ host, bound, secure, interfaces }: Listening) {
  const urlOf = (name: string) =>
    `${secure ? 'https' : 'http'}://${isIPv6(name) ? `[${name}]` : name}:${bound.port}`;
  if (/^(127\.|::1$)/.test(bound.address)) return { address: urlOf(host), notes: [] };

  const onAll = ['0.0.0.0', '::'].includes(bound.address);
  const network = Object.values(interfaces)
    .flatMap((cards = []) => cards)
    .filter(({ family, internal }) => onAll && family === 'IPv4' && !internal)
    .map(({ address }) => `On your network: ${urlOf(address)}`);
  const plain = 'Other devices need HTTPS to install the console and start it offline: see --tls-cert.';
  return { address: urlOf(onAll ? 'localhost' : host), notes: secure ? network : [...network, plain] };
}
