import { limits } from '#contract/limits';
import { type MyNotice, myNoticeApi, publishStates } from '#contract/notices';
import type { ActionOptions } from '@/actions/action';
import { call } from '@/api/client';
import { serverHas } from '@/api/features';

/** The calls for a user's own notices, which differ between servers. */
interface Inbox {
  /** Whether the server marks a notice read when it is fetched. If not, the console queues the mark. */
  marksOnFetch: boolean;
  /** Whether a failure to list them may only mean that the server has no notices. */
  mayBeMissing: boolean;
  /** Null unless the user has this notice now. */
  fetchOne: (id: string, signal: AbortSignal) => Promise<MyNotice | null>;
  /** Starts marking all of them read, and returns those that are left for the console to mark. */
  beginMarkingAll: (options: ActionOptions) => Promise<MyNotice[]>;
}

const detailed: Inbox = {
  marksOnFetch: false,
  mayBeMissing: false,
  fetchOne: async (id, signal) =>
    (await call(myNoticeApi.page, { query: { id, withContent: 1 } }, { signal })).list[0] ?? null,
  beginMarkingAll: async (options) =>
    (await call(myNoticeApi.page, { query: { isRead: 0, pageSize: limits.pageSize } }, options)).list,
};

const plain: Inbox = {
  marksOnFetch: true,
  mayBeMissing: true,
  async fetchOne(id, signal) {
    const { content: _, ...notice } = await call(myNoticeApi.detail, { params: { id } }, { signal });
    return notice.publishStatus === publishStates.published ? { ...notice, isRead: 1 } : null;
  },
  async beginMarkingAll(options) {
    await call(myNoticeApi.markAllRead, {}, options);
    return [];
  },
};

export const inbox = () => (serverHas('notice-details') ? detailed : plain);
