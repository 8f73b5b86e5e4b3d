import type { WebSocket } from 'ws';
import { type Destination, heartbeatMs } from '#contract/live';
import { frameSocket } from './frame-socket';
import { type Frame, type Headers, isConnect } from './frames';
import { type Publication, publication, type Subscription } from './publication';

const subscriptionsMax = 32;
/** Heartbeats that may pass without a CONNECT, and later without any sign of life. */
const patience = 3;

const destinations: Record<Destination, true> = {
  '/topic/dict': true,
  '/topic/online-count': true,
  '/topic/changes': true,
  '/topic/chat': true,
  '/topic/log': true,
  '/user/queue/message': true,
  '/user/queue/session': true,
};
const isDestination = (name: string): name is Destination => Object.hasOwn(destinations, name);

const ackModes = ['auto', 'client', 'client-individual'];

export interface Identity {
  userId: string;
  sessionId: string;
}

interface Hooks {
  /** Who the Authorization header belongs to, if they may connect. */
  identify: (authorization: string | undefined) => Promise<Identity | undefined>;
  /** Takes the connection in, or returns the reason why not. */
  admit: (identity: Identity) => string | undefined;
  onSubscribed: (destination: Destination) => void;
  onFault: (error: unknown) => void;
}

export interface Connection {
  deliver: (message: Publication) => void;
  /** Tells the client that its session is over, and closes. */
  end: () => void;
  /** To be called every `heartbeatMs`. */
  tick: () => void;
}

/** For a header whose value is one of ours, where a space after the colon cannot be meant as part of it. */
const wordOf = ({ headers }: Frame, name: string) => headers.get(name)?.trim();

function receiptOf({ headers }: Frame) {
  const receipt = headers.get('receipt');
  return receipt === undefined ? undefined : { 'receipt-id': receipt };
}

/** One client's side of the protocol: it may connect, subscribe and listen, and nothing else. */
export function openConnection(socket: WebSocket, hooks: Hooks): Connection {
  const subscriptions = new Map<string, Subscription>();
  let connected = false;
  let wantsHeartbeats = false;
  let silentTicks = 0;

  const frames = frameSocket(socket, (frame) =>
    handle(frame).catch((error: unknown) => {
      hooks.onFault(error);
      refuse(frame, 'The server failed');
    }),
  );

  const refuse = (frame: Frame, message: string, headers?: Headers) =>
    frames.refuse(message, { ...receiptOf(frame), ...headers });

  async function connect(frame: Frame) {
    if (
      !wordOf(frame, 'accept-version')
        ?.split(/\s*,\s*/)
        .includes('1.2')
    )
      return refuse(frame, 'Use STOMP 1.2', { version: '1.2' });
    const [, wantedMs] = /^\d+\s*,\s*(\d+)$/.exec(wordOf(frame, 'heart-beat') ?? '0,0') ?? [];
    if (!wantedMs) return refuse(frame, 'The heart-beat header takes two numbers');

    const identity = await hooks.identify(wordOf(frame, 'Authorization') ?? wordOf(frame, 'authorization'));
    if (!frames.isOpen()) return;
    const objection = identity ? hooks.admit(identity) : 'Unauthorized';
    if (objection) return refuse(frame, objection);

    connected = true;
    wantsHeartbeats = Number(wantedMs) > 0;
    frames.send('CONNECTED', { version: '1.2', 'heart-beat': `${heartbeatMs},${heartbeatMs}` });
  }

  function subscribe(frame: Frame) {
    const id = frame.headers.get('id');
    const [destination = '', ack = 'auto'] = [wordOf(frame, 'destination'), wordOf(frame, 'ack')];
    if (!id || subscriptions.has(id)) return refuse(frame, 'A subscription needs an id of its own');
    if (!isDestination(destination)) return refuse(frame, 'There is no such destination');
    if (!ackModes.includes(ack)) return refuse(frame, `The ack header takes one of ${ackModes.join(', ')}`);
    if (subscriptions.size >= subscriptionsMax)
      return refuse(frame, `Use at most ${subscriptionsMax} subscriptions`);
    subscriptions.set(id, { id, destination, acknowledges: ack !== 'auto' });
    hooks.onSubscribed(destination);
  }

  function act(frame: Frame) {
    const { command, headers } = frame;
    const id = headers.get('id');
    if (command === 'SUBSCRIBE') return subscribe(frame);
    if (command === 'DISCONNECT') return;
    if (!['UNSUBSCRIBE', 'ACK', 'NACK'].includes(command))
      return refuse(frame, 'Clients may only subscribe, acknowledge, unsubscribe and disconnect');
    if (!id) return refuse(frame, `${command} needs an id`);
    if (headers.has('transaction')) return refuse(frame, 'There are no transactions');
    // No message is kept or sent again, so an ACK or a NACK leaves nothing to do.
    if (command === 'UNSUBSCRIBE') subscriptions.delete(id);
  }

  async function handle(frame: Frame) {
    const { command } = frame;
    if (frame.isBroken) return refuse(frame, 'The frame is broken');
    if (frame.hasBody && command !== 'SEND') return refuse(frame, 'This frame may have no body');
    if (!connected) return isConnect(command) ? connect(frame) : refuse(frame, 'Send CONNECT first');

    act(frame);
    const receipt = receiptOf(frame);
    if (receipt) frames.send('RECEIPT', receipt);
    if (command === 'DISCONNECT') socket.close();
  }

  // A browser answers pings even while it holds back a hidden tab's timers, and with them its heartbeats.
  for (const signOfLife of ['message', 'pong']) {
    socket.on(signOfLife, () => {
      if (connected) silentTicks = 0;
    });
  }

  function deliver({ destination, framesFor }: Publication) {
    for (const subscription of subscriptions.values())
      if (subscription.destination === destination) frames.write(framesFor(subscription));
  }

  return {
    deliver,
    end() {
      deliver(publication('/user/queue/session', { type: 'ended' }));
      frames.refuse('Unauthorized');
    },
    tick() {
      if (++silentTicks > patience) return socket.terminate();
      if (wantsHeartbeats) frames.beat();
      socket.ping();
    },
  };
}
