import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const fixtures = join(import.meta.dirname, '../fixtures');

export const fixtureOf = (release: string, file: string) => join(fixtures, release, file);

/** The releases that have left this file in tests/fixtures. */
export function releasesWith(file: string) {
  const releases = readdirSync(fixtures).filter((name) => existsSync(fixtureOf(name, file)));
  if (releases.length === 0) throw new Error(`No release has left ${file}, so none would be tested`);
  return releases;
}

/** The administrator's, in shared-browser.json. */
export const fixturePin = '583920';

/** The OUTPOST_SECRET of encrypted.backup. */
export const fixtureSecret = 'the secret of the fixtures, which guards nothing';
