import type { Key } from '#contract/cipher';

// The tabs of a shared device lock and unlock together. A turn is one person's time between an unlock and a lock.

export interface Turn {
  id: string;
  userId: string;
  /** It can be used, but not read or stored as it is. It passes only between this origin's open pages. */
  dataKey: Key;
}

type Message =
  /** Someone has unlocked, or this answers a `who`. */
  | { kind: 'turn'; turn: Turn }
  | { kind: 'who' }
  /** The person has touched another tab. */
  | { kind: 'active' }
  | { kind: 'texts' };

const channel = new BroadcastChannel('outpost-shared');

export const tellTabs = (message: Message) => channel.postMessage(message);

export function onTabs<Kind extends Message['kind']>(
  kind: Kind,
  listener: (message: Extract<Message, { kind: Kind }>) => void,
) {
  channel.addEventListener('message', ({ data }: MessageEvent<Message>) => {
    if (data.kind === kind) listener(data as Extract<Message, { kind: Kind }>);
  });
}

/** A message can miss a tab that is asleep, so the present turn's id is also in local storage. */
const turnKey = 'shared_turn';

export const presentTurn = () => localStorage.getItem(turnKey);

export function beginTurn(turn: Turn) {
  localStorage.setItem(turnKey, turn.id);
  tellTabs({ kind: 'turn', turn });
}

export const endTurn = () => localStorage.removeItem(turnKey);
