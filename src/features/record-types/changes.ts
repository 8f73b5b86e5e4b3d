import type { ChoiceOption } from '#contract/fields/choice';
import { type Language, say, type Text } from '#contract/language';
import type { Section, TypeDefinition, TypeField } from '#contract/records/definition';
import { temporaryId } from './ids';

// What the designer's controls do to a definition. None of these changes its argument.

export type Kind = TypeField['kind'];

export const noText: Text = { en: '' };

export const textIn = (language: Language, text: string): Text =>
  language === 'en' ? { en: text } : { zh: text };

export const replaced = <Part extends { id: string }>(parts: readonly Part[], id: string, changes: object) =>
  parts.map((part): Part => (part.id === id ? { ...part, ...changes } : part));

export const without = <Part extends { id: string }>(parts: readonly Part[], id: string) =>
  parts.filter((part) => part.id !== id);

export function moved<Part>(parts: readonly Part[], from: number, to: number) {
  const next = [...parts];
  next.splice(to, 0, ...next.splice(from, 1));
  return next;
}

export const currentFields = ({ fields }: TypeDefinition) => fields.filter(({ archived }) => !archived);

export type Line = TypeField | Section;

export const isField = (line: Line) => 'kind' in line;

/** A section and a field may have the same id. */
export const keyOfLine = (line: Line) => `${isField(line) ? 'field' : 'section'} ${line.id}`;

/** The form from top to bottom: fields, and the headings of the sections that they are in. */
export function linesOf(definition: TypeDefinition): Line[] {
  const { sections = [] } = definition;
  const fields = currentFields(definition);
  return [
    ...fields.filter(({ section }) => !sections.some(({ id }) => id === section)),
    ...sections.flatMap((heading) => [heading, ...fields.filter(({ section }) => section === heading.id)]),
  ];
}

/** Each field belongs to the nearest heading above it. */
export function withLines(definition: TypeDefinition, lines: readonly Line[]): TypeDefinition {
  const sections: Section[] = [];
  const fields: TypeField[] = [];
  for (const line of lines) {
    if (isField(line)) fields.push({ ...line, section: sections.at(-1)?.id });
    else sections.push(line);
  }
  return {
    ...definition,
    fields: [...fields, ...definition.fields.filter(({ archived }) => archived)],
    sections: sections.length > 0 ? sections : undefined,
  };
}

export const newOption = (label: Text = noText): ChoiceOption => ({ value: temporaryId(), label });

/** A field of this kind, with what every kind has taken from `like`. */
export function fieldOfKind(kind: Kind, like?: TypeField): TypeField {
  const { id = temporaryId(), label = noText, help, required, listed, section, showIf } = like ?? {};
  const shared = { id, label, help, required, listed, section, showIf };
  if (kind === 'choice') return { ...shared, kind, options: [newOption(), newOption()] };
  return kind === 'link' ? { ...shared, kind, to: '' } : { ...shared, kind };
}

/** Without the conditions that depend on this field, and the order by it. */
export const withoutUsesOf = (definition: TypeDefinition, id: string): TypeDefinition => ({
  ...definition,
  fields: definition.fields.map((field) =>
    field.showIf?.field === id ? { ...field, showIf: undefined } : field,
  ),
  order: definition.order?.field === id ? undefined : definition.order,
});

/** The conditions that depend on a choice keep only the values that it still has. */
export const withConditionsAmong = (
  definition: TypeDefinition,
  choiceId: string,
  options: readonly ChoiceOption[],
): TypeDefinition => ({
  ...definition,
  fields: definition.fields.map((field) => {
    if (field.showIf?.field !== choiceId) return field;
    const is = field.showIf.is.filter((one) => options.some(({ value }) => String(value) === String(one)));
    return { ...field, showIf: { field: choiceId, is } };
  }),
});

/** A field that has been saved may have values, so it is archived. Any other is deleted. */
export function withoutField(definition: TypeDefinition, id: string, isSaved: boolean): TypeDefinition {
  const { fields, workflow, ...rest } = withoutUsesOf(definition, id);
  const steps = workflow?.steps.map((step) => ({
    ...step,
    requires: step.requires?.filter((one) => one !== id),
  }));
  return {
    ...rest,
    fields: isSaved ? replaced(fields, id, { archived: true }) : without(fields, id),
    workflow: workflow && steps && { ...workflow, steps },
  };
}

/** An archived field comes back at the end of the form. */
export const withFieldBack = (definition: TypeDefinition, field: TypeField) =>
  withLines({ ...definition, fields: without(definition.fields, field.id) }, [
    ...linesOf(definition),
    { ...field, archived: undefined },
  ]);

/** Its one field is labelled in one language only, so that a new label leaves no stale one in the other. */
export const blankType = (language: Language): TypeDefinition => {
  const title: TypeField = {
    id: temporaryId(),
    kind: 'text',
    label: textIn(language, say({ en: 'Name', zh: '名称' }, language)),
    required: true,
  };
  return { key: '', name: noText, titleField: title.id, fields: [title] };
};
