import * as z from 'zod/mini';
import { say, type Wording } from '../language';
import type { FieldBase, Kind } from './kind';

// Values that are the ids of files. A file gets its id on the device, and its bytes travel apart from its record.

export interface PhotosField extends FieldBase {
  kind: 'photos';
  /** The most that it takes. */
  max?: number;
}

export interface FilesField extends FieldBase {
  kind: 'files';
  max?: number;
}

/** One picture, drawn or typed. */
export interface SignatureField extends FieldBase {
  kind: 'signature';
}

/** What the server knows of a file. Until its bytes have arrived, the texts are empty and the sizes 0. */
export const fileFacts = z.object({
  name: z.string(),
  /** The media type, as the server has judged it by the content. */
  type: z.string(),
  size: z.number(),
  thumbnailSize: z.number(),
  arrived: z.boolean(),
});

export type FileFacts = z.output<typeof fileFacts>;

/** By id, the files that a record holds. */
export type Attachments = Readonly<Partial<Record<string, FileFacts>>>;

/** An id means nothing to a reader, so files are counted where they cannot be named. */
const holding = (count: (files: number) => Wording): Kind<FieldBase, string> => ({
  schema: () => z.uuid().check(z.toLowerCase()),
  empty: () => null,
  storedAs: () => 'text',
  holdsFiles: true,
  toText: (_id, _field, { language }) => say(count(1), language),
  setToText: (ids, { language }) => say(count(ids.length), language),
  toCell: (id, _field, { files }) => files?.[id]?.name ?? '',
});

export const signatureKind = holding(() => ({ en: 'Signed', zh: '已签名' }));

export const photosKind: Kind<FieldBase, string> = {
  ...holding((count) => ({ en: count === 1 ? '1 photo' : `${count} photos`, zh: `${count} 张照片` })),
  isAlwaysSet: true,
};

export const filesKind: Kind<FieldBase, string> = {
  ...holding((count) => ({ en: count === 1 ? '1 file' : `${count} files`, zh: `${count} 个文件` })),
  isAlwaysSet: true,
};
