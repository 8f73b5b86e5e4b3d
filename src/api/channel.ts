/** What tabs and the worker tell each other. A message names what changed; the data is in storage. */
export type Announcement = 'credentials' | 'device' | 'password';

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
