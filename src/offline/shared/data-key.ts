import { type Bytes, type Key, toBase64 } from '#contract/cipher';

/** A person's data key, in a form that can be handed to another tab but never read. */
export const importDataKey = (raw: Bytes) =>
  crypto.subtle.importKey('raw', raw, 'HKDF', false, ['deriveKey']);

const utf8 = (text: string) => new TextEncoder().encode(text);

export interface PersonKeys {
  /** Encrypts what they store. */
  values: Key;
  /** Stands for a text without telling it. */
  digest: (text: string) => Promise<string>;
}

/** Derives a key for each use from the data key. */
export async function keysFrom(dataKey: Key): Promise<PersonKeys> {
  const derive = (use: string, algorithm: AesKeyGenParams | HmacKeyGenParams, usages: KeyUsage[]) =>
    crypto.subtle.deriveKey(
      { name: 'HKDF', hash: 'SHA-256', salt: new Uint8Array(), info: utf8(`outpost 1 ${use}`) },
      dataKey,
      algorithm,
      false,
      usages,
    );
  const [values, digests] = await Promise.all([
    derive('values', { name: 'AES-GCM', length: 256 }, ['encrypt', 'decrypt']),
    derive('digests', { name: 'HMAC', hash: 'SHA-256', length: 256 }, ['sign']),
  ]);
  return {
    values,
    digest: async (text) => toBase64(new Uint8Array(await crypto.subtle.sign('HMAC', digests, utf8(text)))),
  };
}

export const fingerprintOf = async (raw: Bytes) =>
  (await keysFrom(await importDataKey(raw))).digest('fingerprint');
