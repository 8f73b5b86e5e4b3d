import type { TypeDefinition } from '#contract/records/definition';

// A mistake has a path in the definition, such as `fields.2.label`. These tell where in the editor that is.

export type Panel = 'general' | 'fields' | 'workflow' | 'access' | 'preview';

/** A card in a list of parts: what kind of part it has, and that part's id. */
export type Card = readonly [what: 'field' | 'section' | 'state' | 'step', id: string];

const panelOfPart: Partial<Record<string, Panel>> = {
  fields: 'fields',
  sections: 'fields',
  workflow: 'workflow',
  grants: 'access',
  shared: 'access',
};

/** The panel that has the setting at this path of a definition. */
export const panelOf = (path: string) => panelOfPart[path.split('.')[0] ?? ''] ?? 'general';

/** The card that has the setting at this path, if one has. */
export function cardAt(path: string, { fields, sections, workflow }: TypeDefinition): Card | undefined {
  const lists = [
    ['field', 'fields', fields],
    ['section', 'sections', sections],
    ['state', 'workflow.states', workflow?.states],
    ['step', 'workflow.steps', workflow?.steps],
  ] as const;
  for (const [what, listPath, parts] of lists) {
    const part = parts?.find((_, at) => isWithin(path, `${listPath}.${at}`));
    if (part) return [what, part.id];
  }
  return undefined;
}

export const isWithin = (path: string, outer: string) => `${path}.`.startsWith(`${outer}.`);

/** Matches the paths at which a new type or part has no value at first. */
export const stillBlank = /(^name|label|\.to)$/;
