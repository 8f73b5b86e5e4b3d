import * as z from 'zod/mini';
import { optional, strictObject } from 'zod/mini';
import { paragraphs, requiredText, text } from '../fields';
import { tones } from '../fields/choice';
import { limits } from '../limits';
import { problem } from '../problem';
import type { TypeDefinition } from './definition';
import { defaultWorkflow } from './workflow';

// The shape of a definition. An option that is not known is refused, since a misspelt one would silently do nothing.

const flag = optional(z.boolean());
const whole = (min: number, max: number) => optional(z.int().check(z.gte(min), z.lte(max)));
const listOf = <S extends z.ZodMiniType>(one: S, most: number) => z.array(one).check(z.maxLength(most));
const mapped = (schema: z.ZodMiniType, map: (given: unknown) => unknown) => z.pipe(z.transform(map), schema);

/** One language is enough, and an empty one counts as absent. */
function words(most: number) {
  const inBoth = strictObject({ en: optional(text(most)), zh: optional(text(most)) }, problem('required'));
  return inBoth.check(
    z.overwrite(({ en, zh }) => ({ ...(en && { en }), ...(zh && { zh }) })),
    z.refine(({ en, zh }) => en ?? zh, problem('required')),
  );
}

export const typeKey = z.string().check(z.regex(/^[a-z][a-z\d_-]{0,29}$/, problem('typeKey')));
const partId = z.string().check(z.regex(/^[a-zA-Z]\w{0,39}$/, problem('partId')));
const label = words(60);
const tone = optional(z.enum(tones));
const among = optional(z.enum(['department', 'all']));
const scalar = z.union([text(100), z.number(), z.boolean()]);
const optionValue = z.union([requiredText(50), z.int()]);

const kind = <Name extends string, Shape extends z.core.$ZodLooseShape>(name: Name, particular: Shape) =>
  strictObject({
    id: partId,
    kind: z.literal(name),
    label,
    help: optional(words(300)),
    required: flag,
    listed: optional(z.union([z.boolean(), z.literal('on request')])),
    filtered: flag,
    sortable: flag,
    showIf: optional(
      strictObject({ field: partId, is: mapped(listOf(scalar, limits.optionsOfField), (is) => [is].flat()) }),
    ),
    section: optional(partId),
    archived: flag,
    ...particular,
  });

const textual = { default: optional(text(limits.textChars)), searched: flag, unique: flag };
const option = strictObject({ value: optionValue, label, tone, archived: flag });

const field = z.discriminatedUnion('kind', [
  kind('text', {
    ...textual,
    maxLength: whole(1, limits.textChars),
    format: optional(z.enum(['verbatim', 'identifier', 'username', 'code', 'noCommas'])),
    names: optional(z.enum(['person', 'thing'])),
  }),
  kind('longText', {
    ...textual,
    default: optional(paragraphs(limits.longTextChars)),
    maxLength: whole(1, limits.longTextChars),
  }),
  kind('email', textual),
  kind('phone', textual),
  kind('number', {
    default: optional(z.number()),
    min: optional(z.number()),
    max: optional(z.number()),
    decimals: whole(0, 6),
    // A symbol is the same in both languages.
    unit: optional(mapped(words(20), (unit) => (typeof unit === 'string' ? { en: unit } : unit))),
  }),
  kind('boolean', { default: flag }),
  kind('date', { default: optional(z.literal('now')) }),
  kind('dateTime', { default: optional(z.literal('now')) }),
  kind('choice', {
    default: optional(optionValue),
    options: optional(listOf(option, limits.optionsOfField)),
    dictionary: optional(requiredText(50)),
    multiple: flag,
  }),
  kind('user', { default: optional(z.literal('me')), multiple: flag, among }),
  kind('department', { default: optional(z.literal('mine')), multiple: flag, among }),
  kind('link', { to: typeKey, multiple: flag }),
  kind('photos', { max: whole(1, limits.filesOfRecord) }),
  kind('files', { max: whole(1, limits.filesOfRecord) }),
  kind('signature', {}),
  kind('location', {}),
]);

const state = strictObject({ id: partId, label, tone, locked: flag, closed: flag });

const step = strictObject({
  id: partId,
  label,
  from: mapped(listOf(partId, limits.statesOfType), (from) => [from].flat()),
  to: partId,
  requires: optional(listOf(partId, limits.fieldsOfType)),
  needsReason: flag,
  approves: flag,
  notAuthor: flag,
});

const workflow = strictObject({
  states: listOf(state, limits.statesOfType).check(z.minLength(1)),
  steps: listOf(step, limits.stepsOfType),
  assignAmong: among,
});

/** `true` and `{}` stand for the default one. */
const givenWorkflow = mapped(optional(workflow), (given) =>
  given === true || JSON.stringify(given) === '{}' ? defaultWorkflow : given || undefined,
);

export const definitionShape = {
  key: typeKey,
  name: words(30),
  noun: optional(words(30)),
  about: optional(words(200)),
  icon: optional(text(40)),
  prefix: optional(z.string().check(z.regex(/^[\p{L}\p{N}]{1,8}$/u, problem('numberPrefix')))),
  titleField: partId,
  order: optional(strictObject({ field: partId, direction: z.enum(['ASC', 'DESC']) })),
  fields: listOf(field, limits.fieldsEverOfType),
  sections: optional(listOf(strictObject({ id: partId, label }), limits.sectionsOfType)),
  workflow: optional(givenWorkflow),
  keep: optional(strictObject({ mine: flag, open: flag, days: whole(1, 3650) })),
  shared: flag,
  archived: flag,
};

// The compiler tells an absent option from one that is `undefined`, which JSON does not.
export const typeDefinition = strictObject(definitionShape) as unknown as z.ZodMiniType<
  TypeDefinition,
  TypeDefinition
>;
