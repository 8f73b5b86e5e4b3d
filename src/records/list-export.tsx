import type { ComponentProps } from 'react';
import type { Values } from '#contract/fields/values';
import type { ListFiles } from '#contract/sheets/list-files';
import { client } from '@/api/client';
import { ExportButton, exportQuery } from '@/manage/export-button';
import type { List } from '@/manage/use-list';
import type { Identified } from '@/offline/overlay';
import { useCan } from '@/session/can';

interface Props {
  files: ListFiles;
  list: Pick<List<Values & Identified>, 'readAll'>;
  /** The filters and the order that the list shows. */
  query: object;
  params?: Record<string, string>;
  more?: ComponentProps<typeof ExportButton>['more'];
}

/**
 * The Export button of a described list, for those who may export it. Offline, it writes the device's copy as CSV.
 * @example <ListPage actions={<ListExport files={vehicleFiles} list={list} query={query} />} />
 */
export function ListExport({ files, list: { readAll }, query, params = {}, more }: Props) {
  if (!useCan()(files.api.export)) return null;
  return (
    <ExportButton
      more={more}
      fetch={(format, options) =>
        client.download(files.api.export, { params, query: exportQuery(query, format) }, options)
      }
      fromDevice={
        readAll &&
        (async (signal) =>
          (await import('./device-export')).exportFromDevice(
            files,
            await readAll(signal),
            { ...params, ...query },
            signal,
          ))
      }
    />
  );
}
