import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { SessionEnded, Unreachable } from './errors';
import { createLive, dictionaryTimings } from './live';

let sockets;

/** The server's end is the test. It stands below the real STOMP client. */
class Socket {
  readyState = 0;
  sent = [];

  constructor() {
    sockets.push(this);
  }
  send(data) {
    this.sent.push(data);
  }
  close() {
    this.readyState = 3;
    this.onclose?.({});
  }
  say(frame) {
    this.onmessage({ data: frame });
  }
  open() {
    this.readyState = 1;
    this.onopen();
  }
  accept() {
    this.open();
    this.say('CONNECTED\nversion:1.2\nheart-beat:4000,4000\n\n\0');
  }
  refuseToken() {
    this.open();
    this.say('ERROR\nmessage:Unauthorized\n\n\0');
    this.close();
  }
}

beforeEach(() => {
  sockets = [];
  vi.useFakeTimers();
  vi.spyOn(Math, 'random').mockReturnValue(0);
  vi.stubGlobal('WebSocket', Socket);
});
afterEach(() => void vi.useRealTimers().restoreAllMocks());

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
const socket = () => sockets.at(-1);

async function expectAttemptAfter(ms) {
  const before = sockets.length;
  await pass(ms - 1);
  expect(sockets).toHaveLength(before);
  await pass(1);
  await vi.dynamicImportSettled();
  expect(sockets).toHaveLength(before + 1);
}

async function expectNoAttempt() {
  const before = sockets.length;
  await pass(3_600_000);
  expect(sockets).toHaveLength(before);
}

/** A connection that has just made its first attempt, 1 s after it was started. */
async function started(wiring = {}) {
  let token = 'first';
  const renew = vi.fn(async () => void (token = 'second'));
  const live = createLive({ url: 'ws://localhost/ws', token: () => token, renew, handlers: {}, ...wiring });
  onTestFinished(() => live.stop());
  live.start();
  await expectAttemptAfter(1000);
  return { ...live, renew, is: live.state.getState };
}

async function failRound(delayMs = 15_000) {
  for (let reconnect = 0; reconnect < 3; reconnect++) {
    socket().close();
    await expectAttemptAfter(delayMs);
  }
  socket().close();
}

describe.for([
  ['default', undefined, 15_000, 10_000],
  ['dictionary', dictionaryTimings, 20_000, 15_000],
])('on the %s timings', ([, timings, delayMs, timeoutMs]) => {
  test('three reconnects make a round, and then it rests', async () => {
    const { is } = await started({ timings });
    await failRound(delayMs);
    await expectNoAttempt();
    expect(is()).toBe('resting');
  });

  test('an attempt that gets no answer times out', async () => {
    const { is } = await started({ timings });
    socket().open();
    await pass(timeoutMs - 1);
    expect(is()).toBe('connecting');
    await pass(1);
    expect(is()).toBe('waiting');
    await expectAttemptAfter(delayMs);
  });
});

test('a reconnect comes up to a quarter sooner, by chance, so that devices do not return in step', async () => {
  await started();
  Math.random.mockReturnValue(0.8);
  socket().close();
  await expectAttemptAfter(12_000);
});

test('a whole new round follows a wake, a connection, or a stop and a start', async () => {
  const live = await started();
  await failRound();
  live.wake();
  await pass(0);
  await failRound();

  live.stop();
  live.start();
  await expectAttemptAfter(1000);
  socket().close();
  await expectAttemptAfter(15_000);

  socket().accept();
  await failRound();
  expect(live.is()).toBe('resting');
});

test('each connection subscribes, and hands on what it hears', async () => {
  const heard = vi.fn();
  const live = await started({ handlers: { '/topic/changes': heard } });
  socket().accept();
  socket().close();
  await expectAttemptAfter(15_000);
  socket().accept();
  live.wake();

  const [, id] = /^SUBSCRIBE\nid:(.+)\ndestination:\/topic\/changes/.exec(socket().sent.at(-1));
  socket().say(`MESSAGE\nsubscription:${id}\n\n{"resource":"users"}\0`);
  expect(heard.mock.calls).toEqual([[{ resource: 'users' }]]);
  expect(live.is()).toBe('connected');
});

test('it beats every 4 s, and drops a server that has stopped beating', async () => {
  const { is } = await started();
  socket().accept();
  for (let beat = 1; beat <= 5; beat++) {
    await pass(4000);
    socket().say('\n');
    expect(socket().sent.filter((data) => data === '\n')).toHaveLength(beat);
  }
  await pass(8000);
  expect(is()).toBe('connected');
  await pass(4000);
  expect(is()).toBe('waiting');
});

describe('when its token is refused', () => {
  test('it refreshes once and connects at once, but stops if the new token is refused too', async () => {
    const live = await started();
    socket().refuseToken();
    await pass(0);
    socket().refuseToken();
    expect(sockets.map(({ sent }) => /Bearer (\w+)/.exec(sent[0])[1])).toEqual(['first', 'second']);

    live.wake();
    await expectNoAttempt();
    expect(live.is()).toBe('refused');
    expect(live.renew).toHaveBeenCalledExactlyOnceWith('first');
  });

  test('it stops if the session has ended', async () => {
    const { is } = await started({ renew: () => Promise.reject(new SessionEnded()) });
    socket().refuseToken();
    await expectNoAttempt();
    expect(is()).toBe('refused');
  });

  test('it tries again later if the refresh got no answer', async () => {
    const { is } = await started({ renew: () => Promise.reject(new Unreachable()) });
    socket().refuseToken();
    await expectAttemptAfter(15_000);
    expect(is()).toBe('connecting');
  });

  test('a stop during the refresh stands', async () => {
    const { is, stop } = await started();
    socket().refuseToken();
    stop();
    await expectNoAttempt();
    expect(is()).toBe('stopped');
  });
});
