import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';

/** A relay on loopback that puts a database `roundTripMs` away, and counts how often a client waits for it. */
export async function distantLink(location: string, roundTripMs: number) {
  const url = new URL(location);
  const target = { host: url.hostname, port: Number(url.port), noDelay: true };
  let roundTrips = 0;
  let isLost = (_bytes: Buffer) => false;

  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect(target);
    let wasAnswered = true;
    let isSilent = false;
    near.on('data', (bytes: Buffer) => {
      if ((isSilent ||= isLost(bytes))) return;
      if (wasAnswered) roundTrips++;
      wasAnswered = false;
      setTimeout(() => far.write(bytes), roundTripMs);
    });
    far.on('data', (bytes) => {
      wasAnswered = true;
      if (!isSilent) near.write(bytes);
    });
    near.on('error', () => {}).on('close', () => isSilent || setTimeout(() => far.destroy(), roundTripMs));
    far.on('error', () => {}).on('close', () => isSilent || near.destroy());
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  url.port = String((relay.address() as AddressInfo).port);
  return {
    location: url.href,
    roundTrips: () => roundTrips,
    /** From the first packet that passes this test, a connection carries nothing either way, and neither end is told. */
    lose: (test: typeof isLost) => void (isLost = test),
    close: () => void relay.close(),
  };
}
