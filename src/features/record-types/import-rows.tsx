import { Button } from '@chakra-ui/react';
import { useState } from 'react';
import type { VersionedType } from '#contract/records/definition';
import { permissionOfType } from '#contract/records/names';
import { recordTypeOf } from '#contract/records/record-type';
import { filesOfType } from '#contract/sheets/list-files';
import { useText } from '@/i18n/messages';
import { ImportDialog } from '@/imports/import-dialog';
import { readerHookOf } from '@/records/reader';
import { useCan } from '@/session/can';
import { useKeptState } from '@/ui/kept-state';
import { Warning } from '@/ui/warning';
import { useEditor } from './editor-context';
import { importOf, type Source } from './from-sheet';
import { startMessages } from './start-messages';

function Dialog({ saved, source, onClose }: { saved: VersionedType; source: Source; onClose: () => void }) {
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

/** For a type that is made from a spreadsheet: the usual import, which opens on that file once the type is saved. */
export function ImportRows() {
  const t = useText(startMessages);
  const can = useCan();
  const { saved, source } = useEditor();
  const [isOpen, setOpen] = useKeptState('importing', true);
  if (!source) return null;
  if (!saved)
    return <Warning lines={[t('rowsFollow', { count: source.sheet.rows, name: source.file.name })]} />;
  if (!can(permissionOfType(saved.definition.key, 'import'))) return <Warning lines={[t('rowsNeedRight')]} />;
  return (
    <>
      <Button mb="4" onClick={() => setOpen(true)}>
        {t('importRows')}
      </Button>
      {isOpen && <Dialog saved={saved} source={source} onClose={() => setOpen(false)} />}
    </>
  );
}
