import { Button } from '@chakra-ui/react';
import { useState } from 'react';
import { useStore } from 'zustand';
import type { Me } from '#contract/account';
import { errorText } from '@/actions/error-text';
import { useText } from '@/i18n/messages';
import { type Enrolment, NeedsEarlierPin } from '@/offline/shared/enrol';
import { amountOf } from '@/offline/shared/people';
import { pinDigits, pinProblem } from '@/offline/shared/pin';
import { reloadRoster, roster } from '@/session/shared/browser';
import { signOut } from '@/session/sign-in';
import { ask } from '@/ui/ask';
import { Entrance } from '@/ui/entrance';
import { useDocumentTitle } from '@/ui/use-document-title';
import { messages } from './messages';
import { besideKeys, PinPad } from './pin-pad';
import { useWait } from './use-wait';

interface Props {
  me: Me;
  onChosen: (choice: Pick<Enrolment, 'pin' | 'earlier'>) => Promise<void>;
}

/** Has someone who has signed in with their password choose a PIN, and type it twice. */
export function ChoosePin({ me, onChosen }: Props) {
  const t = useText(messages);
  const known = useStore(roster, ({ people }) => people?.find(({ userId }) => userId === me.userId));
  const [pin, setPin] = useState('');
  const [needsEarlier, setNeedsEarlier] = useState(false);
  const [error, setError] = useState<string>();
  const wait = useWait(needsEarlier ? known : undefined);
  const least = pinDigits.least;
  useDocumentTitle(t('choosePin'));

  function choose(typed: string) {
    const problem = pinProblem(typed, me.username);
    setError(problem && t(problem, { least }));
    if (!problem) setPin(typed);
  }

  async function enrol(earlier?: Enrolment['earlier']) {
    setError(undefined);
    try {
      await onChosen({ pin, earlier });
    } catch (failure) {
      await reloadRoster().catch(() => undefined);
      if (!(failure instanceof NeedsEarlierPin)) return setError(errorText(failure));
      setNeedsEarlier(true);
      if (earlier) setError(t('wrongPin'));
    }
  }

  async function confirm(typed: string) {
    if (typed === pin) return enrol();
    setPin('');
    setError(t('mismatch'));
  }

  async function startAfresh() {
    const answer = await ask({
      title: t('startAfreshTitle'),
      body: t('startAfreshBody', { count: known ? amountOf(known.work) : 0 }),
      answers: [{ value: 'discard', label: t('startAfresh'), danger: true }],
    });
    if (answer) await enrol(answer);
  }

  const [title, hint] = needsEarlier
    ? (['earlierPin', 'earlierPinHint'] as const)
    : pin
      ? (['repeatPin', 'repeatPinHint'] as const)
      : (['choosePin', 'choosePinHint'] as const);
  return (
    <Entrance css={besideKeys} title={t(title)} subtitle={t(hint, { name: me.nickname, least })}>
      {needsEarlier ? (
        <>
          {known?.pin && (
            <PinPad
              digits={known.pin.digits}
              error={wait > 0 ? t('wait', { count: wait }) : error}
              isWaiting={wait > 0}
              onSubmit={(typed) => enrol({ pin: typed })}
            />
          )}
          <Button onClick={() => void startAfresh()}>{t('startAfresh')}</Button>
        </>
      ) : (
        <PinPad error={error} onSubmit={pin ? confirm : choose} />
      )}
      <Button variant="ghost" mt="-3" onClick={() => void signOut()}>
        {t('notNow')}
      </Button>
    </Entrance>
  );
}
