// All that a module's type.ts and rules.ts import, as `#outpost/server`. Later releases keep these names.

export { defineType } from '#contract/records/define-type';
export type { TypeRules } from './record-types/writes';
export { forbidden, invalidField, ruleBroken } from './refusal';
