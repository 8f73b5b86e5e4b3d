import { once } from 'node:events';
import { transact } from '../../server/db/transaction';
import { argon2Passwords } from '../../server/modules/auth/passwords';
import { startSession, tokensFor } from '../../server/modules/auth/sessions';
import { loadSigner } from '../../server/modules/auth/tokens';
import { ensureFirstData } from '../../server/modules/first-run/first-data';
import { withStorage } from '../../server/storage';
import { fixtures } from '../support/server-fixtures';

/** A `prepare` for the built server, which adds that many staff and fills `tokens` with an access token of each. */
export function signedInStaff(count: number) {
  const tokens: string[] = [];
  const prepare = (location: string) =>
    withStorage(location, async (storage) => {
      await ensureFirstData(storage);
      const signer = await loadSigner(storage.db);
      const origin = { address: '127.0.0.1', userAgent: '' };
      const userIds = await fixtures(storage, argon2Passwords()).addUsers(count);
      await transact(storage, async (tx) => {
        for (const id of userIds)
          tokens.push(tokensFor(signer, startSession(tx, id, origin), tx.now).accessToken);
      });
    });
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
