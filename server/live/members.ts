import type { Connection, Identity } from './connection';
import type { Publication } from './publication';

function groups() {
  const byKey = new Map<string, Set<Connection>>();
  return {
    keys: () => [...byKey.keys()],
    get: (key: string): ReadonlySet<Connection> => byKey.get(key) ?? new Set(),
    add: (key: string, connection: Connection) =>
      void byKey.set(key, (byKey.get(key) ?? new Set<Connection>()).add(connection)),
    remove(key: string, connection: Connection) {
      byKey.get(key)?.delete(connection);
      if (byKey.get(key)?.size === 0) byKey.delete(key);
    },
  };
}

/** This node's signed-in connections. Reaching those of one user or session takes no look at the others. */
export function memberList() {
  const identities = new Map<Connection, Identity>();
  const [byUser, bySession] = [groups(), groups()];

  return {
    userIds: byUser.keys,
    sessionIds: bySession.keys,
    countOf: (userId: string) => byUser.get(userId).size,

    add(connection: Connection, identity: Identity) {
      identities.set(connection, identity);
      byUser.add(identity.userId, connection);
      bySession.add(identity.sessionId, connection);
    },

    /** Returns whose it was, if it was a member. */
    remove(connection: Connection) {
      const identity = identities.get(connection);
      if (!identity) return undefined;
      identities.delete(connection);
      byUser.remove(identity.userId, connection);
      bySession.remove(identity.sessionId, connection);
      return identity;
    },

    broadcast: (published: Publication) => {
      for (const connection of identities.keys()) connection.deliver(published);
    },

    sendTo: (userIds: readonly string[], published: Publication) => {
      for (const userId of userIds)
        for (const connection of byUser.get(userId)) connection.deliver(published);
    },

    endSessions(sessionIds: readonly string[]) {
      for (const sessionId of sessionIds) for (const connection of bySession.get(sessionId)) connection.end();
    },
  };
}
