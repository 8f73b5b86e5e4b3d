import type { TypeDefinition } from '#contract/records/definition';
import { type EditorState } from './editor-store';

// A mistake has a path in the definition, such as `fields.2.label`. These tell where in the editor that is.

export type Panel = 'general' | 'fields' | 'workflow' | 'access' | 'preview';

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
export function cardAt(path: string, { fields, sections, workflow }: TypeDefinition): EditorState['open'] {
  const [, what = '', at] = /(field|section|state|step)s\.(\d+)/.exec(path) ?? [];
  const parts = { field: fields, section: sections, state: workflow?.states, step: workflow?.steps }[what];
  const id = parts?.[Number(at)]?.id;
  return id === undefined ? undefined : [what, id];
}

export const isWithin = (path: string, outer: string) => `${path}.`.startsWith(`${outer}.`);

/** What a new part has no value for at first. */
export const stillBlank = /(^name|label|\.to)$/;
