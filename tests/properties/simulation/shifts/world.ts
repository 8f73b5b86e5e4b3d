import { expect } from 'vitest';
import { accountApi } from '#contract/account';
import { userApi } from '#contract/users';
import { SessionEnded, Unreachable } from '@/api/errors';
import { downloadFile, picturedReports } from '../../../support/attachments';
import { lost } from '../../../support/device/link';
import { openSharedDevice } from '../../../support/device/shared-device';
import { designType } from '../../../support/record-types';
import type { TestServer } from '../../../support/server';
import { sessionOf } from '../../../support/server-scene';
import { actionsOfAnyone, actionsOfShift } from './actions';
import { createLedger } from './ledger';
import { headcount } from './steps';

/** Several people on one tablet, a carrier who is not to be trusted, and an office. */
export async function openWorld(server: TestServer, count: (what: string) => void) {
  const office = await sessionOf(server);
  const fields = picturedReports.fields.map((field) => ({
    ...field,
    ...(field.id === 'title' && { unique: true }),
  }));
  const type = await designType(office, { ...picturedReports, fields });
  await office.must(type.api.create, { body: { title: 'Taken' } });
  const people = [];
  for (let at = 0; at < headcount; at++) {
    const account = await server.addUser({
      username: `person${at}`,
      perms: ['query', 'add', 'edit'].map(type.permission),
    });
    people.push({ ...account, records: [] });
  }
  const tablet = await openSharedDevice(() => server);
  const ledger = createLedger(server, type.resource);
  const photos = [];
  let texts = 0;

  let fates = [];
  let endPage = () => {};
  async function link(url, init) {
    const fate = fates.shift();
    if (fate === 'request lost') return lost();
    const [reply] = await Promise.all([tablet.wire(url, init), fate === 'doubled' && tablet.wire(url, init)]);
    if (fate === 'page ended') return new Promise(() => endPage());
    return fate === 'reply lost' ? lost() : reply;
  }

  /** Runs what uses the network, until it is done, fails for the link or its session, or its page is ended. */
  async function over(drawn, work) {
    fates = [...drawn];
    const ended = new Promise((resolve) => (endPage = () => resolve(lock())));
    const result = await Promise.race([work(), ended]).catch((error) => {
      if (!(error instanceof Unreachable) && !(error instanceof SessionEnded)) throw error;
    });
    fates = [];
    return result;
  }

  let screen = new AbortController();
  function lock() {
    world.shift?.lock();
    screen.abort();
    screen = new AbortController();
    world.shift = world.person = undefined;
  }

  const isEnabled = async ({ id }) =>
    (await world.office.must(userApi.form, { params: { id } })).status === 1;

  async function noteFolds() {
    const { entries = [], confirmed = [] } = (await world.shift?.outbox.list(world.person.id)) ?? {};
    ledger.noteFolds([...entries, ...confirmed]);
    if (entries.some(({ parked }) => parked)) count('a reason waits for its author');
  }

  /** By PIN. With `isOnline`, someone whose session has ended finds that out, and uses their password. */
  async function unlock(next, isOnline = false) {
    lock();
    world.shift = await tablet.unlock(next.id, { link });
    if (isOnline && !(await world.shift?.client.call(accountApi.me).catch(() => undefined))) lock();
    if (!world.shift && (await isEnabled(next))) {
      if (next.records.length > 0) count('a password opens earlier work');
      world.shift = await tablet.enrol(next, { link });
    }
    world.person = world.shift && next;
  }

  /** What the steps act on. `shift` is the console of `person`, while they are unlocked. */
  const world = {
    server,
    office,
    type,
    people,
    tablet,
    ledger,
    photos,
    shift: undefined,
    person: undefined,
    count,
    link,
    over,
    lock,
    unlock,
    carryLocked: () => tablet.carry(link, screen.signal),
    /** A text that is in no other change. */
    newText: () => `text ${++texts}`,
  };
  const anyTime = actionsOfAnyone(world);

  async function take(step) {
    if (step.kind in anyTime) await anyTime[step.kind](step);
    else if (world.shift) await actionsOfShift(world)[step.kind](step);
    await noteFolds();
    await ledger.expectSound();
  }

  return {
    take,
    close: lock,

    /** Everyone comes back with a signal, sends again what was lost, and gives up what is refused. */
    async settle() {
      await take({ kind: 'lock' });
      await take({ kind: 'carry', fates: [] });
      await take({ kind: 'enable' });
      for (const one of people) {
        await unlock(one, true);
        await noteFolds();
        for (let round = 0; round === 0 || (await world.shift.entries()).length > 0; round++) {
          expect(round, 'an outbox never empties').toBeLessThan(30);
          await take({ kind: 'answer offer' });
          await take({ kind: 'send', fates: [] });
          await actionsOfShift(world)['give up']();
        }
        await take({ kind: 'send', fates: [] });
      }
      await ledger.expectNothingLost();

      const { list } = await world.office.must(type.api.page, { query: { pageSize: 200 } });
      for (const { id, content, recordId } of photos) {
        // A copy can bring in a report whose author has undone it, and so has let go of its photo.
        const isMeant = people.some(({ records }) => records.some((record) => record.recordId === recordId));
        if (!isMeant || !list.some((row) => row.id === recordId)) continue;
        expect((await downloadFile(world.office, id)).equals(content), 'a photo has changed').toBe(true);
        if (content.length > 20_000) count('a photo in several parcels');
      }
    },
  };
}
