import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { expect, test } from 'vitest';

const folder = 'tests/fixtures/example-2.0.0';

// Teams have copied these files. When a change breaks them, restore what they import rather than adapt them.
test('the example of release 2.0.0 is byte for byte as it was released', () => {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(join(folder, file)).isFile())
    .map((file) => file.replaceAll(sep, '/'))
    .toSorted();
  const digest = createHash('sha256');
  for (const file of files) digest.update(`${file}\n`).update(readFileSync(join(folder, file)));
  expect(digest.digest('hex')).toBe('7730b4480f1a3ae7b04d058b05154c725bc26367138a93d085ca6dbc1beeca09');
});
