import { setImmediate } from 'node:timers/promises';
import { tzOffset } from '@date-fns/tz';
import { limits } from '#contract/limits';
import { minute } from '../clock';
import { batches } from '../db/batches';
import { ruleBroken } from '../refusal';
import { pack, type PackedRows } from './packed-rows';

/** The page that holds a whole export. */
export const wholeList = { pageNum: 1, pageSize: limits.exportRows };

/** Turns the listed records into rows a batch at a time, and lets other requests in between. */
export async function exportRows<Row extends { id: string }>(
  { list, total }: { list: { id: string }[]; total: number },
  load: (ids: string[]) => Promise<Row[]>,
  cellsOf: (row: Row) => string[] | Promise<string[]>,
) {
  if (total > limits.exportRows) {
    const [count, limit] = [total, limits.exportRows].map((number) => number.toLocaleString('en'));
    throw ruleBroken({
      en: `${count} rows match, and an export holds ${limit} at most. Narrow the filters`,
      zh: `共有 ${count} 行符合条件，一次最多导出 ${limit} 行，请缩小筛选范围`,
    });
  }
  const packed: PackedRows = [];
  for (const ids of batches(list.map(({ id }) => id))) {
    const loaded = new Map((await load(ids)).map((row) => [row.id, row]));
    const rows: string[][] = [];
    for (const row of ids.flatMap((id) => loaded.get(id) ?? [])) rows.push(await cellsOf(row));
    packed.push(...pack(rows));
    await setImmediate();
  }
  return packed;
}

/** `2026-01-31 09:30:00`, as the clocks of that zone showed it. */
export function wallTime(instant: number | string, zone = 'UTC') {
  const date = new Date(instant);
  const shifted = new Date(date.getTime() + tzOffset(zone, date) * minute);
  return shifted.toISOString().slice(0, 19).replace('T', ' ');
}
