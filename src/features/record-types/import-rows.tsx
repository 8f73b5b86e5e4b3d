import { useState } from 'react';
import type { VersionedType } from '#contract/records/definition';
import { recordTypeOf } from '#contract/records/record-type';
import { filesOfType } from '#contract/sheets/list-files';
import { ImportDialog } from '@/imports/import-dialog';
import { readerHookOf } from '@/records/reader';
import { importOf, type Source } from './from-sheet';

/** The usual import, opened on the spreadsheet that this type was made from. */
export function ImportRows({
  saved,
  source,
  onClose,
}: {
  saved: VersionedType;
  source: Source;
  onClose: () => void;
}) {
  const [props] = useState(() => {
    const type = recordTypeOf(saved);
    const files = filesOfType(type);
    const given = importOf(
      source,
      files.imported.map(({ id }) => id),
    );
    return { files, given, collection: { useReader: readerHookOf(type.fields) } };
  });
  return <ImportDialog {...props} onClose={onClose} />;
}
