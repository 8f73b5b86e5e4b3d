import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const fixtures = join(import.meta.dirname, '../fixtures');

/** Each release that has left its stored formats in tests/fixtures. */
export const releases = readdirSync(fixtures).filter((name) => /^\d/.test(name));
if (releases.length === 0) throw new Error(`${fixtures} holds no release, so none would be tested`);

export const fixtureOf = (release: string, file: string) => join(fixtures, release, file);
