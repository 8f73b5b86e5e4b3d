import fc from 'fast-check';
import { defaultWorkflow } from '#contract/records/workflow';
import { anyText, someText } from './device/texts';
import { designType } from './record-types';
import { scene } from './server-scene';
import { depots, vehicles } from './vehicle-types';

/** Its clocks go forward on the second of these days. */
export const tz = 'America/New_York';
export const days = ['2026-03-07', '2026-03-08', '2026-03-09'];

const maybe = (arbitrary, freq = 2) => fc.option(arbitrary, { nil: undefined, freq });
const oneOf = (values) => fc.constantFrom(...values);
const field = (id, kind, more = {}) => ({ id, kind, label: { en: id }, ...more });
const options = (...values) => values.map((value) => ({ value, label: { en: `No. ${value}` } }));

const firstFields = [
  ...vehicles.definition.fields,
  field('balance', 'number'),
  field('grade', 'choice', { options: options(0, 2, 10) }),
  field('axles', 'choice', { options: options(1, 2, 12), multiple: true }),
  field('users', 'department', { multiple: true }),
  field('stops', 'link', { to: 'depots', multiple: true }),
];
const archivedLater = field('old', 'text');
const addedLater = [
  field('insured', 'boolean'),
  field('remark', 'text'),
  field('mileage', 'number'),
  field('colour', 'choice', { options: options('red', 'Red') }),
  field('tested', 'date'),
];

/** A type with every kind of field that a list can ask about, and ways to fill it with records whose values collide. */
export async function fleetScene() {
  const stage = await scene({ requestsPerMinute: 1e9 });
  const { server, admin, newDepartment, newItem, signedIn } = stage;
  const design = (fields) => designType(admin, { ...vehicles.definition, fields, workflow: defaultWorkflow });
  const { api: depotApi } = await designType(admin, { ...depots.definition, shared: true });
  let type = await design([...firstFields, archivedLater]);

  const north = await newDepartment('North');
  const departmentIds = [north, await newDepartment('Yard', north), await newDepartment('South')];
  const perms = [type.access, type.permission('add'), 'record:depots:query'];
  const staff = [];
  for (const [at, deptId] of departmentIds.entries())
    staff.push(await signedIn({ username: `kim${at}`, deptId, perms }));
  const userIds = staff.map(({ id }) => id);
  const depotIds = [];
  for (const name of ['A', 'B']) depotIds.push((await admin.must(depotApi.create, { body: { name } })).id);
  const levels = ['L', 'M', 'x"L', 'L,', '%'];
  for (const value of levels.slice(2)) await newItem('notice_level', value);

  const values = {
    plate: someText,
    vin: maybe(anyText()),
    status: maybe(oneOf(['ok', 'broken', 'Broken']), 4),
    fault: someText,
    driver: fc.option(oneOf(userIds)),
    crew: fc.subarray(userIds),
    owner: fc.option(oneOf(departmentIds)),
    depot: fc.option(oneOf(depotIds)),
    load: fc.option(oneOf([0, 0.5, 2, 10, 10.25])),
    seats: fc.option(oneOf([1, 2, 10, 5_000_000_000])),
    electric: fc.boolean(),
    due: fc.option(oneOf(days)),
    seenAt: fc.option(
      fc.tuple(oneOf(days), oneOf(['03:59', '04:30', '05:00'])).map(([day, time]) => `${day}T${time}:00Z`),
    ),
    levels: fc.subarray(levels),
    phone: oneOf(['', '13800001', '+8610000']),
    email: oneOf(['', 'É@example.com', 'e@Example.com']),
    balance: fc.option(oneOf([-1e9, -10, -2, -0.5, -0.25, 0, 0.001, 0.25, 9, 10])),
    grade: fc.option(oneOf([0, 2, 10])),
    axles: fc.subarray([1, 2, 12]),
    users: fc.subarray(departmentIds),
    stops: fc.subarray(depotIds),
    old: oneOf(['', 'old', '张三']),
    insured: fc.boolean(),
    remark: oneOf(['', 'new', 'New', '1']),
    mileage: fc.option(oneOf([-1, 0, 7])),
    colour: fc.option(oneOf(['red', 'Red'])),
    tested: fc.option(oneOf(days)),
  };

  /** Moves the records' times to the days that filters ask for, several to the same millisecond. */
  async function spreadTimes() {
    const timeAt = (at) => Date.parse(`${days[at % 3]}T${['03:59', '04:30', '05:00', '23:00'][at % 4]}:00Z`);
    const made = server.db.selectFrom('records').select(['id', 'number']).where('type', '=', type.key);
    for (const { id, number } of await made.execute())
      await server.db
        .updateTable('records')
        .set({ createTime: timeAt(number), updateTime: timeAt(number * 5) + (number % 7) })
        .where('id', '=', id)
        .execute();
  }

  return {
    ...stage,
    north,
    type,

    /** Archives a text, and adds fields. */
    changeType: async () => (type = await design([...firstFields, ...addedLater])),

    /** Some are made by `others` or assigned to them, some are taken through the workflow, and a few are deleted. */
    addRecords: async (others) => {
      const [authors, assignees] = [
        [admin, ...staff, ...others],
        [null, ...userIds, ...others.map(({ id }) => id)],
      ];
      const drawn = fc.record({
        body: fc.record(
          Object.fromEntries(type.fields.flatMap(({ id }) => (id in values ? [[id, values[id]]] : []))),
        ),
        author: oneOf(authors),
        assigneeId: oneOf(assignees),
        steps: oneOf([[], ['finish'], ['finish', 'approve']]),
      });
      for (const [at, record] of fc.sample(drawn, { seed: type.version, numRuns: 60 }).entries()) {
        const { status, data, msg } = await record.author.call(type.api.create, { body: record.body });
        if (status !== 200 && msg.startsWith('Another')) continue;
        if (status !== 200) throw new Error(msg);
        const { id } = data;
        await admin.must(type.api.assign, { params: { id }, body: { assigneeId: record.assigneeId } });
        if (at % 20 === 0) await admin.must(type.api.remove, { params: { ids: id } });
        else
          for (const step of record.steps)
            await admin.must(type.api.step, { params: { id, step }, body: {} });
      }
      await spreadTimes();
    },
  };
}
