import { expect, test } from 'vitest';
import { filesOfType } from '#contract/sheets/list-files';
import { rosterScene } from '../../tests/support/roster-scene';
import { cellsIn, csv } from '../../tests/support/rosters';
import { depots, vehicles } from '../../tests/support/vehicle-types';
import { invalidField } from '../refusal';

/** A rule that writes before it refuses. */
async function beforeSave(call, form) {
  if (form.seats !== 99) return form;
  await call.db.updateTable('departments').set({ name: 'Spoiled' }).execute();
  call.audit({ resource: 'departments', recordId: 'spoiled' });
  throw invalidField('seats', { en: 'That is a bus', zh: '这是大巴' });
}

async function typeScene() {
  const stage = await rosterScene({ coded: [{ type: depots }, { type: vehicles, rules: { beforeSave } }] });
  return {
    ...stage,
    importing: (type, file, { mapping, ...query } = {}, caller = stage.admin) =>
      caller.must(filesOfType(type).api.import, { file, query, fields: { mapping } }),
    rowsOf: async (type) =>
      (await stage.admin.must(type.api.page, { query: { field: type.titleField, direction: 'ASC' } })).list,
  };
}

test('every kind of field is read, and worded in the preview', async () => {
  const { admin, importing, rowsOf, newUser, hq } = await typeScene();
  const [kim, novak] = [await newUser('kim'), await newUser('mn', { nickname: 'Novak, Marek' })];
  const { id: depot } = await admin.must(depots.api.create, { body: { name: 'North' } });
  const file = csv(
    '车牌;Condition;Fault;Driver;Crew;Department;Depot;Load (t);Electric;Service due;Last seen (Asia/Tokyo);Levels;Tel;E-mail;Parked at',
    'AB12;broken down;"Flat\ntyre";KIM;Novak, Marek, kim;HQ;north;1,5;是;31.1.2026;2026-01-31 09:00;High、L;0123 456;a@example.com;51.5, -0.12',
  );

  const { rows } = await importing(vehicles, file, { dryRun: true, tz: 'UTC' });
  expect(await rowsOf(vehicles)).toEqual([]);
  expect(rows[0].errors).toEqual([]);
  expect(Object.fromEntries(rows[0].changes.map(({ field, after }) => [field, after]))).toMatchObject({
    driver: 'kim',
    depot: 'North',
    load: '1.5 t',
    seats: '2',
  });
  await importing(vehicles, file);
  expect(await rowsOf(vehicles)).toMatchObject([
    {
      plate: 'AB12',
      status: 'broken',
      fault: 'Flat\ntyre',
      driver: kim,
      crew: [kim, novak].toSorted(),
      owner: hq,
      depot,
      load: 1.5,
      electric: true,
      due: '2026-01-31',
      seenAt: '2026-01-31T00:00:00.000Z',
      levels: ['H', 'L'],
      phone: '0123456',
      email: 'a@example.com',
      place: { lat: 51.5, lng: -0.12 },
    },
  ]);
  expect(await importing(vehicles, file)).toMatchObject({ unchanged: 1 });
});

test.each([true, false])(
  'a row obeys the form and the list’s rule, and a bad one leaves nothing (dry run: %s)',
  async (dryRun) => {
    const { server, importing, rowsOf } = await typeScene();
    const filler = Array.from({ length: 100 }, (_, at) => `F${at},,,,`);
    const file = csv(
      'Plate,VIN,Condition,Seats,Driver',
      'A,V1,,,',
      'B,,Broken down,,',
      'C,,,99,',
      'D,,,,nobody',
      ...filler,
      'E,v1,,,',
    );

    expect(await importing(vehicles, file, { dryRun })).toMatchObject({
      added: 101,
      messageList: [
        'Row 3. Fault: This is required',
        'Row 4. Seats: That is a bus',
        'Row 5. Driver: There is no user “nobody” that you can choose',
        'Row 106. VIN: Row 2 has the same VIN',
      ],
    });
    expect((await rowsOf(vehicles)).length > 0).toBe(!dryRun);
    expect(await server.db.selectFrom('departments').select('name').execute()).toEqual([{ name: 'HQ' }]);
    expect(
      await server.db.selectFrom('auditLog').select('id').where('recordId', '=', 'spoiled').execute(),
    ).toEqual([]);
  },
);

test('in a list without a key, the same file adds nothing twice, and an id says which record to change', async () => {
  const { admin, importing, rowsOf } = await typeScene();
  const file = csv('Name,Value,ID', 'North,1,7', 'North,1,8');
  expect(await importing(depots, file)).toMatchObject({ added: 2, ignoredColumns: ['ID'] });
  expect(await importing(depots, file)).toMatchObject({ unchanged: 2 });

  const [first, second] = await rowsOf(depots);
  await admin.must(depots.api.remove, { params: { ids: second.id } });
  expect(await importing(depots, file)).toMatchObject({ unchanged: 1, added: 1 });
  expect(await importing(depots, file)).toMatchObject({ unchanged: 2 });
  await importing(depots, csv('Record ID,Name', `${first.id},South`), { update: true });
  expect((await rowsOf(depots)).map(({ name }) => name)).toEqual(['North', 'South']);
});

test('the right to import alone tells nothing of a record, or of those that it could link to', async () => {
  const { admin, importing, signedIn } = await typeScene();
  const { id } = await admin.must(depots.api.create, { body: { name: 'Secret' } });
  await admin.must(vehicles.api.create, { body: { plate: 'A' } });
  const kim = await signedIn({ username: 'kim', perms: ['record:vehicles:import'] });
  const mapping = { values: [{ field: 'depot', text: 'Guess', to: id }] };
  const result = await importing(vehicles, csv('Plate,Depot', 'A,', 'B,Guess'), { mapping }, kim);

  expect(result.messageList).toEqual([
    'Row 2. Plate: Another vehicle has this plate',
    'Row 3. Depot: This record does not exist, or you may not see it',
  ]);
  expect(JSON.stringify(result)).not.toContain('Secret');
});

test('the template says what each column takes', async () => {
  const { admin } = await typeScene();
  expect(await cellsIn(await admin.must(filesOfType(vehicles).api.template), 1)).toEqual(
    expect.arrayContaining([
      ['Plate', 'Required', ''],
      ['Condition', 'Optional', 'In service, Broken down, Scrapped'],
      ['Seats', 'Optional. 2 if empty. A number', ''],
    ]),
  );
});
