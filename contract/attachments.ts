import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { idParams, integer, requiredText } from './fields';
import { fileFacts } from './fields/attachments';
import { download } from './files';
import type { Wording } from './language';
import { limits } from './limits';

// The bytes of a record's files. A write that adds a file's id to a record claims it; its author then uploads it.

const megabytes = limits.fileBytes / 1_000_000;
export const fileTooLarge: Wording = {
  en: `A file may be at most ${megabytes} MB`,
  zh: `单个文件不能超过 ${megabytes} MB`,
};

/** An upload is a file's bytes, followed by those of its thumbnail if it has one. */
const upload = z.object({
  name: requiredText(limits.fileNameChars),
  size: z.int().check(z.gte(1)),
  thumbnailSize: z._default(z.int().check(z.gte(0), z.lte(limits.thumbnailBytes)), 0),
  /** Of the whole upload, in hexadecimal. */
  sha256: z.string().check(z.regex(/^[\da-f]{64}$/)),
});

export type UploadFacts = z.output<typeof upload>;

const position = integer(0, limits.fileBytes + limits.thumbnailBytes);

/** Without these, all of it. */
const range = z.object({ offset: z.optional(position), length: z.optional(position) });

const reading = { method: 'GET', access: 'signed-in', params: idParams } as const;

/** The reads are for whoever may see the file's record. */
export const attachmentApi = {
  /**
   * Takes the piece of an upload that starts at `offset`, and answers where the next must start. The piece at 0 brings
   * `about`. A repeat changes nothing, and an empty piece only asks.
   */
  sendPiece: {
    method: 'POST',
    path: '/attachments/:id',
    access: 'signed-in',
    params: idParams,
    query: z.object({ offset: position }),
    upload: {
      bytes: limits.pieceBytes,
      leastIfCut: limits.smallestPieceBytes,
      tooLarge: {
        en: `A piece may be at most ${limits.pieceBytes / 1000} kB`,
        zh: `每个分片不能超过 ${limits.pieceBytes / 1000} kB`,
      },
      fields: z.object({ about: z.optional(upload) }),
    },
    result: z.object({ received: z.number(), arrived: z.boolean() }),
  },
  facts: { ...reading, path: '/attachments/:id', result: fileFacts },
  content: { ...reading, path: '/attachments/:id/content', query: range, result: download },
  thumbnail: { ...reading, path: '/attachments/:id/thumbnail', query: range, result: download },
} as const satisfies Record<string, Endpoint>;
