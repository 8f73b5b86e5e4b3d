import fc from 'fast-check';
import { pick, step } from '../script';

export const headcount = 3;

const person = fc.nat(headcount - 1);

/** What becomes of each request that a step makes, in turn. After these the link is sound. */
const fates = fc.array(
  fc.constantFrom('answered', 'answered', 'request lost', 'reply lost', 'doubled', 'page ended'),
  {
    maxLength: 4,
  },
);

/** The larger photo takes several parcels. */
const photoBytes = fc.constantFrom(0, 0, 50, 40_000);

const anyStep = fc.oneof(
  step(8, 'unlock', { person }),
  step(3, 'lock', {}),
  step(8, 'report', { photoBytes }),
  step(1, 'report a title that is taken', { photoBytes }),
  step(5, 'edit', { row: pick }),
  step(6, 'comment', { row: pick }),
  step(3, 'undo', { entry: pick }),
  step(2, 'retry', { entry: pick }),
  step(3, 'send', { fates }),
  step(8, 'carry', { fates }),
  step(1, 'deliver a file', { fates }),
  step(3, 'copy parcels', {}),
  step(4, 'misdeliver', {
    picks: fc.array(fc.nat(30), { minLength: 1, maxLength: 6 }),
    how: fc.constantFrom('as is', 'as is', 'altered', 'moved'),
  }),
  step(2, 'edit at the office', { row: pick }),
  step(1, 'disable', { person }),
  step(1, 'enable', {}),
  step(1, 'answer offer', {}),
);

/** Runs of steps that single draws would seldom line up. */
const anyHabit = fc
  .record({ person, photoBytes, fates, row: fc.constant(-1), entry: fc.constant(-1) })
  .chain((drawn) => {
    const as = (kind: string, parts = {}) => ({ kind, ...drawn, ...parts });
    const handOver = [as('unlock', { person: (drawn.person + 1) % headcount }), as('carry')];
    const sound = as('carry', { fates: [] });
    const replay = as('misdeliver', { picks: [2, 1, 0, 1], how: 'as is' });
    return fc.constantFrom(
      [as('unlock'), as('report'), as('comment'), as('edit'), ...handOver],
      [
        as('unlock'),
        as('report'),
        as('send', { fates: [] }),
        as('edit'),
        as('comment'),
        as('edit at the office'),
        ...handOver,
      ],
      [as('unlock'), as('report'), as('report'), as('copy parcels'), as('undo'), sound, as('lock'), replay],
      [as('unlock'), as('report'), as('lock'), as('disable'), sound, as('enable')],
      [as('unlock'), as('report'), as('deliver a file')],
      [
        as('back up'),
        as('unlock'),
        as('report'),
        as('lock'),
        sound,
        as('go back'),
        as('unlock'),
        as('answer offer'),
        ...handOver,
      ],
    );
  });

const restoring = fc.constantFrom({ kind: 'back up' }, { kind: 'go back' });

export const scripts = fc
  .array(fc.oneof({ weight: 24, arbitrary: anyStep }, { weight: 4, arbitrary: anyHabit }, restoring), {
    maxLength: 25,
    size: 'max',
  })
  .map((drawn) => drawn.flat());
