import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { RecordRow, TimelineEntry } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { isUnsent } from '@/manage/table/row-controls';
import { changedFields, type Entry } from '@/offline/outbox/entry';
import { timeOf } from '@/offline/outbox/made-at';
import type { Marked } from '@/offline/overlay';
import { useChangesAfter } from '@/offline/react';
import { isAssignment, stepIdOf } from '@/records/record-calls';
import { timelineQuery } from '@/records/timeline-reads';
import { messages } from './messages';

/** `pending` is there while the server does not have it. */
export type Happening = TimelineEntry & { pending?: Entry | undefined };

interface Part {
  entries: readonly TimelineEntry[];
  more: boolean;
  names?: Record<string, string> | undefined;
}

function kindOf(change: Entry): TimelineEntry['kind'] {
  if (!change.sets)
    return ({ create: 'created', update: 'changed', delete: 'deleted' } as const)[change.action];
  if (stepIdOf(change)) return 'step';
  return isAssignment(change) ? 'assigned' : 'comment';
}

/** One of this device's changes, as the server will tell of it. */
function happeningOf(change: Entry): Happening {
  const { base = {}, id } = change.body;
  const changed = Object.entries(changedFields(change)).filter(([field]) => field in base);
  return {
    id: change.sets && typeof id === 'string' ? id : change.key,
    kind: kindOf(change),
    userId: change.owner,
    time: new Date(timeOf(change)).toISOString(),
    madeAt: null,
    text: change.text ?? '',
    step: stepIdOf(change) ?? null,
    changes: Object.fromEntries(changed.map(([field, after]) => [field, { before: base[field], after }])),
    pending: 'confirmation' in change ? undefined : change,
  };
}

/** What has happened to a record, oldest first, ending with this device's changes that the server has not told of. */
export function useTimeline(type: RecordType, row: Marked<RecordRow>) {
  const enabled = !isUnsent(row);
  const { data: read, isError } = useQuery({ ...timelineQuery(type, row), enabled });
  const latest = read?.data.timeline;
  // With the latest part as it was then, since that moves on and would leave a gap.
  const [earlier, setEarlier] = useState<Part>();
  const told = [
    ...new Map(
      [...(earlier?.entries ?? []), ...(latest?.entries ?? [])].map((one) => [one.id, one]),
    ).values(),
  ];

  const isTold = ({ id, kind }: Happening) =>
    told.some((one) => one.id === id || (kind === 'created' && one.kind === kind));
  const own = useChangesAfter(read?.seen ?? 0, type.resource)
    .filter(({ recordId }) => recordId === row.id)
    .map(happeningOf)
    .filter((one) => !isTold(one));
  const names = { ...earlier?.names, ...latest?.names };

  async function showEarlier() {
    const input = { params: { id: row.id }, query: { before: told[0]?.id } };
    const part = await runAction(messages.t('timeline'), (options) =>
      call(type.api.timeline, input, options),
    );
    if (part)
      setEarlier({
        entries: [...part.entries, ...told],
        more: part.more,
        names: { ...names, ...part.names },
      });
  }

  return {
    happenings: [...told, ...own] as Happening[],
    names,
    /** The server has a timeline, of which the device has nothing. */
    isAbsent: enabled && !read && isError,
    showEarlier: (earlier ?? latest)?.more ? () => void showEarlier() : undefined,
  };
}
