import { expect, onTestFinished, test, vi } from 'vitest';
import { logApi } from '#contract/logs';
import { defineType } from '#contract/records/define-type';
import { recordKinds } from '#contract/records/registry';
import { refuseBrokenLinks } from '../../server/described-module';
import { listEngine } from '../../server/records/engine';
import { editedForm, newForm } from '../../server/records/forms';
import { listTable } from '../../server/records/table';
import { scene } from '../support/server-scene';
import { vehicles } from '../support/types';

// A team changes a type that has records, a log and devices already.

vi.mock('#modules/index', () => import('../support/types'));

const withFields = (fields) => defineType({ ...vehicles.definition, fields });
const archiving = (...ids) =>
  withFields(vehicles.fields.map((field) => ({ ...field, archived: ids.includes(field.id) })));

test('a device starts its copy again when a field comes or goes, and not when fields are reworded or reordered', async () => {
  const { admin, server } = await scene();
  await admin.must(vehicles.api.create, { body: { plate: 'Van', vin: 'V1' } });
  const reader = { db: server.db, actor: { dataScope: 1, isRoot: false } };
  const sync = (type, cursor?) => listEngine(listTable(type)).sync(reader, { cursor, limit: 10 });

  const { cursor } = await sync(archiving('vin'));
  await expect(sync(vehicles, cursor)).rejects.toMatchObject({ status: 409 });

  const [plate, vin, ...others] = vehicles.fields;
  const reworded = withFields([{ ...vin, label: { en: 'Chassis' } }, plate, ...others]);
  expect(await sync(reworded, (await sync(vehicles)).cursor)).toMatchObject({ rows: [] });
});

test('a queued write is refused for an archived field only if it gives that field a value', () => {
  const type = archiving('vin', 'crew');
  const base = vehicles.form.parse({ plate: 'Van', vin: 'V1' });
  const stored = type.form.parse(base);
  expect(editedForm(type, stored, { ...base, seats: 3, base })).toEqual({ ...stored, seats: 3 });
  expect(() => editedForm(type, stored, { ...base, vin: '', base })).toThrow(/vin/);
  expect(() => editedForm(type, stored, { vin: '' })).toThrow(/vin/);

  const call = { actor: { id: 'kim', deptId: null }, now: 0 };
  expect(newForm(type, call, { ...base, vin: '' }).form).toEqual(stored);
  expect(() => newForm(type, call, base)).toThrow(/vin/);
});

test('the log goes on wording a field that has been archived', async () => {
  const { admin, newUser } = await scene();
  const body = { plate: 'Van', driver: await newUser('kim'), place: '1, 2' };
  const { id: recordId } = await admin.must(vehicles.api.create, { body });
  recordKinds.register(archiving('driver', 'place'));
  onTestFinished(() => void recordKinds.register(vehicles));

  const [{ id }] = (await admin.must(logApi.page, { query: { recordId } })).list;
  const { changes } = await admin.must(logApi.entry, { params: { id } });
  expect(Object.fromEntries(changes.map(({ label, after }) => [label, after]))).toMatchObject({
    Driver: 'kim',
    'Parked at': '1, 2',
  });
});

test('a link to a list that is not there stops the start, naming the field', () => {
  const yard = { id: 'yard', kind: 'link', to: 'app-yards', label: { en: 'Yard' } };
  expect(() => refuseBrokenLinks(withFields([vehicles.fields[0], yard]))).toThrow(/yard links to app-yards/);
});
