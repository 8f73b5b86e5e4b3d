import fc from 'fast-check';
import type { Fate } from './network';

export const tabCount = 4;

const step = <const Kind extends string, Parts extends object>(
  weight: number,
  kind: Kind,
  parts: { [Name in keyof Parts]: fc.Arbitrary<Parts[Name]> },
) => ({ weight, arbitrary: fc.record(parts).map((drawn) => ({ kind, ...(drawn as Parts) })) });

const tab = fc.nat(tabCount - 1);
const resource = fc.constantFrom('users', 'departments');
/** One of however many there are when the step is taken. */
const pick = fc.nat(5);
const fields = fc.subarray(['name', 'detail', 'place'] as const, { minLength: 1 });
const fate = fc.constantFrom<Fate[]>(
  'answered',
  'request lost',
  'reply lost',
  'doubled',
  'echoed',
  'reply delayed',
);

const anyStep = fc.oneof(
  step(3, 'create', { tab, resource, place: pick }),
  step(10, 'edit', { tab, resource, row: pick, fields, place: pick }),
  step(2, 'delete', { tab, resource, row: pick }),
  step(2, 'open form', { tab, resource, row: pick }),
  step(1, 'undo', { tab, entry: pick }),
  step(5, 'decide', { tab, entry: pick, choice: fc.constantFrom('mine', 'theirs', 'retry', 'discard') }),
  step(18, 'carry', { parcel: pick, fate }),
  step(3, 'flow', {}),
  step(4, 'reconnect', { tab }),
  step(3, 'wait', { ms: fc.constantFrom(100, 2000, 20_000) }),
  step(2, 'reload', { tab }),
  step(1, 'expire tokens', {}),
  step(1, 'restart', {}),
);

export type Step = typeof anyStep extends fc.Arbitrary<infer Drawn> ? Drawn : never;

export const steps = fc.array(anyStep, { maxLength: 80, size: 'max' });
