import type { BatchedChange, Verdict } from '#contract/batch';
import { isSuccess } from '#contract/codes';
import { writeHeaders } from '#contract/writes';
import type { Client } from '@/api/create-client';
import { earlyCalls } from '@/api/early-calls';
import { ApiError } from '@/api/errors';
import { toRequest } from '@/api/request';
import { silenceMs } from '@/api/transport';
import { patienceFor } from './batching';
import type { Claim } from './claim';
import type { Entry } from './entry';
import { timeToReport } from './made-at';

/** The server's word on one change. */
export type Answer = 'applied' | ApiError;

function madeAtOf(entry: Entry, { clock }: Client) {
  const time = timeToReport(entry, clock.lastReading());
  return time ? new Date(time).toISOString() : undefined;
}

async function sendAlone(client: Client, entry: Entry): Promise<Answer> {
  const { method, path, body, language, owner } = entry;
  const madeAt = madeAtOf(entry, client);
  // The key makes a resend after a lost reply harmless.
  const headers = { [writeHeaders.key]: entry.key, ...(madeAt && { [writeHeaders.madeAt]: madeAt }) };
  try {
    await client.send({ method, path, body, language, headers }, { owner, patienceMs: patienceFor(entry) });
    return 'applied';
  } catch (error) {
    if (error instanceof ApiError) return error;
    throw error;
  }
}

async function sendBatch(client: Client, owner: string, { id, entries, onRefusal }: Claim) {
  const changes = entries.map((entry, at) => ({
    method: entry.method as BatchedChange['method'],
    path: entry.path,
    body: JSON.stringify(entry.body),
    key: entry.key,
    madeAt: madeAtOf(entry, client),
    language: entry.language,
    onRefusal: onRefusal[at],
  }));
  // The server ignores this key. It tells the client that the repeats are the outbox's to make.
  const request = {
    ...toRequest(earlyCalls.writeBatch, { body: { changes } }),
    headers: { [writeHeaders.key]: id },
  };
  const { data } = await client.send(request, { owner, patienceMs: silenceMs });
  return (data as Verdict[]).map(({ retryAfter = 0, ...verdict }): Answer =>
    isSuccess(verdict.code) ? 'applied' : new ApiError({ ...verdict, retryAfterMs: retryAfter * 1000 }),
  );
}

/**
 * Sends a claim in one request, which for a single entry is its own call. Resolves with the answers to as many
 * entries as the server tried. Rejects if it answered none of them in particular.
 */
export async function sendClaim(client: Client, claim: Claim): Promise<Answer[]> {
  const [first, second] = claim.entries;
  if (!first) return [];
  return second ? sendBatch(client, first.owner, claim) : [await sendAlone(client, first)];
}
