import fc from 'fast-check';
import { choice, fate, mishaps, pick, step, stop, tab } from '../script';
import { typeChanges } from './design';

/** A photo is taken under `photos`, and one is removed under `fewer photos`. */
const inputs = ['title', 'code', 'cause', 'tags', 'follows', 'notes', 'extra', 'photos', 'fewer photos'];
const typing = fc.record({
  fields: fc.subarray(inputs, { minLength: 1, maxLength: 4 }),
  pick,
  /** The larger take several pieces. */
  bytes: fc.constantFrom(50, 50, 3000, 40_000),
});
const change = fc.constantFrom(...typeChanges);
const row = pick;

const anyStep = fc.oneof(
  step(5, 'create', { tab, typing }),
  step(10, 'edit', { tab, row, typing }),
  step(2, 'open form', { tab, row }),
  step(6, 'take step', { tab, row, pick }),
  step(3, 'assign', { tab, row, pick }),
  step(3, 'comment', { tab, row }),
  step(2, 'delete', { tab, row }),
  step(3, 'undo', { tab, entry: pick }),
  step(6, 'decide', { tab, entry: pick, choice }),
  step(2, 'fix', { tab, entry: pick, typing }),
  step(2, 'restore', { row }),
  step(4, 'change type', { change }),
  ...mishaps,
);

export type Step = typeof anyStep extends fc.Arbitrary<infer Drawn> ? Drawn : never;

/** Runs of steps that people often take, and that single draws would seldom line up. */
const anyHabit = fc.record({ tab, row, pick, typing, change, choice, fate, stop }).chain((drawn) => {
  const as = (kind: string, parts = {}) => ({ kind, ...drawn, ...parts });
  const filling = (...fields: string[]) => ({ typing: { ...drawn.typing, fields } });
  const colleague = { tab: drawn.tab ^ 1 };
  const catchUp = (parts = {}) => [as('reconnect', parts), as('flow')];
  const colleagueDoes = (what) => [...catchUp(colleague), { ...what, ...colleague }, as('flow')];
  const offline = (...steps) => [...catchUp(), as('go offline'), ...steps];
  const photograph = as('edit', filling('photos', 'tags'));
  const advance = as('take step', { pick: 0 });
  const decide = [as('decide', { entry: 0 }), as('flow')];
  const lastOption = { typing: { ...drawn.typing, fields: ['cause', 'tags', 'photos'], pick: -1 } };
  const addField = as('change type', { change: 'add a field' });
  const takeCode = as('create', filling('code', 'photos'));
  return fc.constantFrom(
    [...offline(photograph), ...colleagueDoes(photograph), as('reconnect'), as('carry changes')],
    [...offline(as('create', lastOption), as('change type', { change: 'require a field' })), ...catchUp()],
    [...offline(photograph, photograph, as('undo', { entry: -2 }))],
    [...offline(as('create'), as('create', { typing: { ...lastOption.typing, fields: ['follows'] } }))],
    [
      ...offline(as('create', lastOption), as('edit', filling('notes', 'photos')), as('change type')),
      ...catchUp(),
    ],
    [
      ...offline(as('edit'), as('comment'), as('assign')),
      ...colleagueDoes(as('edit')),
      ...catchUp(),
      ...decide,
    ],
    [...offline(advance, as('take step', { pick: 1 }), as('edit'), advance)],
    [...offline(photograph), ...colleagueDoes(advance), ...colleagueDoes(advance), ...catchUp()],
    [...offline(advance, advance), ...colleagueDoes(as('edit')), ...catchUp(), ...decide],
    [
      ...offline(drawn.pick % 2 ? as('delete') : advance, advance, addField),
      ...colleagueDoes(as('edit', filling('extra'))),
      ...catchUp(),
    ],
    [
      ...offline(photograph, as('comment')),
      ...colleagueDoes(as('delete')),
      ...catchUp(),
      as('restore'),
      as('flow'),
    ],
    [
      ...offline(takeCode, as('comment', { row: -1 }), as('change type', { change: 'make unique' })),
      ...colleagueDoes(takeCode),
      ...catchUp(),
      as('fix', { entry: 0 }),
    ],
  );
});

export const scripts = fc
  .array(fc.oneof({ weight: 12, arbitrary: anyStep }, anyHabit), { maxLength: 60, size: 'max' })
  .map((drawn) => drawn.flat() as Step[]);

/** Which records of an offer are not sent again, by their places in it. */
const dropped = fc.oneof(fc.constant([]), fc.subarray([0, 1, 2, 3]));
const work = fc
  .array(
    fc.oneof(
      { weight: 6, arbitrary: anyStep },
      anyHabit,
      fc.constant([{ kind: 'flow' }, { kind: 'wait', ms: 100 }]),
    ),
    { maxLength: 10, size: 'max' },
  )
  .map((drawn) => drawn.flat().filter(({ kind }) => kind !== 'change type' && kind !== 'restore'));
const restoring = fc
  .tuple(work, work, work, tab, dropped)
  .map(([before, unaware, after, at, some]) => [
    ...before,
    { kind: 'go back' },
    ...unaware,
    { kind: 'reconnect', tab: at },
    { kind: 'flow' },
    { kind: 'answer offer', tab: at, dropped: some },
    ...after,
  ]);

/** The server is backed up, and goes back to that once or twice, in the middle of people's work. */
export const restoreScripts = fc
  .tuple(work, fc.array(restoring, { minLength: 1, maxLength: 2 }))
  .map(([start, restores]) => [...start, { kind: 'back up' }, ...restores.flat()] as Step[]);
