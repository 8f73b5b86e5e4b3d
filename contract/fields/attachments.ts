import * as z from 'zod/mini';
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

export const signatureKind: Kind<FieldBase, string> = {
  schema: () => z.uuid().check(z.toLowerCase()),
  empty: () => null,
  storedAs: () => 'text',
  holdsFiles: true,
  toText: (id) => id,
};

export const filesKind: Kind<FieldBase, string> = { ...signatureKind, isAlwaysSet: true };
