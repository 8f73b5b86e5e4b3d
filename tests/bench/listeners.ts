import { once } from 'node:events';
import { addSignedInPeople } from './load/people';

/** A `prepare` for the built server, which adds that many staff and fills `tokens` with an access token of each. */
export function signedInStaff(count: number) {
  const tokens: string[] = [];
  async function prepare(location: string) {
    for (const { accessToken } of await addSignedInPeople(location, count, 'STAFF')) tokens.push(accessToken);
  }
  return { prepare, tokens };
}

/** Signs an open WebSocket in, and resolves once the server has confirmed the last subscription. */
export async function subscribe(socket, token: string, destinations: string[], heartbeat = '0,0') {
  socket.send(`CONNECT\naccept-version:1.2\nheart-beat:${heartbeat}\nAuthorization:Bearer ${token}\n\n\0`);
  const [answer] = await once(socket, 'message');
  if (!String(answer).startsWith('CONNECTED')) throw new Error(`Not connected: ${answer}`);
  await new Promise<void>((resolve) => {
    socket.on('message', function onReceipt(data) {
      if (!data.includes(`receipt-id:${destinations.length - 1}`)) return;
      socket.off('message', onReceipt);
      resolve();
    });
    for (const [at, destination] of destinations.entries())
      socket.send(`SUBSCRIBE\nid:sub-${at}\ndestination:${destination}\nreceipt:${at}\n\n\0`);
  });
}
