import type { Generated } from 'kysely';
import type { Flag } from './columns';

export interface AttachmentTables {
  /** A row is made when a write adds the file's id to a record. Its upload fills in the rest. */
  attachments: {
    id: string;
    typeKey: string;
    recordId: string;
    /** Who added it, and so who may upload it. */
    createBy: string;
    /** It was added as a photo or a signature. */
    isPicture: Flag;
    createTime: number;
    name: Generated<string>;
    /** The media type, once its content has been judged. */
    type: Generated<string>;
    /** Of the file followed by its thumbnail. Empty while no upload has begun. */
    sha256: Generated<string>;
    size: Generated<number>;
    thumbnailSize: Generated<number>;
    received: Generated<number>;
    arrived: Generated<Flag>;
    /** Only while an upload is unfinished. */
    lastPieceTime: number | null;
    /** Only from when its record is deleted until the clean-up finds that restored, or gone for good. */
    binTime: number | null;
  };
  /** The bytes from `startAt` up to `endAt`. They are never joined, so that no write is long. */
  attachmentPieces: { attachmentId: string; startAt: number; endAt: number; bytes: Buffer };
}
