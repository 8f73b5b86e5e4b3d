import { limits } from '#contract/limits';
import type { Identity } from './connection';

export type Identify = (authorization: string | undefined) => Promise<Identity | undefined>;

interface Socket {
  terminate: () => void;
}

/** Where sockets wait until they have signed in. */
export function entrance(identify: Identify, room: number = limits.anonymousSockets) {
  /** Oldest first. */
  const anonymous = new Set<Socket>();
  /** For each check that is under way, the sessions that have ended since it began. */
  const checks = new Set<Set<string>>();

  /** When there is no room, the oldest goes: a device sends CONNECT at once, so idle sockets cannot keep it out. */
  function enter(socket: Socket) {
    anonymous.add(socket);
    const [oldest] = anonymous;
    if (!oldest || anonymous.size <= room) return;
    anonymous.delete(oldest);
    oldest.terminate();
  }

  return {
    enter,
    leave: (socket: Socket) => void anonymous.delete(socket),

    /** A session that ends while it is being checked would otherwise leave its socket open. */
    identify: async (authorization: string | undefined) => {
      const ended = new Set<string>();
      checks.add(ended);
      const identity = await identify(authorization).finally(() => checks.delete(ended));
      return identity && !ended.has(identity.sessionId) ? identity : undefined;
    },

    onSessionEnded(sessionId: string) {
      for (const ended of checks) ended.add(sessionId);
    },
  };
}
