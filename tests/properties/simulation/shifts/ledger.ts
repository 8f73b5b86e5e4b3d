import { expect } from 'vitest';
import { type Entry, keysOf } from '@/offline/outbox/entry';
import type { TestServer } from '../../../support/server';

/** A change that someone has made. `text` is in no other, so the server's tables show whether it was applied. */
interface Made {
  key: string;
  author: string;
  recordId: string;
  text: string;
  /** Its author took it back, or gave it up. */
  isDropped?: boolean;
  wasCopied?: boolean;
  /** A copy of its parcel is about, and its author has not told the server since that it is void. */
  mayBeCopied?: boolean;
  isFolded?: boolean;
}

/** Holds what the server has applied against what people have made. */
export function createLedger(server: TestServer, resource: string) {
  const made: Made[] = [];
  /** Those whose changes have had a reason to wait for them, or to arrive out of turn. */
  const disturbed = new Set<string>();
  /** The dropped changes that a copy has brought in while it still could. */
  const excused = new Set<Made>();

  /** The changes that the log and the timelines have, once for each time. */
  async function applied() {
    const { db } = server;
    const logged = await db
      .selectFrom('auditLog')
      .selectAll()
      .where('resource', '=', resource)
      .where('reason', 'is', null)
      .orderBy('id')
      .execute();
    const comments = await db
      .selectFrom('recordEvents')
      .selectAll()
      .where('kind', '=', 'comment')
      .orderBy('place')
      .execute();
    const written = logged.flatMap(({ userId, changes }) => {
      const { title, notes } = JSON.parse(changes ?? '{}');
      return [title?.after, notes?.after].map((text) => ({ userId, text }));
    });
    const known = (all) =>
      all.flatMap(({ userId, text }) =>
        made.filter((one) => one.text === text).map((change) => ({ change, userId })),
      );
    return { written: known(written), comments: known(comments) };
  }

  return {
    disturbed,
    note: (change: Made) => void made.push(change),
    noteDropped: (keys: readonly string[]) =>
      made.forEach((one) => keys.includes(one.key) && (one.isDropped = true)),
    noteCopies: () =>
      made.forEach((one) => one.isDropped || Object.assign(one, { wasCopied: true, mayBeCopied: true })),
    noteVoided: (author: string) =>
      made.forEach((one) => one.author === author && one.isDropped && (one.mayBeCopied = false)),

    /** A folded change lives on under another key. */
    noteFolds(entries: readonly Entry[]) {
      const keys = entries.filter(({ standsFor }) => standsFor).flatMap(keysOf);
      for (const one of made) one.isFolded ||= keys.includes(one.key);
    },

    /** A backup takes the server's memory of void parcels along. */
    noteRestore: () => made.forEach((one) => one.wasCopied && (one.mayBeCopied = true)),

    async expectSound() {
      const { written, comments } = await applied();
      const all = [...written, ...comments];
      expect(new Set(all.map(({ change }) => change)).size, 'a change was applied twice').toBe(all.length);
      for (const { change, userId } of all) {
        expect(userId, 'a change was applied under another name').toBe(change.author);
        if (change.isDropped && change.mayBeCopied) excused.add(change);
        expect(Boolean(change.isDropped) && !excused.has(change), 'an undone change was applied').toBe(false);
      }
      for (const series of [written, comments]) {
        for (const author of new Set(made.map((one) => one.author))) {
          const places = series.flatMap(({ change }) =>
            change.author === author ? made.indexOf(change) : [],
          );
          if (!disturbed.has(author))
            expect(places, 'changes arrived out of turn').toEqual(places.toSorted((a, b) => a - b));
        }
      }
    },

    async expectNothingLost() {
      const all = new Set(
        Object.values(await applied()).flatMap((series) => series.map(({ change }) => change)),
      );
      expect(
        made.filter((one) => !all.has(one) && !one.isDropped && !one.isFolded),
        'changes are lost',
      ).toEqual([]);
    },
  };
}
