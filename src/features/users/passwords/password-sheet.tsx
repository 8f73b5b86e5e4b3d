import { Button, chakra, Drawer as ChakraDrawer } from '@chakra-ui/react';
import { Printer } from 'lucide-react';
import type { MouseEvent } from 'react';
import { passwordStateField } from '#contract/users';
import { isOffered } from '@/api/features';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { useIsOffline } from '@/offline/react';
import { ask } from '@/ui/ask';
import { Drawer } from '@/ui/drawer';
import { FormError } from '@/ui/field';
import { Progress } from '@/ui/progress';
import { Muted } from '@/ui/text';
import { useUnsaved } from '@/ui/unsaved';
import { sheetMessages } from './messages';
import { Slips } from './slips';
import { useByDepartment } from './use-by-department';
import { type Person, slipsOnSheet, useIssuing } from './use-issuing';

function WhatWillHappen({ people }: { people: readonly Person[] }) {
  const t = useText(sheetMessages);
  const areFirst = people.every(({ passwordState }) => passwordState === 'none');
  const withSlips = people.filter(({ passwordState }) => passwordState === 'temporary').length;
  const disabled = people.filter(({ status }) => status === 0).length;
  return (
    <>
      <p>{t(areFirst ? 'aboutFirst' : 'about', { count: people.length })}</p>
      {withSlips > 0 && <p>{t('earlierSlips', { count: withSlips })}</p>}
      {disabled > 0 && <Muted>{t('disabled', { count: disabled })}</Muted>}
      {people.length > slipsOnSheet && <Muted>{t('inParts', { count: slipsOnSheet })}</Muted>}
    </>
  );
}

export function PasswordSheet({ people, onClose }: { people: readonly Person[]; onClose: () => void }) {
  const t = useText(sheetMessages);
  const online = disabledBy(useIsOffline() && common.t('needsConnection'));
  const { waiting, sheet, progress, issue, stop } = useIssuing(useByDepartment(people));
  const hasSlips = Boolean(sheet?.slips.length);
  useUnsaved(hasSlips || Boolean(progress));

  async function leaveSheet(next: () => void) {
    const answers = [{ value: 'leave', label: t('leave'), danger: true }];
    const body = `${t('leaveBody')} ${isOffered(passwordStateField) ? t('findAgain') : ''}`;
    if (!hasSlips || (await ask({ title: t('leaveTitle'), body, answers }))) next();
  }
  // Passwords that are already set must still be seen.
  const close = () => (progress ? stop() : void leaveSheet(onClose));

  /** One button throughout, so that it keeps the focus. */
  const main = progress
    ? // The second half of a double click on Issue must not stop it.
      { children: t('stop'), onClick: ({ detail }: MouseEvent) => detail < 2 && stop() }
    : !sheet
      ? { children: t('issue', { count: Math.min(waiting.length, slipsOnSheet) }), onClick: issue, ...online }
      : hasSlips && {
          children: (
            <>
              <Printer />
              {t('print')}
            </>
          ),
          onClick: () => print(),
        };

  return (
    <Drawer title={t('title')} width="42rem" onClose={close}>
      <ChakraDrawer.Body tabIndex={0}>
        {!sheet && <WhatWillHappen people={waiting} />}
        {(!sheet || hasSlips) && (
          <chakra.p px="3" py="2" borderRadius="md" bg="warning.subtle" color="warning.fg">
            {t('shownOnce')}
          </chakra.p>
        )}
        {progress && <Progress label={t('issuing', progress)} share={progress.done / progress.total} />}
        <FormError>{sheet?.interruption}</FormError>
        {sheet && sheet.failures.length > 0 && (
          <div role="alert">
            <chakra.p color="danger.fg" fontWeight="medium">
              {t('notIssued', { count: sheet.failures.length })}
            </chakra.p>
            <chakra.ul listStyleType="disc" ps="5" overflowWrap="anywhere">
              {sheet.failures.map((failure, at) => (
                <li key={at}>{failure}</li>
              ))}
            </chakra.ul>
          </div>
        )}
        {sheet && hasSlips && <Slips slips={sheet.slips} />}
      </ChakraDrawer.Body>
      <ChakraDrawer.Footer flexWrap="wrap">
        {!progress && <Button onClick={close}>{common.t(sheet ? 'close' : 'cancel')}</Button>}
        {sheet && waiting.length > 0 && (
          <Button onClick={() => void leaveSheet(issue)} {...online}>
            {t('next', { count: waiting.length })}
          </Button>
        )}
        {main && <Button variant="solid" {...main} />}
      </ChakraDrawer.Footer>
    </Drawer>
  );
}
