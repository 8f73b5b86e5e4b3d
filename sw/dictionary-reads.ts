import { codes, isSuccess } from '#contract/codes';
import type { Term } from '#contract/dictionary-items';
import { basePath } from '#contract/endpoint';
import { parseEnvelope, storedHeader } from '@/api/transport';
import { dictionaryStore, identity, storedReads } from './device';

const itemsPath = new RegExp(`^${basePath}/dicts/([^/]+)/items$`);

export function dictionaryCodeOf(url: URL) {
  const segment = itemsPath.exec(url.pathname)?.[1];
  return segment && decodeURIComponent(segment);
}

/** Stores the dictionary reads that pass through, and answers from the store when the network fails. */
export async function readDictionary({ request, url }: { request: Request; url: URL }) {
  // The worker has nobody's key, so there the page stores them.
  if ((await identity.read().catch(() => undefined))?.sharing) return fetch(request);
  const code = dictionaryCodeOf(url) ?? '';
  const [{ seen }, keep] = await Promise.all([storedReads.token(), dictionaryStore.beginRead(code)]);
  try {
    const response = await fetch(request);
    const envelope = parseEnvelope(await response.clone().text());
    if (response.ok && isSuccess(envelope.code))
      await keep({ data: envelope.data as Term[], seen, at: Date.now() });
    return response;
  } catch {
    const stored = (await dictionaryStore.all()).get(code);
    if (!stored) return Response.error();
    return new Response(JSON.stringify({ code: codes.success, data: stored.data, msg: '' }), {
      headers: { 'content-type': 'application/json', [storedHeader]: '1' },
    });
  }
}
