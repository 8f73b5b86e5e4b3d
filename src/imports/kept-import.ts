// An open import, as it outlasts a lock. Its preview is asked for again.
import type { Draft } from './draft';
import type { ImportState } from './import-store';
import { packFileOf, unpackFileOf, type WithKeptFile } from './kept-file';
import { importMessages } from './messages';

export interface KeptImport extends Pick<ImportState, 'outcome' | 'failure' | 'hasPreviewed' | 'isEdited'> {
  draft: WithKeptFile<Draft> | undefined;
}

export function packImport({
  draft,
  work,
  failure,
  outcome,
  hasPreviewed = false,
  isEdited = false,
}: ImportState): KeptImport {
  // The server goes on without the page, so the same file must not be offered as if nothing had happened.
  const cutOff =
    work?.name === 'saving' ? { text: importMessages.t('outcomeUnknown'), mayHaveSaved: true } : undefined;
  return {
    draft: packFileOf(draft),
    failure: cutOff ?? (failure?.mayHaveSaved ? failure : undefined),
    outcome,
    hasPreviewed,
    isEdited,
  };
}

export const unpackImport = ({ draft, ...rest }: KeptImport): ImportState => ({
  ...rest,
  draft: draft && unpackFileOf(draft),
});
