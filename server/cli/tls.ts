import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createSecureContext } from 'node:tls';
import { reasonOf, StartupError } from '../startup-error';

export interface TlsSettings {
  tlsCert?: string;
  tlsKey?: string;
}

async function readPem(part: 'cert' | 'key', file: string) {
  try {
    const pem = await readFile(file);
    createSecureContext({ [part]: pem });
    return pem;
  } catch (error) {
    const what = part === 'cert' ? 'certificate' : 'key without a passphrase';
    throw new StartupError(`Cannot read --tls-${part} ${file} as a PEM ${what} (${reasonOf(error)}).`);
  }
}

export async function readTls({ tlsCert, tlsKey }: TlsSettings) {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) throw new StartupError('HTTPS needs both --tls-cert and --tls-key.');
  const tls = { cert: await readPem('cert', tlsCert), key: await readPem('key', tlsKey) };
  // OpenSSL would take a key of another type without a word, and then fail every handshake.
  if (new X509Certificate(tls.cert).checkPrivateKey(createPrivateKey(tls.key))) return tls;
  throw new StartupError('--tls-key is not the key of --tls-cert.');
}
