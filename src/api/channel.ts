/** What tabs and the worker tell each other. A message names what changed; the data is in storage. */
export type Announcement =
  | 'credentials'
  | 'password'
  /** A shared device's people, or the counts of their work. */
  | 'roster'
  /** The outbox or a snapshot. */
  | 'stored'
  /** The same, to or from a tab that still runs release 2.0.0. */
  | 'device';

const channel = new BroadcastChannel('outpost');

/** Reaches every other tab and the worker, but not the sender. */
export const announce = (what: Announcement) => channel.postMessage(what);

export function onAnnouncement(what: Announcement, listener: () => void, signal?: AbortSignal) {
  const hear = ({ data }: MessageEvent) => {
    if (data === what) listener();
  };
  channel.addEventListener('message', hear);
  signal?.addEventListener('abort', () => channel.removeEventListener('message', hear));
}
