import { expect } from 'vitest';
import type { RecordType } from '#contract/records/record-type';
import type { Entry, Parking } from '@/offline/outbox/entry';
import type { Sending } from '../watched-links';
import { listFields } from './design';
import type { Stored, StoredRecords } from './stored';
import { type Fact, factsBetween, holds, isCall, plain, sameSlot, type Wish, type Wishes } from './wishes';

interface Stage {
  people: readonly Wishes[];
  userIds: readonly string[];
  stepNow: () => number;
  /** The type as the server has it just now. */
  latest: () => RecordType;
  /** Notes that a thing worth testing has happened. */
  count: (what: string) => void;
}

/** All that may stand in a change's way. That the type has changed is not among it, but for a value that is taken. */
const obstacles = {
  'a value that is taken': /has this code/,
  'a locked record': /cannot be changed in the state/,
  'a record that is gone': /no longer|in the bin|not exist/,
  'a step from another state': /is not a step from/,
};

const isUnapplied = ({ appliedIn }: Wish) => appliedIn === undefined;
const stands = ({ withdrawnIn }: Wish) => withdrawnIn === undefined;

/** Whether an entry, as it is stored, would bring a wish about. */
function carries({ recordId, action, body, path }: Entry, wish: Wish) {
  if (recordId !== wish.id) return false;
  if (wish.field === 'exists') return action === 'create';
  if (wish.field === 'binned') return action === 'delete';
  if (wish.field === 'comment') return body.text === wish.item;
  if (wish.field === 'state') return body.reason === wish.item && path.endsWith(`/${wish.value}`);
  return wish.field in body && holds(body, wish) && (isCall(wish) || !body.base || !holds(body.base, wish));
}

