import type * as z from 'zod/mini';
import type { Feature } from './features';
import type { Wording } from './language';
import type { Permission } from './permissions';

export const basePath = '/prod-api';

/** Sent with each success: the server's clock, in milliseconds since 1970. */
export const timeHeader = 'outpost-time';

/** Sent with a write. A repeat with the same key gets the first success again and changes nothing. */
export const keyHeader = 'idempotency-key';

/**
 * Who may call. `account` is any signed-in user, even one who must still change their password or set up two-factor
 * sign-in; `signed-in` waits for those. Of a list of permissions, any one is enough.
 */
export type Access = 'public' | 'account' | 'signed-in' | Permission | readonly Permission[];

export interface UploadLimit {
  bytes: number;
  /** For a file whose start is of use alone: if the link is cut after so many bytes, those are taken. */
  leastIfCut?: number;
  tooLarge: Wording;
  /** Further multipart fields, each of which holds JSON. */
  fields?: z.ZodMiniObject;
}

/** One call, declared once: the client's types and the server's checks both come from it. */
export interface Endpoint {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below `basePath`, with `:name` for each entry of `params`. */
  path: string;
  access: Access;
  /** What a server must list to have this call. Without one, every server of this API has it. */
  feature?: Feature;
  params?: z.ZodMiniType;
  query?: z.ZodMiniType;
  body?: z.ZodMiniType;
  /** What a server must list to take all of `body`. Any other takes the call in the common API's way. */
  bodyFeature?: Feature;
  /** Takes one file, as the multipart field `file`. */
  upload?: UploadLimit;
  /** What a receipt may not give away: a password or a code in the request, or the answer as well. */
  secret?: 'request' | 'answer';
  /** The envelope's `data`, or `download`. */
  result: z.ZodMiniType;
}

type Part = 'params' | 'query' | 'body';

/** What a handler receives: each declared part, validated and normalised. */
export type Parsed<E extends Endpoint> = { [K in Part & keyof E]: z.output<E[K]> };

/** What a caller sends. */
export type Input<E extends Endpoint> = { [K in 'params' & keyof E]: Record<keyof z.input<E[K]>, string> } & {
  [K in Exclude<Part, 'params'> & keyof E]?: z.input<E[K]>;
} & (E extends { upload: UploadLimit } ? { file: File } : unknown) &
  (E extends { upload: { fields: infer Fields } } ? { fields?: z.input<Fields> } : unknown);

export type Result<E extends Endpoint> = z.output<E['result']>;

export interface Envelope<T = unknown> {
  code: string | number;
  data: T;
  msg: string;
}
