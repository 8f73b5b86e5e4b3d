import { defineMessages } from '@/i18n/messages';
import type { Fields } from '@/offline/outbox/entry';
import type { Collection } from '../collection';

const { t } = defineMessages('left-out', {
  reason: ['{{name}}: {{reason}}', '{{name}}：{{reason}}'],
});

/** The rows that a step can be taken on, and a line on each of the others. */
export function splitProtected<Form extends Fields, Row extends Form>(
  collection: Collection<Form>,
  rows: readonly Row[],
  whyNot: (row: Row) => string | false | undefined,
) {
  const allowed: Row[] = [];
  const leftOut: string[] = [];
  for (const row of rows) {
    const reason = whyNot(row);
    if (reason) leftOut.push(t('reason', { name: collection.nameOf(row), reason }));
    else allowed.push(row);
  }
  return { allowed, leftOut };
}
