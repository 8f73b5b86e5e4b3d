import fc from 'fast-check';
import { topics } from './kinds';
import { choice, fate, mishaps, pick, step, stop, tab } from './script';

const status = fc.constantFrom(0, 1);
const fields = fc.subarray(['name', 'detail', 'place', 'status'] as const, { minLength: 1, maxLength: 3 });
/** Whether the code or value typed is one that a colleague may type too. */
const common = fc.boolean();
const typing = fc.record({ fields, place: pick, common });

const anyStep = fc.oneof(
  step(5, 'create', { tab, resource: pick, place: pick, common }),
  step(8, 'edit', { tab, resource: pick, row: pick, typing }),
  step(6, 'edit again', { tab, typing }),
  step(3, 'set status', { tab, resource: pick, rows: fc.array(pick, { maxLength: 3 }), status }),
  step(2, 'delete', { tab, resource: pick, row: pick }),
  step(2, 'open form', { tab, resource: pick, row: pick }),
  step(3, 'undo', { tab, entry: pick }),
  step(6, 'decide', { tab, entry: pick, choice }),
  step(3, 'fix', { tab, entry: pick, inBothTabs: fc.boolean() }),
  step(1, 'publish or revoke', { row: pick }),
  ...mishaps,
);

export type Step = typeof anyStep extends fc.Arbitrary<infer Drawn> ? Drawn : never;

/** Runs of steps that people often take, and that single draws would seldom line up. */
const anyHabit = fc.record({ tab, resource: pick, row: pick, typing, fate, stop }).chain((drawn) => {
  const as = (kind: string, parts = {}) => ({ kind, ...drawn, ...parts });
  const editTwice = [as('go offline'), as('edit'), as('edit again')];
  const add = as('create', { resource: 0, place: 0, common: true });
  const colleague = { tab: drawn.tab ^ 1 };
  const catchUp = (parts = {}) => [as('reconnect', parts), as('flow')];
  const colleagueDoes = (what) => [...catchUp(colleague), { ...what, ...colleague }, as('flow')];
  const clash = [...editTwice, ...colleagueDoes(as('edit')), ...catchUp()];
  const backlog = [
    ...editTwice,
    as('create', { place: 0, common: false }),
    as('edit', { row: drawn.row + 1 }),
  ];
  const sendBatch = [as('reconnect'), as('carry changes')];
  return fc.constantFrom(
    [...backlog, ...sendBatch, as('undo', { entry: -1 })],
    [...backlog, ...colleagueDoes(as('edit')), ...sendBatch],
    [...editTwice, as('undo', { entry: -2 })],
    clash,
    [...clash, ...colleagueDoes(as('edit again'))],
    [
      as('go offline'),
      add,
      as('create', { resource: 1, place: -1, common: false }),
      ...colleagueDoes(add),
      ...catchUp(),
      as('fix', { entry: 0, inBothTabs: drawn.typing.common }),
    ],
  );
});

export const scripts = fc.record({
  resources: fc.constantFrom(...topics),
  steps: fc
    .array(fc.oneof({ weight: 30, arbitrary: anyStep }, anyHabit), { maxLength: 70, size: 'max' })
    .map((drawn) => drawn.flat() as Step[]),
});
