import { ECDH } from 'node:crypto';
import { pushApi, type Subscription } from '#contract/push';
import { packSecret } from '../../db/stored-secrets';
import { type Storage, transactAs, type Tx } from '../../db/transaction';
import { read, selfWriting } from '../../http/route';
import { type Actor, reloadActor } from '../../identity/actor';
import { sessionLock } from '../../identity/sessions';
import { invalidField } from '../../refusal';
import type { PushKeys } from './keys';
import { isPushService, type PushSettings } from './services';

function check({ endpoint, keys }: Subscription, settings: PushSettings) {
  if (!isPushService(endpoint, settings)) {
    const host = URL.parse(endpoint)?.host || endpoint.slice(0, 50);
    throw invalidField('endpoint', {
      en: `This server posts only to known push services, over HTTPS. An administrator can add ${host} to OUTPOST_PUSH_HOSTS`,
      zh: `服务器只通过 HTTPS 向已知的推送服务发送消息。管理员可将 ${host} 加入 OUTPOST_PUSH_HOSTS`,
    });
  }
  try {
    ECDH.convertKey(keys.p256dh, 'prime256v1', 'base64url');
  } catch {
    throw invalidField('keys', {
      en: 'p256dh is not a P-256 public key',
      zh: 'p256dh 不是有效的 P-256 公钥',
    });
  }
}

export function pushRoutes(storage: Storage, { publicKey }: PushKeys, settings: PushSettings) {
  /** Consoles renew their subscriptions as they start, so these wait for no queue of changes, and are not logged. */
  const replace = (actor: Actor, insert?: (tx: Tx) => Promise<unknown>) =>
    transactAs(
      storage,
      { kind: 'session', locks: [sessionLock(actor.sessionId)], caller: actor },
      async (tx) => {
        await reloadActor(tx, actor);
        await tx.db.deleteFrom('pushSubscriptions').where('sessionId', '=', actor.sessionId).execute();
        await insert?.(tx);
        return null;
      },
    );

  return [
    read(pushApi.key, () => Promise.resolve({ publicKey })),
    selfWriting(pushApi.subscribe, async ({ actor, language, body }) => {
      check(body, settings);
      const { id: userId, sessionId } = actor;
      const keys = await packSecret(storage, `subscription ${sessionId}`, JSON.stringify(body.keys));
      const row = { sessionId, userId, endpoint: body.endpoint, keys, language };
      return replace(actor, ({ db }) => db.insertInto('pushSubscriptions').values(row).execute());
    }),
    selfWriting(pushApi.unsubscribe, ({ actor }) => replace(actor)),
  ];
}
