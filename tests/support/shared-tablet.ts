import { randomUUID } from 'node:crypto';
import { authApi } from '#contract/auth';
import { fromBase64, importKey } from '#contract/cipher';
import { deviceContactApi } from '#contract/device-contact';
import { parcelApi } from '#contract/parcels';
import { openNote, sealParcel } from '#contract/sealing';
import { newSecret, reportOf } from './endpoints/device-examples';
import type { TestServer } from './server';
import { sessionOf } from './server-scene';

export const noWork = { unsent: 0, unsentSince: null, parked: 0, parkedSince: null };

/** Seals a person's changes, and opens the server's notes on them, with the keys of their enrolment. */
export async function sealerWith({ keyId, sealingKey }, clock) {
  const key = { id: keyId, key: await importKey(fromBase64(sealingKey)) };
  return {
    key,
    /** A change that follows the number before its own, unless `rest` says otherwise. */
    seal: (number: number, { body, ...change }, rest = {}) =>
      sealParcel(key, {
        kind: 'change',
        number,
        after: number - 1,
        needs: [],
        heardAt: clock.now(),
        change: {
          method: 'POST',
          key: randomUUID(),
          language: 'en',
          body: JSON.stringify(body),
          ...change,
        },
        ...rest,
      }),
    outcomeOf: async ({ note }) => (await openNote(key, note)).outcome,
  };
}

/**
 * A shared device as the server sees it, on which nobody is signed in yet.
 *
 * @example
 * const tablet = await sharedTablet(stage);
 * const kim = await tablet.enrol(await stage.signedIn({ username: 'kim' }));
 * await tablet.deliver(await kim.seal(1, { path: '/dicts', body }));
 */
export async function sharedTablet({ server }: { server: TestServer }, name = 'Gate') {
  const secret = newSecret();
  const fitter = await sessionOf(server);
  const { grant } = await fitter.must(deviceContactApi.share, { body: { secret, name } });
  await fitter.must(authApi.logout, { body: {} });

  /** From the lock screen, or as `session`. Gives the device's standing. */
  async function report(fields = {}, session?) {
    const now = server.clock.now();
    const body = reportOf(secret, { deviceTime: now, lastSyncAt: now, ...fields });
    if (session) return session.must(deviceContactApi.report, { body });
    return (await server.call(deviceContactApi.reportLocked, { body })).data;
  }

  async function enrol(session, fields = {}) {
    const keys = await session.must(deviceContactApi.enrol, { body: { secret, ...fields } });
    return {
      ...session,
      ...keys,
      ...(await sealerWith(keys, server.clock)),
      /** Their part of a report. */
      entry: (work = {}) => ({ userId: session.id, keyId: keys.keyId, ...noWork, ...work }),
    };
  }

  const deliver = async (...parcels) => (await server.call(parcelApi.deliver, { body: { parcels } })).data;
  return { id: (await report({ lastSyncAt: null })).id, secret, grant, name, report, enrol, deliver };
}
