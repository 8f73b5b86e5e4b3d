import { say } from '#contract/language';
import type { PushMessage, Subscription } from '#contract/push';
import { brandName } from '../../brand';
import type { Job } from '../../db/deliveries';
import { unpackSecret } from '../../db/stored-secrets';
import type { Storage, Tx } from '../../db/transaction';
import { liveSessions } from '../../identity/sessions';
import type { PushKeys } from '../push/keys';
import { postPush } from '../push/post';
import { isPushService, type PushSettings } from '../push/services';
import { describe } from './items';
import type { Outcome } from './queue';

const neutralBodies = {
  urgent: {
    en: 'An urgent notice is waiting. Open the app to read it.',
    zh: '有一条紧急通知，请打开应用查看。',
  },
  other: { en: 'Something new is waiting. Open the app to see it.', zh: '有新的消息，请打开应用查看。' },
};

const findSubscription = ({ db, clock }: Storage, sessionId: string) =>
  liveSessions(db, clock.now())
    .innerJoin('pushSubscriptions', 'pushSubscriptions.sessionId', 'sessions.id')
    .leftJoin('devices', 'devices.id', 'sessions.deviceId')
    .select(['sessions.userId', 'endpoint', 'keys', 'language', 'isShared'])
    .where('sessions.id', '=', sessionId)
    .executeTakeFirst();

export async function sendPush(
  storage: Storage,
  { sessionId, item }: Extract<Job, { lane: 'push' }>,
  settings: PushSettings & { keys: PushKeys },
): Promise<Outcome> {
  const held = await findSubscription(storage, sessionId);
  if (!held) return {};
  const { userId, endpoint, language, isShared } = held;
  const { host } = new URL(endpoint);
  if (!isPushService(endpoint, settings)) return { failure: `${host} is not in OUTPOST_PUSH_HOSTS` };
  const described = await describe(storage.db, item, userId, language);
  if (!described) return {};

  const { address, isUrgent, ...own } = described;
  const message: PushMessage = {
    address,
    isUrgent,
    neutral: {
      title: await brandName(storage.db, language),
      body: say(neutralBodies[isUrgent ? 'urgent' : 'other'], language),
    },
    ...(!isShared && { own: { ...own, userId, id: item.id } }),
  };
  const keys = JSON.parse(
    await unpackSecret(storage, `subscription ${sessionId}`, held.keys),
  ) as Subscription['keys'];
  const answer = await postPush({ endpoint, keys }, message, settings).catch(
    ({ code, name }: NodeJS.ErrnoException) => code ?? name,
  );
  if (typeof answer === 'string') return { failure: `${host} gave no answer (${answer})`, retryAfterMs: 0 };

  const { status, retryAfterMs } = answer;
  if (status >= 200 && status < 300) return {};
  if (status === 404 || status === 410) {
    // The session may have subscribed anew meanwhile.
    const drop = ({ db }: Tx) =>
      db
        .deleteFrom('pushSubscriptions')
        .where((row) => row.and({ sessionId, endpoint }))
        .execute();
    return { finish: drop };
  }
  // A service also refuses the signature while this server's clock is wrong.
  const mayPass = status >= 500 || [401, 403, 408, 429].includes(status);
  return { failure: `${host} answered ${status}`, ...(mayPass && { retryAfterMs }) };
}
