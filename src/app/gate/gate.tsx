import { Button } from '@chakra-ui/react';
import { useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { DeliverFileButton } from '@/actions/deliver-file';
import { credentials } from '@/api/client';
import { messages } from '@/features/lock/messages';
import { PeopleList } from '@/features/lock/people-list';
import { Unlock } from '@/features/lock/unlock';
import { LoginPage } from '@/features/login/login-page';
import { useText } from '@/i18n/messages';
import { sharedMode } from '@/offline/device';
import { importDataKey } from '@/offline/shared/data-key';
import { openPerson, type OpenPerson } from '@/offline/shared/open-person';
import { needsPassword } from '@/offline/shared/people';
import { mostFailures } from '@/offline/shared/pin';
import type { Person } from '@/offline/shared/shared-database';
import { comingBack } from '@/session/provider-visit';
import { roster, sharedDevice } from '@/session/shared/browser';
import { watchIdle } from '@/session/shared/idle';
import { idleLimitMs } from '@/session/shared/unlocked';
import { signOut } from '@/session/sign-in';
import { dismissQuestion, useQuestion } from '@/ui/ask';
import { QuestionDialog } from '@/ui/question-dialog';
import { Toasts } from '@/ui/toasts';
import { UpdatePrompt } from '../update-prompt';
import { Enrolling } from './enrolling';

export interface GateProps {
  /** Who has just locked this tab. */
  expected: string | undefined;
  /** An address that was opened on the lock screen. */
  wanted: string | undefined;
  letIn: (open: () => Promise<OpenPerson>) => Promise<void>;
}

/** Whom the screen asks, and for what. With no choice, it lists the people. */
interface Choice {
  userId?: string | undefined;
  byPassword?: boolean;
}

function whyPassword(person: Person | undefined) {
  if (!person) return 'password first';
  if (person.failures >= mostFailures) return 'password after wrong PINs';
  return needsPassword(person) ? 'password after a session' : 'password for a new PIN';
}

function Screen({ expected, wanted, letIn }: GateProps) {
  const t = useText(messages);
  const [choice, setChoice] = useState<Choice | undefined>(() => {
    if (comingBack.visit) return {};
    return expected ? { userId: expected } : undefined;
  });
  const { signInId } = useStore(credentials.signIn);
  const person = useStore(roster, ({ people }) => people?.find(({ userId }) => userId === choice?.userId));
  const back = () => setChoice(undefined);

  // Someone who walks away halfway must not leave their password, or their session, to the next.
  const isBegun = Boolean(choice ?? signInId);
  useEffect(() => {
    if (!isBegun) return undefined;
    const watching = new AbortController();
    function onIdle() {
      setChoice(undefined);
      dismissQuestion();
      void signOut();
    }
    watchIdle({ limitMs: idleLimitMs, onIdle, signal: watching.signal });
    return () => watching.abort();
  }, [isBegun]);

  // A right PIN brings a person's tokens too, a moment before the console takes over.
  if (signInId && !sharedMode.database) {
    // Giving up from here leads to the list, where the next person starts.
    if (choice) back();
    return <Enrolling key={signInId} letIn={letIn} />;
  }
  if (!choice)
    return (
      <PeopleList onPick={(userId) => setChoice({ userId })}>
        <DeliverFileButton variant="ghost" />
      </PeopleList>
    );
  if (!person || choice.byPassword || needsPassword(person))
    return (
      <LoginPage username={person?.username} subtitle={t(whyPassword(person))} returnTo={wanted}>
        <Button onClick={back}>{t('back')}</Button>
      </LoginPage>
    );
  return (
    <Unlock
      key={person.userId}
      person={person}
      onUnlocked={(raw) =>
        letIn(async () => openPerson(sharedDevice, person.userId, await importDataKey(raw)))
      }
      onPassword={() => setChoice({ ...choice, byPassword: true })}
      onSwitch={back}
    />
  );
}

/** All that a shared device shows while nobody has unlocked it. */
export function Gate(props: GateProps) {
  const question = useQuestion();
  return (
    <>
      <Screen {...props} />
      {question && <QuestionDialog {...question} />}
      <UpdatePrompt />
      <Toasts />
    </>
  );
}
