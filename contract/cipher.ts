import { decode, encode, ExtensionCodec } from '@msgpack/msgpack';
import { base64ToUint8Array, concatUint8Arrays, uint8ArrayToBase64 } from 'uint8array-extras';

// The one way in which a shared device and the server encrypt: AES-256-GCM from WebCrypto, over MessagePack.
// docs/developer/shared-devices.md has the format.

export type Key = Awaited<ReturnType<typeof crypto.subtle.importKey>>;
export type Bytes = Uint8Array<ArrayBuffer>;

const keyBytes = 32;
const nonceBytes = 12;

export const randomBytes = (length = keyBytes): Bytes => crypto.getRandomValues(new Uint8Array(length));

export const toBase64 = (bytes: Uint8Array) => uint8ArrayToBase64(bytes);
export const fromBase64 = (text: string) => base64ToUint8Array(text);

export const importKey = (raw: Bytes) =>
  crypto.subtle.importKey('raw', raw, 'AES-GCM', false, ['encrypt', 'decrypt']);

/** The two types that the device stores and that MessagePack lacks. */
const extensionCodec = new ExtensionCodec();
const options = { extensionCodec, ignoreUndefined: true };
const isA = (type: string, value: unknown) => Object.prototype.toString.call(value) === `[object ${type}]`;
extensionCodec.register({
  type: 0,
  encode: (value) => (isA('ArrayBuffer', value) ? new Uint8Array(value as ArrayBuffer) : null),
  decode: (bytes) => bytes.slice().buffer,
});
extensionCodec.register({
  type: 1,
  encode: (value) => (isA('Map', value) ? encode([...(value as Map<unknown, unknown>)], options) : null),
  decode: (bytes) => new Map(decode(bytes, options) as [unknown, unknown][]),
});

const gcm = (iv: Bytes, place: string) => ({
  name: 'AES-GCM',
  iv,
  additionalData: new TextEncoder().encode(`outpost 1 ${place}`),
});

/** Encrypts a value under a fresh nonce. It decrypts only with the same `place`, which says what it is and whose. */
export async function encrypt(key: Key, place: string, value: unknown) {
  const nonce = randomBytes(nonceBytes);
  const encrypted = await crypto.subtle.encrypt(gcm(nonce, place), key, encode(value, options));
  return concatUint8Arrays([nonce, new Uint8Array(encrypted)]);
}

/** Rejects if the key or the place is another, or a bit has changed. */
export async function decrypt(key: Key, place: string, bytes: Bytes): Promise<unknown> {
  const nonce = bytes.subarray(0, nonceBytes);
  const plain = await crypto.subtle.decrypt(gcm(nonce, place), key, bytes.subarray(nonceBytes));
  return decode(new Uint8Array(plain), options);
}
