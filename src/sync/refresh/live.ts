import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { basePath } from '#contract/endpoint';
import { livePath } from '#contract/live';
import { client, credentials, reachability } from '@/api/client';
import { SessionEnded } from '@/api/errors';
import { isOffered, serverHas } from '@/api/features';
import { createLive, dictionaryTimings, type LiveHandlers, type LiveState } from '@/api/live';
import { sessionMessages } from '@/session/messages';
import { notify } from '@/ui/toast';
import type { Sources } from '../source';

interface Presence {
  state: LiveState;
  /** Known only while connected. */
  onlineCount: number | null;
  /** When the count last came, by `performance.now()`. It comes whenever the people change, even if it stays the same. */
  heardAt: number | null;
}

export const usePresence = create<Presence>(() => ({ state: 'stopped', onlineCount: null, heardAt: null }));

interface Listeners {
  /** Each may listen to topics of its own. */
  sources: Sources;
  onChange: (resource: string) => void;
  onDictionaryChange: (code: string) => void;
  onLogEntry: () => void;
  /** The user's rights may have changed, or their session may have ended. */
  recheckAccount: () => void;
  /** The connection has dropped, so the server may be gone. */
  onLost: () => void;
  /** Whatever was pushed before now was missed. */
  onConnect: () => void;
}

async function renew(refused: string | undefined) {
  const held = credentials.current();
  if (!held) throw new SessionEnded('signed out');
  // A request may have refreshed it while the socket waited for its answer.
  if (held.accessToken === refused) await client.renew(held);
}

function openLive(listeners: Listeners, handlers: LiveHandlers, signal: AbortSignal) {
  const { onLogEntry, onChange, onDictionaryChange, recheckAccount, onLost, onConnect } = listeners;
  const live = createLive({
    url: location.origin.replace('http', 'ws') + basePath + livePath,
    token: () => credentials.current()?.accessToken,
    renew,
    timings: dictionaryTimings,
    handlers: {
      ...handlers,
      '/topic/dict': ({ dictCode }) => onDictionaryChange(dictCode),
      '/topic/online-count': (body) =>
        usePresence.setState({
          onlineCount: typeof body === 'number' ? body : body.count,
          heardAt: performance.now(),
        }),
      ...(serverHas('live-log') && { '/topic/log': onLogEntry }),
      ...(serverHas('sync') && {
        '/topic/changes': ({ resource }) => onChange(resource),
        '/user/queue/session': recheckAccount,
      }),
    },
  });

  live.state.subscribe((state, before) => {
    usePresence.setState(state === 'connected' ? { state } : { state, onlineCount: null, heardAt: null });
    if (state === 'connected') onConnect();
    else if (state === 'refused') notify('warning', sessionMessages.t('liveRefused'));
    else if (before === 'connected' && state !== 'stopped') onLost();
  });

  const unsubscribe = reachability.store.subscribe((now, before) => {
    const isBack = before.offlineSince !== null && now.offlineSince === null;
    if (isBack || (now.successes > before.successes && live.state.getState() === 'resting')) live.wake();
  });

  addEventListener('pagehide', () => live.stop(), { signal });
  addEventListener('pageshow', ({ persisted }) => persisted && live.start(), { signal });
  signal.addEventListener('abort', () => {
    unsubscribe();
    live.stop();
  });

  live.start();
  return () => live.wake();
}

/** The tab's one live connection, until `signal` ends it. Returns the function that starts a new round. */
export function startLive(listeners: Listeners, signal: AbortSignal) {
  const { sources } = listeners;
  const handlersNow = (): LiveHandlers =>
    Object.fromEntries(
      sources
        .getState()
        .filter(isOffered)
        .flatMap(({ live = {} }) => Object.entries(live)),
    );
  let handlers = handlersNow();
  let closing = new AbortController();
  let wake = openLive(listeners, handlers, closing.signal);

  // A connection subscribes to its topics as it opens.
  const unsubscribe = sources.subscribe(() => {
    if (shallow(handlersNow(), handlers)) return;
    closing.abort();
    [handlers, closing] = [handlersNow(), new AbortController()];
    wake = openLive(listeners, handlers, closing.signal);
  });
  signal.addEventListener('abort', () => {
    unsubscribe();
    closing.abort();
  });
  return () => wake();
}
