import { contacts, type ContactType } from '#contract/profile';
import { brandName } from '../../brand';
import type { Job } from '../../db/deliveries';
import type { Db } from '../../db/schema';
import type { Channels } from '../codes/channels';
import { DeliveryError } from '../codes/failures';
import { noticeDueFor, shortened } from './items';
import type { Outcome } from './queue';

/** The server does not know which language someone reads, so what it adds to the notice is in both. */
async function wordsFor(db: Db, channel: ContactType, { title, text }: { title: string; text: string }) {
  const request = `Acknowledge this in ${await brandName(db, 'en')}. 请在${await brandName(db, 'zh-cn')}中确认。`;
  return {
    subject: `Urgent · 紧急: ${title}`,
    text:
      channel === 'EMAIL'
        ? [title, text, request].join('\n\n')
        : [title, shortened(text, 100), request].join('\n'),
  };
}

/** Sends a notice by mail or SMS to someone who has still not acknowledged it. */
export async function sendMessage(
  db: Db,
  { channel, userId, item }: Extract<Job, { lane: 'message' }>,
  channels: Channels,
): Promise<Outcome> {
  const notice = await noticeDueFor(db, item, userId);
  const user = await db
    .selectFrom('users')
    .select(['email', 'mobile'])
    .where('id', '=', userId)
    .executeTakeFirst();
  const { field, setting } = contacts[channel];
  const to = user?.[field];
  if (!notice || !to) return {};
  const through = channels[channel];
  if (!through) return { failure: `${setting} is not set on this node`, retryAfterMs: 0 };

  try {
    await through.send({ to, language: 'en', ...(await wordsFor(db, channel, notice)) });
    return {};
  } catch (error) {
    if (!(error instanceof DeliveryError)) throw error;
    return { failure: error.message, ...(!error.isAboutRecipient && { retryAfterMs: 0 }) };
  }
}
