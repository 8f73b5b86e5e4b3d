import { expect } from 'vitest';
import { type Entry, type Fields, sameValue } from '@/offline/outbox/entry';
import type { Intent, Intents } from './intents';
import type { Sending } from './watched-links';

export type Records = Record<string, Fields>;

const saw = ({ seen }: Intent, field: string, value: unknown) =>
  seen.some((version) => field in version && sameValue(version[field], value));

const asksFor = ({ set, allowed }: Intent, field: string, value: unknown) =>
  [set, allowed].some((values) => field in values && sameValue(values[field], value));

/** Holds what happens to the server's records against what the people at the devices meant. */
export function createLedger(start: Records, people: readonly Intents[], stepNow: () => number) {
  const history = [{ step: 0, records: start }];
  const written: { device: number; id: string; field: string; value: unknown }[] = [];
  /** The records to which a request was applied after it had been refused. */
  const strays = new Set<string>();
  const present = () => history.at(-1).records;

  function checkRecord(sending: Sending, id: string, before?: Fields, after?: Fields) {
    const { device } = sending;
    // A refusal leaves no receipt, so a stray copy that comes after its cause has gone is accepted.
    const meant = people[device].all.filter(
      ({ step, withdrawnIn = Infinity }) =>
        step <= sending.step &&
        (withdrawnIn === Infinity || (sending.wasRefused && withdrawnIn >= sending.step)),
    );
    const own = meant.filter((intent) => intent.id === id);
    const mayLose = (intent: Intent, field: string) =>
      saw(intent, field, before[field]) ||
      written.some((one) => sameValue(one, { device, id, field, value: before[field] }));

    if (!after) {
      const isSeenWhole = (intent: Intent) =>
        intent.id === id
          ? Object.keys(before).every((field) => mayLose(intent, field))
          : intent.below.includes(id);
      const deletes = meant.filter(({ action }) => action === 'delete');
      return expect(deletes.some(isSeenWhole), 'a record was deleted unseen').toBe(true);
    }
    for (const [field, value] of Object.entries(after)) {
      if (before && sameValue(value, before[field])) continue;
      const asking = own.filter((intent) => asksFor(intent, field, value));
      expect(asking, `nobody asked for this ${field}`).not.toEqual([]);
      const isSeen = !before || asking.some((intent) => mayLose(intent, field));
      expect(isSeen, `${field} was overwritten unseen`).toBe(true);
      written.push({ device, id, field, value });
    }
  }

  /** The last that a person asked of each field of a record, and has neither taken back nor deleted. */
  function owed(person: Intents, id: string) {
    const standing = person.all.filter(({ withdrawnIn }) => withdrawnIn === undefined);
    const last = new Map<string, Intent>();
    for (const intent of standing) {
      if (intent.action === 'delete' && (intent.id === id || intent.below.includes(id))) last.clear();
      if (intent.id === id) for (const field of Object.keys(intent.set)) last.set(field, intent);
    }
    return [...last].filter(([field, intent]) => !intent.yielded.has(field));
  }

  function expectNothingLost(person: Intents, id: string) {
    const versionsSince = ({ step }: Intent) =>
      history.slice(history.findLastIndex((one) => one.step < step)).map(({ records }) => records[id]);
    for (const [field, intent] of owed(person, id)) {
      const value = intent.set[field];
      // Going back to the value first seen leaves nothing to send.
      const isKept =
        saw(intent, field, value) || versionsSince(intent).some((one) => sameValue(one?.[field], value));
      expect(isKept, `a change of ${field} was lost`).toBe(true);
    }
    for (const intent of person.about(id)) {
      if (intent.action !== 'delete' || intent.withdrawnIn !== undefined) continue;
      expect(versionsSince(intent), 'a delete was lost').toContain(undefined);
    }
  }

  /** A card must be true: about the author's latest values, the server's present ones, and a real obstacle. */
  function expectTrueCard(person: Intents, entry: Entry, later: readonly Entry[]) {
    const { parked, recordId: id, action } = entry;
    if (action !== 'delete') expect(later, 'a card leaves out later changes').toEqual([]);
    expect(parked.kind, 'only the server parks a change here').toMatch(/refused|conflict/);
    if (parked.kind === 'refused') {
      if (!strays.has(id)) expect(parked.fields.id, 'a record was added twice').toBeUndefined();
      return expect(parked.message, 'an item cannot reach its dictionary').not.toMatch('belongs to');
    }
    for (const field of parked.conflicts.filter((one) => one !== 'descendants')) {
      expect(parked.current[field], '"Theirs" is stale').toEqual(present()[id]?.[field]);
      const isContested = written.some((one) => one.id === id && one.field === field);
      if (!person.about(id).some(({ isStale }) => isStale))
        expect(isContested, 'a conflict with nobody').toBe(true);
      if (isContested) expect(parked.changedBy[field].name, 'who changed it').toMatch(/ann|bo/);
    }
  }

  return {
    present,

    /** Takes the records as a queued request has left them. */
    observe(records: Records, sending: Sending) {
      const before = present();
      const changed = Object.keys({ ...before, ...records }).filter(
        (id) => !sameValue(before[id], records[id]),
      );
      if (changed.length === 0) return;
      history.push({ step: stepNow(), records });
      expect(sending.wasApplied, 'a change was applied twice').toBeUndefined();
      sending.wasApplied = true;
      for (const id of changed) {
        checkRecord(sending, id, before[id], records[id]);
        if (sending.wasRefused) strays.add(id);
      }
    },

    /** Call when nothing more can be sent or fetched, with each device's outbox. */
    expectAtRest(outboxes: readonly (readonly Entry[])[]) {
      for (const [device, person] of people.entries()) {
        for (const id of new Set(person.all.map((intent) => intent.id))) {
          const [first, ...later] = outboxes[device].filter(({ recordId }) => recordId === id);
          if (!first) expectNothingLost(person, id);
          else if (first.parked) expectTrueCard(person, first, later);
        }
      }
    },
  };
}
