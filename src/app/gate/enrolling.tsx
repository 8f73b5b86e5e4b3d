import { Button, Spinner } from '@chakra-ui/react';
import { QueryClientProvider } from '@tanstack/react-query';
import { Suspense, useEffect, useRef, useState } from 'react';
import { accountApi } from '#contract/account';
import { errorText } from '@/actions/error-text';
import { call, client } from '@/api/client';
import type { Client } from '@/api/create-client';
import { setFeatures } from '@/api/features';
import { own } from '@/api/own-storage';
import { ChoosePin } from '@/features/lock/choose-pin';
import { messages } from '@/features/lock/messages';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { plainDatabase } from '@/offline/device';
import { enrol, type Enrolment } from '@/offline/shared/enrol';
import { mustSetUp, signedOut, useMe, useSession } from '@/session/session';
import { contact, identity, rosterChanged, sharedDevice } from '@/session/shared/browser';
import { textsNaming } from '@/session/shared/switch-mode';
import { textsOf, writeTexts } from '@/session/shared/text-storage';
import { signOut } from '@/session/sign-in';
import { queryClient } from '@/sync/queries';
import { Entrance } from '@/ui/entrance';
import { FormError } from '@/ui/field';
import { SetUp } from '../views';
import type { GateProps } from './gate';

async function loadAccount(signal: AbortSignal) {
  const me = await call(accountApi.me, undefined, { signal });
  setFeatures(me.features);
  useSession.setState({ me });
}

async function enrolMe(choice: Pick<Enrolment, 'pin' | 'earlier'>, signal: AbortSignal | undefined) {
  const { userId, username, nickname: name } = useSession.getState().me;
  // A server that has gone back to an older backup learns from this that the device is shared.
  await contact.report({ isSignedIn: true });
  const { secret } = await identity.ensure();
  const callUntilLeft: Client['call'] = (endpoint, input) => call(endpoint, input, { signal });
  const wiring = {
    device: sharedDevice,
    client: { ...client, call: callUntilLeft },
    secret,
    plain: plainDatabase,
  };

  const earlierTexts = textsNaming(userId, localStorage);
  const person = await enrol(wiring, { userId, username, name, ...choice }, ({ database }) => {
    signal?.throwIfAborted();
    return writeTexts(database, new Map([...earlierTexts, ...textsOf(own.local), ['user_id', userId]]));
  });
  for (const key of earlierTexts.keys()) localStorage.removeItem(key);
  rosterChanged();
  return person;
}

/** Takes someone from their sign-in to their console: through whatever they must first set up, and a new PIN. */
export function Enrolling({ letIn }: Pick<GateProps, 'letIn'>) {
  const t = useText(messages);
  const me = useMe();
  const [failure, setFailure] = useState<{ error: unknown }>();

  const [tries, setTries] = useState(0);
  // Once this person has left, the tokens may be the next one's, so an answer that comes late must do nothing.
  const left = useRef<AbortSignal>(undefined);
  useEffect(() => {
    const leaving = new AbortController();
    left.current = leaving.signal;
    loadAccount(leaving.signal).catch((error: unknown) => leaving.signal.aborted || setFailure({ error }));
    // The tokens go with the page, and the server would count their person as being on this device.
    addEventListener('pagehide', () => void signOut(), { signal: leaving.signal });
    return () => leaving.abort();
  }, [tries]);
  function reload() {
    useSession.setState(signedOut);
    setFailure(undefined);
    setTries(tries + 1);
  }

  if (!me.userId)
    return (
      <Entrance title={t('choosePin')} subtitle={t('sharedDevice')}>
        {failure ? <FormError>{errorText(failure.error)}</FormError> : <Spinner />}
        {failure && (
          <Button variant="solid" onClick={reload}>
            {common.t('retry')}
          </Button>
        )}
        <Button variant="ghost" onClick={() => void signOut()}>
          {t('notNow')}
        </Button>
      </Entrance>
    );
  if (mustSetUp(me))
    return (
      <QueryClientProvider client={queryClient}>
        <Suspense>
          <SetUp onDone={reload} />
        </Suspense>
      </QueryClientProvider>
    );
  return <ChoosePin me={me} onChosen={(choice) => letIn(() => enrolMe(choice, left.current))} />;
}
