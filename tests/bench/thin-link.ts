import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '../support/device/link';

const tickMs = 10;
const packetBytes = 1400;

/** One direction of a link, which its connections share a packet at a time. */
function direction(oneWayMs: number) {
  const waiting = new Map<Socket, (Buffer | 'end')[]>();
  const self = {
    bytesPerSecond: Infinity,
    carried: 0,
    send(to: Socket, bytes: Buffer | 'end') {
      const queue = waiting.get(to) ?? [];
      if (bytes === 'end') queue.push(bytes);
      else
        for (let at = 0; at < bytes.length; at += packetBytes)
          queue.push(bytes.subarray(at, at + packetBytes));
      waiting.set(to, queue);
    },
  };

  let [credit, last] = [0, performance.now()];
  setInterval(() => {
    const now = performance.now();
    credit += (self.bytesPerSecond * (now - last)) / 1000;
    last = now;
    // A connection that has had its turn goes to the back of the map, and so comes round again.
    for (const [to, queue] of waiting) {
      if (credit <= 0) return;
      const packet = queue.shift();
      waiting.delete(to);
      if (to.destroyed || !packet) continue;
      waiting.set(to, queue);
      if (packet !== 'end') [credit, self.carried] = [credit - packet.length, self.carried + packet.length];
      setTimeout(() => (packet === 'end' ? to.end() : to.write(packet)), oneWayMs);
    }
    credit = Math.min(credit, 0);
  }, tickMs).unref();
  return self;
}

/** A TCP relay on loopback that can be slowed down and cut, and that counts what it carries, headers and all. */
export async function startThinLink(serverUrl: string, roundTripMs: number) {
  const [up, down] = [direction(roundTripMs / 2), direction(roundTripMs / 2)];
  const sockets = new Set<Socket>();
  let isCut = false;
  let onRequest = (_start: string) => {};

  const relay = createServer({ noDelay: true, allowHalfOpen: true }, (near) => {
    if (isCut) return void near.destroy();
    const far = connect({ host: '127.0.0.1', port: Number(new URL(serverUrl).port), noDelay: true });
    near.on('data', (bytes: Buffer) => onRequest(bytes.toString('latin1', 0, 60)));
    for (const [from, to, way] of [
      [near, far, up],
      [far, near, down],
    ] as const) {
      sockets.add(from);
      from.on('data', (bytes: Buffer) => way.send(to, bytes)).on('end', () => way.send(to, 'end'));
      from.on('error', () => to.destroy()).on('close', () => sockets.delete(from));
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }

  return {
    url: `http://127.0.0.1:${(relay.address() as AddressInfo).port}`,
    cut,
    /** Is given the start of whatever the browser writes. */
    listen: (listener: typeof onRequest) => void (onRequest = listener),

    /** Carries so many bytes a second each way, in spells of 2 to 5 s with half a second between, until `signal`. */
    async runBadly(bytesPerSecond: number, signal: AbortSignal) {
      const random = seededRandom(1);
      for (const way of [up, down]) Object.assign(way, { bytesPerSecond, carried: 0 });
      for (let cuts = 0; ; cuts++) {
        isCut = false;
        await sleep(2000 + 3000 * random(), undefined, { signal }).catch(() => undefined);
        if (signal.aborted) return { cuts, up: up.carried, down: down.carried };
        cut();
        await sleep(500);
      }
    },
    close() {
      cut();
      relay.close();
    },
  };
}
