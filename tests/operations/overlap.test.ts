import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { repeats } from '../support/repeats';
import { racingNodes } from './support';

// Writes are fired at two nodes within a few milliseconds of each other. Afterwards the log is replayed in the order
// of their revisions, and must read as if they had come one at a time in that order.

const weights = { add: 5, edit: 6, remove: 2, chat: 2, revoke: 2, grant: 1, dropAll: 1 };
const step = fc.record({
  does: fc.oneof(
    ...Object.entries(weights).map(([name, weight]) => ({ weight, arbitrary: fc.constant(name) })),
  ),
  afterMs: fc.nat(60),
  author: fc.nat(2),
  node: fc.nat(1),
  item: fc.nat(3),
  value: fc.constantFrom('a', 'A', 'b', 'c', 'd'),
  /** Also sent to the other node, under the same key. */
  twice: fc.boolean(),
});

async function site() {
  // This leaves time between taking a revision and committing it.
  const { db, nodes, admin } = await racingNodes('revisions', 10);
  const [, mighty, powerless] = (await admin.must('GET', '/roles/options')).map(({ value }) => value);
  const authors = [];
  for (const name of ['ana', 'bo', 'cy']) authors.push(await admin.addColleague(name));
  return { db, nodes, admin, authors, mighty, powerless };
}

/** A device that keeps the dictionary items, and the numbers of the chat's events, by their cursors alone. */
function follower(client) {
  const items = new Map();
  const events = [];
  const cursors = { items: '', chat: '' };
  async function catchUp() {
    const { rows, removed, cursor } = await client.must(
      'GET',
      `/sync/dictionary-items?cursor=${cursors.items}`,
    );
    for (const { id, label } of rows) items.set(id, label);
    for (const id of removed) items.delete(id);
    const chat = await client.must('GET', `/chat/messages?after=${cursors.chat}`);
    events.push(...chat.list.map(({ revision }) => revision));
    Object.assign(cursors, { items: cursor, chat: chat.cursor });
  }
  return { items, events, catchUp };
}

/** A log entry and a revision that were written by one transaction have the same `xmin`. */
const historyAfter = async (db, revision) =>
  (
    await sql`select revision, user_id, resource, record_id, changes, action from audit_log
      join revisions on revisions.xmin = audit_log.xmin where revision > ${revision} order by revision, id`.execute(
      db,
    )
  ).rows.map((entry) => ({ ...entry, changes: JSON.parse(entry.changes ?? '{}') }));

/** Replays the entries, and returns the labels of the items that are left. */
function expectSerial(history, powerless) {
  const items = new Map();
  const withoutRights = new Set();
  let droppedAt = Infinity;
  for (const { revision, userId, resource, recordId, changes, action } of history) {
    expect(withoutRights, 'a write after its author lost the right').not.toContain(userId);
    if (resource === 'dictionaries') droppedAt = revision;
    if (resource === 'users')
      withoutRights[changes.roleIds.after[0] === powerless ? 'add' : 'delete'](recordId);
    if (resource !== 'dictionary-items') continue;

    expect(revision, 'a write to a deleted dictionary').toBeLessThanOrEqual(droppedAt);
    expect(items.has(recordId), 'a second add, or a write to a deleted item').toBe(
      !action.startsWith('POST'),
    );
    const item = { ...items.get(recordId) };
    for (const [field, { before, after }] of Object.entries(changes)) {
      expect(before, 'a write that missed the one before it').toEqual(item[field]);
      item[field] = after;
    }
    if (action.startsWith('DELETE')) items.delete(recordId);
    else items.set(recordId, item);
    const values = [...items.values()].map(({ value }) => value.toLowerCase());
    expect(values, 'a value that is taken').toHaveLength(new Set(values).size);
  }
  return new Map([...items].map(([id, { label }]) => [id, label]));
}

test('overlapping writes on two nodes are serial in the order of their revisions, and no cursor skips one', async () => {
  const { db, nodes, admin, authors, mighty, powerless } = await site();
  await admin.must('POST', '/chat/messages', { content: 'First' });
  const followers = nodes.map((node) => follower(node.as(admin)));
  await Promise.all(followers.map(({ catchUp }) => catchUp()));
  const statuses = new Set();

  const property = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 30 }), async (steps) => {
    for (const { id } of authors) await admin.must('PUT', `/user/${id}`, { roleIds: [mighty] });
    const { id: dictId } = await admin.must('POST', '/dicts', { name: 'Faults', dictCode: randomUUID() });
    const { revision } = await db
      .selectFrom('changes')
      .select('revision')
      .where('id', '=', dictId)
      .executeTakeFirst();
    const ids = Array.from({ length: 4 }, () => randomUUID());
    const path = `/dicts/${dictId}/items`;

    async function fire({ does, afterMs, author, node, item, value, twice }) {
      const [who, id, label] = [authors[author], ids[item], randomUUID()];
      const [sender, ...request] = {
        add: [who, 'POST', path, { id, label, value }],
        edit: [who, 'PUT', `${path}/${id}`, { label, value }],
        remove: [who, 'DELETE', `${path}/${id}`, {}],
        chat: [who, 'POST', '/chat/messages', { content: label }],
        revoke: [admin, 'PUT', `/user/${who.id}`, { roleIds: [powerless] }],
        grant: [admin, 'PUT', `/user/${who.id}`, { roleIds: [mighty] }],
        dropAll: [admin, 'DELETE', `/dicts/${dictId}`, {}],
      }[does];
      await setTimeout(does === 'dropAll' ? afterMs + 100 : afterMs);
      const key = { 'idempotency-key': label };
      const targets = twice ? nodes : [nodes[node]];
      for (const { status } of await Promise.all(targets.map((to) => to.as(sender).call(...request, key))))
        statuses.add(status);
    }

    const over = new AbortController();
    const following = followers.map(async ({ catchUp }) => {
      while (!over.signal.aborted) await catchUp();
      await catchUp();
    });
    await Promise.all(steps.map(fire)).finally(() => over.abort());
    await Promise.all(following);

    const left = expectSerial(await historyAfter(db, revision), powerless);
    const stored = await db.selectFrom('dictionaryItems').select(['id', 'label', 'dictId']).execute();
    const labels = (rows) => new Map(rows.map(({ id, label }) => [id, label]));
    expect(labels(stored.filter((row) => row.dictId === dictId))).toEqual(left);
    const messages = await db.selectFrom('chatMessages').select('content').execute();
    expect(new Set(messages.map(({ content }) => content)).size).toBe(messages.length);
    for (const { items, events } of followers) {
      expect(items).toEqual(labels(stored));
      expect(events).toEqual(messages.map((_, at) => at + 1));
    }
  });
  // A race need not come again, so a failure is reported as it was found.
  await fc.assert(property, { seed: 20_261_229, numRuns: repeats(20, 200), endOnFailure: true });
  expect(statuses).toEqual(new Set([200, 400, 403, 404]));
});
