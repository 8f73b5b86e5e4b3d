import { EventEmitter } from 'node:events';
import { expect, test } from 'vitest';
import { limits } from '#contract/limits';
import { heldBytesLimiter } from './held-bytes';

const [huge, ordinary] = [2 * limits.bytesInTransit, 100_000];
const unfinished = () => ({ request: { socket: new EventEmitter() }, raw: new EventEmitter() });

test.for([
  [huge, ordinary],
  [ordinary, huge],
])('an answer of %i bytes leaves room for one of %i, but not for another huge one', (sizes) => {
  const { hold } = heldBytesLimiter();
  for (const bytes of sizes) hold('kim', unfinished(), bytes);
  expect(() => hold('kim', unfinished(), huge)).toThrow('30 MB');
});
