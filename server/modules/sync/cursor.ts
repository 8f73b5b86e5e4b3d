import { createHash } from 'node:crypto';
import { codes } from '#contract/codes';
import type { Db } from '../../db/schema';
import { Refusal } from '../../refusal';

/** How far a device has read the `changes` table, which is ordered by revision and then id. */
export interface Position {
  /** Records that left before this revision were never on the device, so it need not hear of them. */
  floor: number;
  revision: number;
  /** The last id read, if the device stopped inside that revision. */
  id?: string | undefined;
}

interface Anchor {
  revision: number;
  tag: string;
}

/** Ties a cursor to one history of one database, and to one view of one collection. */
const sealOf = (anchor: Anchor, view: string) =>
  createHash('sha256').update(`${anchor.tag} ${view}`).digest('base64url').slice(0, 12);

/** What a device is told of a scope key. */
export const scopeName = (scopeKey: string) =>
  createHash('sha256').update(scopeKey).digest('base64url').slice(0, 12);

/** `anchor` is the latest revision. Without a position, the device has read all up to it. */
export const writeCursor = (anchor: Anchor, view: string, at?: Position) =>
  [anchor.revision, sealOf(anchor, view), ...(at ? [at.floor, at.revision, at.id] : [])].join('.');

export const staleCursor = () =>
  new Refusal(409, codes.conflict, {
    en: 'This copy cannot be brought up to date; download it again without a cursor',
    zh: '该副本无法增量更新，请不带游标重新下载',
  });

const cursorPattern = /^(\d{1,15})\.([\w-]+)(?:\.(\d{1,15})\.(\d{1,15})\.([\w-]+))?$/;

export async function readCursor(db: Db, cursor: string, view: string): Promise<Position> {
  const [, anchorRevision = 0, seal, floor = anchorRevision, revision = anchorRevision, id] =
    cursorPattern.exec(cursor) ?? [];
  const anchor = await db
    .selectFrom('revisions')
    .select(['revision', 'tag'])
    .where('revision', '=', Number(anchorRevision))
    .executeTakeFirst();
  if (anchor && sealOf(anchor, view) === seal)
    return { floor: Number(floor), revision: Number(revision), id };

  throw staleCursor();
}