/** Holds what happens to the server's records against what the people at the devices asked for. */
export function createLedger(start: StoredRecords, { people, userIds, stepNow, latest, count }: Stage) {
  const history = [{ step: 0, records: start }];
  const present = () => history.at(-1).records;
  /** The files that a second copy of a refused request has added, when their device may have let go of them. */
  const strayFiles = new Set<string>();

  /** A wish that was made on top of unsent ones rests on what their author had seen, too. */
  function seenBy(person: Wishes, wish: Wish, field: string) {
    const earlier = person.all().slice(0, person.all().indexOf(wish));
    const below = earlier.filter((one) => one.id === wish.id && one.field === field && isUnapplied(one));
    return [wish, ...below].flatMap(({ seen }) => seen);
  }

  /** Whether the record has been as wished at any time since, be it by a colleague's doing. */
  const wasMet = (wish: Wish) =>
    history
      .slice(history.findLastIndex(({ step }) => step < wish.step))
      .map(({ records }) => records[wish.id]?.values)
      .some((values) => (wish.field === 'binned' ? values?.binned !== false : holds(values, wish)));

  function expectSeen(person: Wishes, wish: Wish, before: Stored) {
    const isWhole = wish.field === 'binned' || (wish.field === 'state' && wish.value === 'approve');
    const fields = [
      ...(isWhole ? latest().fields.map(({ id }) => id) : []),
      ...(['binned', 'comment', ...listFields].includes(wish.field) ? [] : [wish.field]),
    ];
    const values = { ...before.values, state: before.state };
    for (const field of fields) {
      const seen = seenBy(person, wish, field).filter((row) => row.id || field in row);
      const isSeen = listFields.includes(field)
        ? [values, ...seen]
            .flatMap((row) => row[field] ?? [])
            .map((item) => ({ id: wish.id, field, item, value: Boolean(values[field]?.includes(item)) }))
            .every((fact) => seen.some((row) => holds(row, fact)))
        : seen.some((row) => plain(row[field]) === plain(values[field]));
      expect(isSeen, `${wish.field} ${wish.value} was applied over an unseen ${field}`).toBe(true);
    }
  }

  function apply(fact: Fact, sending: Sending, before?: Stored) {
    const person = people[sending.device];
    const inSlot = person.all().filter((wish) => sameSlot(wish, fact));
    const asking = inSlot.filter(
      ({ value, step }) => plain(value) === plain(fact.value) && step <= sending.step,
    );
    const turn = inSlot.findLastIndex((wish) => !isUnapplied(wish));
    const open = asking.filter((wish) => stands(wish) && inSlot.indexOf(wish) > turn);
    // An earlier one for the same value may have found it there already, and so have had nothing to do.
    const due = open.find((wish) => !wasMet(wish)) ?? open.at(-1);
    // A refusal leaves no receipt, so a stray copy that comes after its cause has gone is accepted.
    const isStray = !due && sending.wasRefused;
    const wish = isStray ? asking.findLast(({ withdrawnIn = Infinity }) => withdrawnIn >= sending.step) : due;
    expect(wish, `${fact.field} was applied unasked, twice, out of turn or after its undo`).toBeDefined();
    if (isStray) strayFiles.add(fact.item);
    if (before) expectSeen(person, wish, before);
    wish.appliedIn ??= stepNow();
    tally(wish, before);
  }

  function tally({ field, value, version, item, seen }: Wish, before?: Stored) {
    count(field === 'state' ? `step ${value}` : `${field} applied`);
    if (version < latest().version) count('applied from an older version');
    if (latest().definition.archived) count('applied to an archived type');
    if (latest().archived.some(({ id }) => id === field)) count('applied to an archived field');
    const options = latest().fields.find(({ id }) => id === field)?.options;
    if (value && options?.find((one) => one.value === (item ?? value))?.archived)
      count('a removed option applied');
    if (field === 'photos' && before?.values.photos?.some((id) => !seen[0].photos?.includes(id)))
      count('a photo beside an unseen one');
    if (before?.events.some(({ kind }) => kind === 'restored')) count('applied to a restored record');
  }

  function checkRecord(sending: Sending, id: string, before: Stored | undefined, after: Stored) {
    const [event, ...more] = after.events.slice(before?.events.length ?? 0);
    expect([event?.userId, ...more], 'one change makes one entry of the timeline').toEqual([
      userIds[sending.device],
    ]);
    expect(after.events.slice(0, -1), 'the timeline was rewritten').toEqual(before?.events ?? []);
    const facts = factsBetween(id, before?.values ?? {}, after.values);
    if (before?.state === 'approved') expect(facts, 'a locked record was changed').toEqual([]);
    if (event.kind === 'comment') facts.push({ id, field: 'comment', item: event.text, value: true });
    if (event.kind === 'step') facts.push({ id, field: 'state', item: event.text, value: event.step });
    const step = latest().workflow.steps.find((one) => one.id === event.step);
    expect(after.state).toBe(step?.to ?? before?.state ?? 'open');
    if (step) expect(step.from).toContain(before.state);
    expect(facts, 'an entry of the timeline for nothing').not.toEqual([]);
    for (const fact of facts) apply(fact, sending, before);

    if (before) return expect(after.number, 'a number has changed').toBe(before.number);
    if (!after.values.notes && latest().fields.some((field) => field.id === 'notes' && field.required))
      count('added without a field that is now required');
  }

  function expectSound(records: StoredRecords) {
    const all = Object.values(records);
    const numbers = all.map(({ number }) => number).toSorted((a, b) => a - b);
    expect(numbers, 'numbers have a gap or a repeat').toEqual(all.map((_, at) => at + 1));
    for (const { values } of all) {
      if (values.follows) expect(values.follows in records, 'a link to nothing').toBe(true);
      expect(new Set(values.photos).size, 'a photo is there twice').toBe(values.photos?.length ?? 0);
    }
    const codes = all.flatMap(({ values }) => (values.code && !values.binned ? values.code : []));
    if (latest().fields.some(({ unique }) => unique))
      expect(new Set(codes).size, 'a unique value is there twice').toBe(codes.length);
  }

  /** Whether a wish needs no entry: its author has asked for something else since, or the record is as they wished. */
  function isMoot(person: Wishes, wish: Wish) {
    const own = person.all().filter(({ id }) => id === wish.id);
    const later = own.slice(own.indexOf(wish) + 1).filter(stands);
    if (['state', 'comment'].includes(wish.field)) return false;
    if (!isCall(wish) && later.some((one) => sameSlot(one, wish) || one.field === 'binned')) return true;
    if (wasMet(wish)) return true;
    // Going back to the value first seen leaves nothing to send.
    return !isCall(wish) && seenBy(person, wish, wish.field).some((row) => holds(row, wish));
  }

  return {
    present,
    strayFiles,
    expectSound,

    /** Takes the records as a queued request has left them, and tells whether it changed any. */
    observe(records: StoredRecords, sending: Sending) {
      const before = present();
      expect(Object.keys(records), 'a record has vanished').toEqual(
        expect.arrayContaining(Object.keys(before)),
      );
      const changed = Object.keys(records).filter(
        (id) => JSON.stringify(before[id]) !== JSON.stringify(records[id]),
      );
      if (changed.length === 0) return false;
      expect(sending.wasApplied, 'a change was applied twice').toBeUndefined();
      sending.wasApplied = true;
      expect(changed, 'one change touches one record').toHaveLength(1);
      checkRecord(sending, changed[0], before[changed[0]], records[changed[0]]);
      expectSound(records);
      history.push({ step: stepNow(), records });
      return true;
    },

    /** Takes the records after a save of the type, which alters none, or after one has come back from the bin. */
    observeOffice(records: StoredRecords, restoredId?: string) {
      const expected = structuredClone(present());
      if (restoredId) {
        expected[restoredId].values.binned = false;
        expected[restoredId].events.push(expect.objectContaining({ kind: 'restored' }));
      }
      expect(records).toEqual(expected);
      expectSound(records);
      history.push({ step: stepNow(), records });
    },

    /** Holds at any time: what was asked for and not taken back is on the server, or in its device's outbox. */
    expectNothingLost(outboxes: readonly (readonly Entry[])[]) {
      for (const [device, person] of people.entries())
        for (const wish of person.all().filter((one) => stands(one) && isUnapplied(one))) {
          const isKept = outboxes[device].some((entry) => carries(entry, wish)) || isMoot(person, wish);
          if (!isKept)
            expect.fail(`${wish.field} ${wish.item ?? ''} ${wish.value} of step ${wish.step} was lost`);
        }
    },

    /** For a change that the server has turned down. */
    expectGoodReason(parked: Parking, { sets, action }: Pick<Entry, 'sets' | 'action'>) {
      if (parked.kind === 'conflict') {
        const what = sets ? 'call' : action;
        if (what === 'update')
          for (const field of listFields)
            expect(parked.conflicts, 'a list did not merge').not.toContain(field);
        return count(`${what} in conflict`);
      }
      expect(parked.kind, 'only the server parks a change here').toBe('refused');
      const obstacle = Object.keys(obstacles).find((name) => obstacles[name].test(parked.message));
      expect(obstacle, `refused for no good reason: ${parked.message}`).toBeDefined();
      return count(`refused for ${parked.binned ? 'a record in the bin' : obstacle}`);
    },
  };
}
