import type { Field } from '#contract/fields/kinds';
import type { Section } from '#contract/records/definition';
import type { RecordType } from '#contract/records/record-type';

/** A type's fields as its form and its page group them. Those of no section come first, and empty groups are left out. */
export function sectionsOf({ definition, fields }: RecordType, isShown: (field: Field) => boolean) {
  const { sections = [] } = definition;
  const sectionOf = new Map(
    definition.fields.map(({ id, section }) => [id, sections.find((one) => one.id === section)]),
  );
  return [undefined, ...sections]
    .map((section: Section | undefined) => ({
      section,
      fields: fields.filter((field) => sectionOf.get(field.id) === section && isShown(field)),
    }))
    .filter((group) => group.fields.length > 0);
}
