import { Button } from '@chakra-ui/react';
import { Upload } from 'lucide-react';
import type { ListFiles } from '#contract/sheets/list-files';
import { isOffered } from '@/api/features';
import { common } from '@/i18n/common';
import { defineMessages, useText } from '@/i18n/messages';
import { useIsOffline } from '@/offline/react';
import { useCan } from '@/session/can';

const messages = defineMessages('import-button', { import: ['Import', '导入'] });

/**
 * Shown to those who may import. The page keeps the dialog among its children, since its buttons are drawn anew when
 * a phone is turned.
 *
 * @example
 * <ListPage actions={<ImportButton files={vehicleFiles} onClick={() => setImporting(true)} />}>
 *   {importing && <ImportDialog files={vehicleFiles} collection={vehicles} onClose={() => setImporting(false)} />}
 */
export function ImportButton({ files, onClick }: { files: ListFiles; onClick: () => void }) {
  const t = useText(messages);
  const can = useCan();
  const offline = useIsOffline();
  if (!can(files.permissions.import) || !isOffered(files.api.import)) return null;
  return (
    <Button onClick={onClick} disabled={offline} title={offline ? common.t('needsConnection') : undefined}>
      <Upload />
      {t('import')}
    </Button>
  );
}
