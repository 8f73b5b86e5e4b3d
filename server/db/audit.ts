import { v7 as uuid } from 'uuid';
import { type Code, codes } from '#contract/codes';
import { batches } from './batches';
import { type Fields, sameValue } from './merge';
import type { Db } from './schema';

interface Author {
  id: string;
  username: string;
}

/** The request behind a write. */
export interface Origin {
  requestId: string;
  startedAt: number;
  madeAt: number | null;
  address: string;
  userAgent: string;
  action: string;
  resource: string;
  user?: Author | undefined;
}

/** What the request did to one record. Only form fields belong here, never a secret. */
export interface AuditEntry {
  recordId: string | null;
  resource?: string;
  before?: Fields | undefined;
  after?: Fields | undefined;
  outcome?: Code;
  /** Who turned out to be calling, where the request had no session. */
  user?: Author | undefined;
}

function changedFields({ before, after }: AuditEntry) {
  const changed = Object.keys({ ...before, ...after })
    .filter((field) => !sameValue(before?.[field], after?.[field]))
    .map((field) => [field, { before: before?.[field], after: after?.[field] }]);
  return changed.length > 0 ? JSON.stringify(Object.fromEntries(changed)) : null;
}

export async function writeAudit(db: Db, now: number, origin: Origin, entries: readonly AuditEntry[]) {
  const { startedAt, user: caller, ...request } = origin;
  const rows = entries.map((entry) => ({
    ...request,
    id: uuid(),
    time: now,
    durationMs: Math.round(performance.now() - startedAt),
    userId: (entry.user ?? caller)?.id ?? null,
    username: (entry.user ?? caller)?.username ?? null,
    resource: entry.resource ?? origin.resource,
    recordId: entry.recordId,
    outcome: entry.outcome ?? codes.success,
    changes: changedFields(entry),
  }));
  for (const batch of batches(rows)) await db.insertInto('auditLog').values(batch).execute();
}
