import { FileArchive } from 'lucide-react';
import type { ComponentProps } from 'react';
import { kindOf } from '#contract/fields/kinds';
import type { RecordType } from '#contract/records/record-type';
import { archiveOfType } from '#contract/sheets/archive';
import { client } from '@/api/client';
import type { SendOptions } from '@/api/transport';
import { defineMessages, useText } from '@/i18n/messages';
import { exportQuery } from '@/manage/export-button';
import { MenuItem } from '@/ui/menu';
import { ListExport } from './list-export';

const messages = defineMessages('type-export', {
  zip: ['Workbook with photos and files (zip)', '工作簿及照片、文件（zip）'],
});

/** The Export button of a record type. Where its records hold files, it also offers a zip with those. */
export function TypeExport({ type, ...props }: ComponentProps<typeof ListExport> & { type: RecordType }) {
  const t = useText(messages);
  const hasFiles = type.fields.some((field) => kindOf(field).holdsFiles);
  const fetchZip = (options: SendOptions) =>
    client.download(
      archiveOfType(type).api.export,
      { params: {}, query: exportQuery(props.query, 'xlsx') },
      options,
    );
  return (
    <ListExport
      {...props}
      more={({ start, disabled }) =>
        hasFiles && (
          <MenuItem
            icon={FileArchive}
            label={t('zip')}
            disabled={disabled}
            onSelect={() => start(fetchZip)}
          />
        )
      }
    />
  );
}
