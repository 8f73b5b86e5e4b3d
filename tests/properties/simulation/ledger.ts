import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { codes } from '#contract/codes';
import { type Linked, subtree } from '#contract/tree';
import type { Fields } from '@/offline/entry';
import type { TestServer } from '../../support/server';

/** What a user meant, noted apart from the entry that the engine made of it. */
export interface Intent {
  action: 'create' | 'update' | 'delete';
  id: string;
  /** The form on their screen. */
  saw?: Fields;
  sawBelow?: string[] | undefined;
  set?: Fields;
}

type Records = Record<string, Fields>;

function apply(records: Records, { action, id, saw = {}, sawBelow = [], set = {} }: Intent) {
  const record = records[id];
  if (action === 'create') {
    records[id] = set;
  } else if (action === 'update') {
    for (const [field, value] of Object.entries(set)) {
      if (isDeepStrictEqual(value, saw[field])) continue;
      expect([saw[field], value], `${field} was overwritten unseen`).toContainEqual(record?.[field]);
      records[id] = { ...records[id], [field]: value };
    }
  } else if (record) {
    const doomed = subtree(
      Object.entries(records).map(([key, form]) => ({ ...form, id: key }) as Linked),
      id,
    );
    expect(record, 'a record was deleted with an unseen change').toEqual(saw);
    expect([id, ...sawBelow], 'an unseen record was deleted').toEqual(expect.arrayContaining([...doomed]));
    for (const gone of doomed) delete records[gone];
  }
}

/** Every change that a form accepted, by the time at which it was made, which the audit log repeats. */
export function createLedger(server: TestServer, start: Records) {
  const startedAt = Date.now();
  const intents = new Map<number, Intent>();
  const withdrawn = new Set<number>();

  return {
    note: (intent: Intent) => intents.set(Date.now(), intent),
    withdraw: (madeAt: number) => withdrawn.add(madeAt),

    /** Checks each change against the audit log. Returns the records as the applied ones should leave them. */
    async audit(parked: readonly number[]) {
      const entries = await server.db
        .selectFrom('auditLog')
        .select(['requestId', 'madeAt', 'outcome'])
        .where('madeAt', '>', startedAt)
        .orderBy('id')
        .execute();
      // Deleting a branch leaves an entry for each of its records.
      const log = [...new Map(entries.map((entry) => [entry.requestId, entry])).values()];

      for (const [madeAt, intent] of intents) {
        const outcomes = log.filter((entry) => entry.madeAt === madeAt).map(({ outcome }) => outcome);
        const applied = outcomes.filter((outcome) => outcome === codes.success).length;
        const isHeldBack = withdrawn.has(madeAt) || parked.includes(madeAt);
        // A refusal leaves no receipt, so a stray copy that comes after its cause has gone is accepted.
        const allowed = isHeldBack ? (outcomes[0] === codes.success ? [0] : [0, 1]) : [1];
        expect(allowed, `${JSON.stringify(intent)} was applied ${applied} times`).toContain(applied);
      }

      const records = structuredClone(start);
      for (const { madeAt, outcome } of log) {
        if (outcome === codes.success) apply(records, intents.get(madeAt as number) as Intent);
      }
      return records;
    },
  };
}
