import { mistakesIn } from './check-type';
import type { TypeDefinition } from './definition';
import { recordTypeOf } from './record-type';

/**
 * Declares a type in code. Throws if the definition has a mistake, so that the server says what it is and does not start.
 *
 * @example
 * export default defineType({
 *   key: 'vehicles',
 *   name: { en: 'Vehicles', zh: '车辆' },
 *   titleField: 'plate',
 *   fields: [{ id: 'plate', kind: 'text', label: { en: 'Plate' }, required: true, unique: true }],
 * });
 */
export function defineType(definition: TypeDefinition) {
  const [mistake] = mistakesIn(definition);
  if (mistake) throw new Error(`The type ${definition.key}, at ${mistake.path}: ${mistake.wording.en}.`);
  return recordTypeOf({ definition, version: 1 });
}
