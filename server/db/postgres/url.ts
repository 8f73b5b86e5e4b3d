import { second } from '../../clock';
import { reasonOf } from '../../startup-error';

/** Left to itself the driver checks the certificate under every `sslmode`, where psql only encrypts. */
function asPsqlReadsIt(url: string) {
  const query = new URLSearchParams(url.split('?')[1]);
  const mode = query.get('sslmode');
  const differs =
    mode === 'require' || mode === 'prefer' || (mode === 'verify-ca' && query.has('sslrootcert'));
  return differs && !query.has('uselibpqcompat') ? `${url}&uselibpqcompat=true` : url;
}

/** The driver's options. They name no start-up parameter that PgBouncer would refuse. */
export const connectionTo = (url: string) => ({
  connectionString: asPsqlReadsIt(url),
  application_name: 'outpost',
  connectionTimeoutMillis: 10 * second,
  keepAlive: true,
  keepAliveInitialDelayMillis: 10 * second,
});

const remedies: [reason: RegExp, remedy: string][] = [
  [/does not support SSL/, 'put sslmode=disable in the URL, or turn on ssl in PostgreSQL'],
  [/no encryption|SSL off|SSL required/, 'put sslmode=require in the URL'],
  [
    /certificate|cert's/,
    'name its authority with sslrootcert and use its host name, or put sslmode=require in the URL',
  ],
];

/** Why a first connection failed, and what to do about it where that is known. The URL may hold a password. */
export function connectionFailure(error: unknown) {
  const reason = reasonOf(error);
  const [, remedy] = remedies.find(([pattern]) => pattern.test(reason)) ?? [];
  return `Cannot connect to PostgreSQL (${reason})${remedy ? `: ${remedy}` : ''}.`;
}
