import { codes } from '#contract/codes';
import { deviceContactApi } from '#contract/device-contact';
import { type Storage, transactAs, type Tx } from '../../db/transaction';
import { parseInput } from '../../http/input';
import { open, preparedWrite, type Route, selfWriting, type SignedInCall, write } from '../../http/route';
import type { Signer } from '../../identity/tokens';
import { Refusal } from '../../refusal';
import { takeReport } from './reports';
import { enrol, share, unshare } from './sharing';
import { deviceIdOf, deviceLock } from './store';

const notThisDevice = () =>
  new Refusal(401, codes.accessTokenInvalid, {
    en: 'This session cannot be used on this device. Sign in again',
    zh: '当前会话不能在该设备上使用，请重新登录',
  });

export function deviceContactRoutes(storage: Storage, signer: Signer): Route[] {
  /** Like a sign-in, it waits for nobody else's changes. */
  const onDevice = <T>({ actor, origin }: SignedInCall, secret: string, work: (tx: Tx) => Promise<T>) =>
    transactAs(
      storage,
      { kind: 'session', locks: [deviceLock(deviceIdOf(secret))], caller: { id: actor.sessionId }, origin },
      work,
    );

  return [
    selfWriting(deviceContactApi.report, (call) => {
      const { body, actor, origin } = call;
      return onDevice(call, body.secret, (tx) => takeReport(tx, body, { origin, signer, actor }));
    }),

    {
      ...open(deviceContactApi.reportLocked, ({ body, origin, sessionWrite }) =>
        sessionWrite(deviceLock(deviceIdOf(body.secret)), (tx) => takeReport(tx, body, { origin, signer })),
      ),
      senderOf: (raw) => deviceIdOf(parseInput(deviceContactApi.reportLocked, raw).body.secret),
    },

    preparedWrite(deviceContactApi.share, ({ body, origin }) =>
      Promise.resolve((call) => share(call, signer, origin, deviceIdOf(body.secret), body.name)),
    ),
    write(deviceContactApi.unshare, (call) => unshare(call, deviceIdOf(call.body.secret))),

    selfWriting(deviceContactApi.enrol, async (call) => {
      const { secret, dataKey } = call.body;
      const keys = await onDevice(call, secret, (tx) => enrol(tx, call.actor, deviceIdOf(secret), dataKey));
      // Refused outside the transaction, so that ending a session of a lost device is not rolled back.
      if (!keys) throw notThisDevice();
      return keys;
    }),
  ];
}
