import { writeHeaders } from '#contract/writes';
import type { Fields } from '@/offline/outbox/entry';
import { isBatch, type Link, linkTo, stoppingEarly } from '../../support/device/link';
import type { TestServer } from '../../support/server';
import type { createNetwork } from './network';

/** A queued request, as the network saw it. */
export interface Sending {
  key: string;
  device: number;
  /** The request's body. */
  body: Fields;
  /** The number of the step in which it was first sent. */
  step: number;
  /** The server has said that it did not apply it, or did not try. */
  wasRefused?: boolean;
  wasApplied?: boolean;
}

interface Watcher {
  stepNow: () => number;
  /** Called after each change that the server accepts, before it begins the next. */
  onApplied: (sending: Sending) => Promise<void>;
}

/** Returns the function that gives a device's link, on which each queued change is watched, alone or in a batch. */
export function watchedLinks(
  server: TestServer,
  network: ReturnType<typeof createNetwork>,
  watcher: Watcher,
) {
  const wire = linkTo(server);
  const sendings = new Map<string, Sending>();
  let lastBatch: Promise<unknown> = Promise.resolve();

  /** One batch at a time, or nobody could tell which change did what. */
  const watchedBatch: Link = (url, init) =>
    (lastBatch = lastBatch.then(async () => {
      const { app } = server;
      const inject = app.inject.bind(app);
      app.inject = async (options) => {
        const reply = await inject(options);
        const sending = sendings.get(options.headers?.[writeHeaders.key]);
        if (sending && reply.statusCode === 200) await watcher.onApplied(sending);
        return reply;
      };
      return wire(url, init).finally(() => (app.inject = inject));
    }));

  const watchedChange: Link = async (url, init) => {
    const reply = await wire(url, init);
    if (reply.ok) await watcher.onApplied(sendings.get(new Headers(init.headers).get(writeHeaders.key)));
    return reply;
  };

  return (device: number): Link =>
    (url, init) => {
      const ownKey = new Headers(init.headers).get(writeHeaders.key);
      if (!ownKey) return network.hold(init, () => wire(url, init));
      const inBatch = isBatch(url, init);
      const changes = inBatch ? JSON.parse(init.body).changes : [{ key: ownKey, body: init.body }];
      const keys = changes.map(({ key }) => key);
      for (const { key, body } of changes)
        if (!sendings.has(key))
          sendings.set(key, { key, device, body: JSON.parse(body), step: watcher.stepNow() });

      return network.hold(init, async (stop) => {
        const link = inBatch ? watchedBatch : watchedChange;
        const reply = await (stop ? stoppingEarly(link, stop) : link)(url, init);
        const verdicts = inBatch && reply.ok ? (await reply.clone().json()).data : [reply];
        for (const [at, key] of keys.entries()) sendings.get(key).wasRefused ||= verdicts[at]?.status !== 200;
        return reply;
      });
    };
}
