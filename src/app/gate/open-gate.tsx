import { ChakraProvider } from '@chakra-ui/react';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { credentials } from '@/api/client';
import { own } from '@/api/own-storage';
import { pause } from '@/api/pause';
import { LockButtons } from '@/features/lock/lock-buttons';
import { installation, prepareOfflineStart } from '@/offline/installation';
import { openPerson, type OpenPerson } from '@/offline/shared/open-person';
import { reloadRoster, sharedDevice } from '@/session/shared/browser';
import { onTabs, presentTurn, tellTabs } from '@/session/shared/other-tabs';
import { tabKey } from '@/session/shared/places';
import { takeHandover } from '@/session/shared/switch-mode';
import { memoryStorage } from '@/session/shared/text-storage';
import { enter, expectedKey } from '@/session/shared/unlocked';
import { followBrand } from '@/sync/follow-brand';
import { keepInTouch } from '@/sync/keep-in-touch';
import { lockSlot } from '@/ui/lock-slot';
import { system } from '@/ui/theme';
import { type AppRouter, createAppRouter } from '../router';
import { loadEveryView } from '../signed-in';
import { Gate } from './gate';
import { hideOthersHistory } from './own-history';

/** How long a new tab waits for an unlocked one to let it in, before it shows the lock screen. */
const joinWaitMs = 300;

const linkIn = (hash: string) => (/^#\/(?!login\b)./.test(hash) ? hash : undefined);

/** A link that was opened is for whoever unlocks. The address of a reloaded page was the last person's. */
function takeWantedAddress() {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const { hash } = location;
  history.replaceState(null, '', '#/');
  return visit?.type === 'navigate' ? linkIn(hash) : undefined;
}

/** A link that came while the lock screen stood, as from a notification. An entry that Back leads to has a state. */
const linkOpenedSince = () => (history.state === null ? linkIn(location.hash) : undefined);

/** Until someone has enrolled, the tokens of their sign-in are in this tab's memory and nowhere else. */
function storeNothing() {
  let tokens: unknown;
  own.local = memoryStorage();
  own.tab = memoryStorage();
  own.tokens = { read: async () => tokens, change: async (next) => void (tokens = next(tokens)) };
  dispatchEvent(new Event('storage'));
}

/** Shows a shared device's lock screen, and calls `startConsole` once someone has unlocked it, here or in another tab. */
export async function openGate(container: HTMLElement, startConsole: (router: AppRouter) => () => void) {
  storeNothing();
  lockSlot.Buttons = LockButtons;
  const wanted = takeWantedAddress();
  const followHistory = hideOthersHistory();
  const expected = sessionStorage.getItem(expectedKey) ?? undefined;
  sessionStorage.removeItem(expectedKey);
  const handedOver = takeHandover();
  if (handedOver) credentials.begin(handedOver);

  const root = createRoot(container);
  let state: 'locked' | 'opening' | 'open' = 'locked';

  /** Of two people who unlock two tabs at once, each tab takes the first that is ready, and one is then locked again. */
  async function letIn(open: () => Promise<OpenPerson>, turnId?: string) {
    if (state !== 'locked') return;
    // Enrolling waits for the server, and meanwhile its person may give up and let someone else unlock.
    const person = await open();
    if (state !== 'locked') return person.close();
    state = 'opening';
    try {
      await enter(person, {
        turnId,
        wanted: linkOpenedSince() ?? wanted,
        start() {
          root.unmount();
          const router = createAppRouter();
          followHistory(router);
          return startConsole(router);
        },
      });
      state = 'open';
    } catch (error) {
      person.close();
      state = 'locked';
      throw error;
    }
  }

  let joining: Promise<unknown> | undefined;
  onTabs('turn', ({ turn }) => {
    joining = letIn(() => openPerson(sharedDevice, turn.userId, turn.dataKey), turn.id).catch(console.error);
  });
  const asked = presentTurn() !== null;
  if (asked) tellTabs({ kind: 'who' });
  await Promise.allSettled([tabKey(), reloadRoster(), asked && pause(joinWaitMs)]);
  await joining;

  prepareOfflineStart(loadEveryView);
  keepInTouch();
  followBrand();
  if (state !== 'locked') return;

  installation.subscribe(({ update }) => update === 'active' && state === 'locked' && location.reload());
  root.render(
    <StrictMode>
      <ChakraProvider value={system}>
        <Gate expected={expected} wanted={wanted} letIn={letIn} />
      </ChakraProvider>
    </StrictMode>,
  );
}
