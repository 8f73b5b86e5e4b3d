import type * as Stomp from '@stomp/stompjs';
import { createStore } from 'zustand/vanilla';
import { type Destination, heartbeatMs, type LiveMessages } from '#contract/live';
import { SessionEnded } from './errors';
import { parseJson } from './json';

export interface LiveTimings {
  reconnectDelayMs: number;
  connectTimeoutMs: number;
}

const defaultTimings: LiveTimings = { reconnectDelayMs: 15_000, connectTimeoutMs: 10_000 };
export const dictionaryTimings: LiveTimings = { reconnectDelayMs: 20_000, connectTimeoutMs: 15_000 };

const startDelayMs = 1000;
const reconnectsInRound = 3;
const subscribeRetryMs = 10_000;

/** `resting`: a round of reconnects has failed. `refused`: the server will not take this sign-in. */
export type LiveState = 'stopped' | 'connecting' | 'waiting' | 'connected' | 'resting' | 'refused';

export type LiveHandlers = { [D in Destination]?: (body: LiveMessages[D]) => void };

interface Wiring {
  url: string;
  token: () => string | undefined;
  /** Replaces the access token that was refused; rejects with `SessionEnded` if the server will not. */
  renew: (refused: string | undefined) => Promise<unknown>;
  handlers: LiveHandlers;
  timings?: LiveTimings;
}

/** The first screen can do without it, so it is fetched for the first connection. */
let library: typeof Stomp | undefined;

/** One STOMP connection, which reconnects in rounds of three attempts. */
export function createLive({ url, token, renew, handlers, timings = defaultTimings }: Wiring) {
  const state = createStore<LiveState>(() => 'stopped');
  let stomp: Stomp.Client | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let reconnects = 0;
  let renewed = false;

  function newRound() {
    reconnects = 0;
    renewed = false;
  }

  function drop(next: LiveState) {
    const old = stomp;
    stomp = undefined;
    clearTimeout(timer);
    void old?.deactivate({ force: true });
    state.setState(next);
  }

  function subscribe(connection: Stomp.Client) {
    if (!connection.connected) {
      timer = setTimeout(() => subscribe(connection), subscribeRetryMs);
      return;
    }
    for (const [destination, handle] of Object.entries(handlers)) {
      connection.subscribe(destination, ({ body }) => handle(parseJson(body) as never));
    }
  }

  function reconnectLater() {
    if (reconnects >= reconnectsInRound) return drop('resting');
    reconnects++;
    drop('waiting');
    // Every device loses a server that restarts at the same moment. They must not all return at the same one.
    timer = setTimeout(connect, timings.reconnectDelayMs * (1 - Math.random() / 4));
  }

  async function tryFreshToken(refused: string | undefined) {
    if (renewed) return drop('refused');
    drop('connecting');
    const next = await renew(refused).then(
      () => () => {
        renewed = true;
        connect();
      },
      (error: unknown) => (error instanceof SessionEnded ? () => drop('refused') : reconnectLater),
    );
    if (state.getState() === 'connecting' && !stomp) next();
  }

  async function fetchLibrary() {
    library = await import('@stomp/stompjs').catch(() => undefined);
    if (state.getState() === 'connecting' && !stomp) (library ? connect : reconnectLater)();
  }

  function connect() {
    drop('connecting');
    if (!library) return void fetchLibrary();
    const offered = token();
    // A client per attempt: stompjs would retry for ever, with the token it was first given.
    /* oxlint-disable typescript/no-unsafe-class-instance-assignment -- stompjs declares its options as classes */
    const connection: Stomp.Client = new library.Client({
      brokerURL: url,
      connectHeaders: { Authorization: `Bearer ${offered}` },
      reconnectDelay: 0,
      connectionTimeout: timings.connectTimeoutMs,
      heartbeatIncoming: heartbeatMs,
      heartbeatOutgoing: heartbeatMs,
      // A hidden tab's timers run once a minute; a worker's do not slow down.
      heartbeatStrategy: library.TickerStrategy.Worker,
      discardWebsocketOnCommFailure: true,
      onConnect() {
        newRound();
        subscribe(connection);
        state.setState('connected');
      },
      onStompError({ headers, body }) {
        if (stomp === connection && /Unauthorized|Token/.test(`${headers.message} ${body}`))
          void tryFreshToken(offered);
      },
      onWebSocketClose() {
        if (stomp === connection) reconnectLater();
      },
    });
    /* oxlint-enable typescript/no-unsafe-class-instance-assignment */
    stomp = connection;
    connection.activate();
  }

  return {
    state,
    start() {
      newRound();
      drop('connecting');
      timer = setTimeout(connect, startDelayMs);
    },
    /** Starts a new round at once, if the connection is down and worth another try. */
    wake() {
      if (state.getState() !== 'waiting' && state.getState() !== 'resting') return;
      newRound();
      connect();
    },
    stop: () => drop('stopped'),
  };
}
