// Who has read and acknowledged a notice: the shapes of `noticeApi.readers` and its export.
import * as z from 'zod/mini';
import { flag, id, instant } from './fields';
import { fileFormat } from './files';
import { keywords, listQuery, pageOf, timeZone } from './lists';

const reader = z.object({
  id: z.string(),
  username: z.string(),
  nickname: z.string(),
  deptId: z.nullable(z.string()),
  deptName: z.nullable(z.string()),
  readTime: z.nullable(instant),
  ackTime: z.nullable(instant),
});
export type Reader = z.output<typeof reader>;

/** A department's own people, without those below it. Whoever has acknowledged a notice has also read it. */
const departmentTotals = z.object({
  /** `0` for those who are in none. */
  deptId: z.string(),
  deptName: z.nullable(z.string()),
  total: z.number(),
  read: z.number(),
  acknowledged: z.number(),
});
export type DepartmentTotals = z.output<typeof departmentTotals>;

const readerFilters = {
  /** In the name, the username and the department. */
  keywords,
  isRead: z.optional(flag),
  isAcknowledged: z.optional(flag),
  /** As in the totals. */
  deptId: z.optional(id),
};
export type ReaderFilters = z.output<z.ZodMiniObject<typeof readerFilters>>;

export const readerQuery = z.object({ ...listQuery(['nickname', 'readTime', 'ackTime']), ...readerFilters });
export type ReaderQuery = z.output<typeof readerQuery>;

export const readerExportQuery = z.extend(z.omit(readerQuery, { pageNum: true, pageSize: true }), {
  format: fileFormat,
  tz: timeZone,
});
export type ReaderExportQuery = z.output<typeof readerExportQuery>;

export const readerPage = z.extend(pageOf(reader), {
  read: z.number(),
  unread: z.number(),
  acknowledged: z.number(),
  unlisted: z.number(),
  departments: z.array(departmentTotals),
  /** The active recipients who have yet to acknowledge it or, if it does not require that, to read it. */
  outstanding: z.number(),
  /** Null if a reminder can be sent now. */
  nextReminderTime: z.nullable(instant),
});
