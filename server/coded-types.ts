/// <reference types="vite/types/importMeta.d.ts" />
import type { RecordType } from '#contract/records/record-type';
import type { CodedType } from './modules/record-types/coded';
import type { TypeRules } from './record-types/writes';
import { StartupError } from './startup-error';

// The build finds a team's modules by their place, so that adding one edits no shared file.
const typeFiles = import.meta.glob<RecordType | undefined>('../modules/*/type.ts', { import: 'default' });
const ruleFiles = import.meta.glob<TypeRules>('../modules/*/rules.ts', { import: 'default' });

/** The record types that a team declares under `modules`, with their rules. */
export async function loadCodedTypes(): Promise<CodedType[]> {
  const coded = [];
  for (const [path, load] of Object.entries(typeFiles)) {
    const type = await load().catch((error: unknown) => {
      throw new StartupError(error instanceof Error ? error.message : String(error));
    });
    if (path !== `../modules/${type?.key}/type.ts` || !type)
      throw new StartupError(
        `${path.slice(3)} must export by default a type whose key is its folder's name.`,
      );
    coded.push({ type, rules: await ruleFiles[path.replace(/type\.ts$/, 'rules.ts')]?.() });
  }
  return coded;
}
