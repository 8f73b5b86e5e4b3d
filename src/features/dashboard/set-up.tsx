import { Box, chakra } from '@chakra-ui/react';
import { Circle, CircleCheck } from 'lucide-react';
import type { Trend, VisitStats } from '#contract/logs';
import type { Permission } from '#contract/permissions';
import type { BuiltInComponent } from '#contract/views';
import { useText } from '@/i18n/messages';
import { useDevice } from '@/offline/react';
import { useBrandName } from '@/preferences/brand';
import { useRecordTypes } from '@/records/known-types';
import { useCan } from '@/session/can';
import { addressOfPage, mainPageOf, usePageTree } from '@/session/pages';
import { hrefOf } from '@/ui/address';
import { Muted } from '@/ui/text';
import { daysOf } from './days';
import { messages } from './messages';
import { Entry, Panel } from './panel';
import type { Answer } from './use-answer';

const steps = [
  { id: 'departments', perm: 'sys:dept:add', view: 'system/dept/index' },
  { id: 'types', perm: 'sys:record-type:add', view: 'system/record-type/index' },
  { id: 'users', perm: 'sys:user:add', view: 'system/user/index' },
] as const satisfies { id: string; perm: Permission; view: BuiltInComponent }[];

/** Whether a list has more than the one record that the first run makes. Undefined until the device has the list. */
function useHasGrown(resource: 'departments' | 'users') {
  const total = useDevice(({ heads }) => heads[resource]?.total);
  return total === undefined ? undefined : total > 1;
}

/**
 * The steps that this user can take to set up the installation. None once they are all done, or once a second person
 * has come on one day: the chart then has something to show.
 */
export function useSetUpSteps({ read }: Answer<Trend>, stats: Answer<VisitStats>) {
  const can = useCan();
  const tree = usePageTree();
  const done = {
    departments: useHasGrown('departments'),
    users: useHasGrown('users'),
    types: useRecordTypes().length > 0,
  };
  const theirs = steps.flatMap(({ id, perm, view }) => {
    const page = can(perm) && mainPageOf(tree, [view]);
    return page ? { id, isDone: done[id], address: addressOfPage(page) } : [];
  });
  const isQuiet = read?.data && daysOf(read.data, stats.read).every(({ visitors }) => visitors <= 1);
  return isQuiet && theirs.some(({ isDone }) => isDone === false) ? theirs : [];
}

export function SetUp({ steps }: { steps: ReturnType<typeof useSetUpSteps> }) {
  const t = useText(messages);
  const name = useBrandName();
  return (
    <Panel grows title={t('setUp', { name })}>
      <ol>
        {steps.map(({ id, isDone, address }) => (
          <li key={id}>
            <Entry href={hrefOf(address)}>
              <Box
                color={isDone ? 'success.fg' : 'fg.muted'}
                role="img"
                aria-label={t(isDone ? 'done' : 'toDo')}
              >
                {isDone ? <CircleCheck /> : <Circle />}
              </Box>
              <Box minW="0">
                <chakra.p fontWeight="medium">{t(`${id}Step`)}</chakra.p>
                <Muted>{t(`${id}Hint`)}</Muted>
              </Box>
            </Entry>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
