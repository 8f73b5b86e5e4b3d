import websocket from '@fastify/websocket';
import type { FastifyInstance } from 'fastify';
import type { WebSocket } from 'ws';
import { basePath } from '#contract/endpoint';
import { limits } from '#contract/limits';
import { heartbeatMs, livePath } from '#contract/live';
import { backgroundOf } from '../background';
import type { Bus, LiveEvent } from '../db/bus';
import { pacing } from '../http/overload/pacing';
import { chatRelay, type ChatSource } from './chat-relay';
import { coalescer } from './coalescer';
import { type Connection, type Identity, openConnection } from './connection';
import { entrance, type Identify } from './entrance';
import { memberList } from './members';
import { sharedPresence } from './presence';
import { publication } from './publication';

/** Every write is logged, and an open log reads a page for each announcement. */
const logCoalesceMs = 1000;
/** Each console that hears of a change may ask for it, so the more there are, the longer until they hear the next. */
const restMsPerConnection = 2;
const upgradeWaitMs = 30_000;
const sessionCheckMs = 15_000;

interface BrokerOptions {
  bus: Bus;
  identify: Identify;
  /** Which of these users a notice still waits for. An event is too small to name them all. */
  outstandingAmong: (noticeId: string, userIds: string[]) => Promise<string[]>;
  /** Which of these sessions are over. One that idles out, or that another process ends on SQLite, sends no event. */
  endedAmong: (sessionIds: string[]) => Promise<string[]>;
  logReadersAmong: (userIds: string[]) => Promise<string[]>;
  chat: ChatSource;
}

export async function serveBroker(
  app: FastifyInstance,
  { bus, identify, outstandingAmong, endedAmong, logReadersAmong, chat }: BrokerOptions,
) {
  const connections = new Set<Connection>();
  const members = memberList();
  const { broadcast, sendTo } = members;
  const door = entrance(identify);
  const bursts = coalescer();
  const toAll = (key: string, announce: () => void) =>
    bursts.soon(key, announce, { restMs: connections.size * restMsPerConnection });
  const background = backgroundOf(app);
  const onFault = (error: unknown) => app.log.error(error);
  const presence = sharedPresence(bus, members.userIds, () => toAll('presence', announcePresence));
  const relay = chatRelay({
    ...chat,
    onlineUsers: members.userIds,
    sendTo,
    onOverflow: hangUp,
    onFault,
    background,
  });

  function announcePresence() {
    const count = presence.takeAnnouncement();
    if (count !== undefined) broadcast(publication('/topic/online-count', count));
  }

  async function announceLog() {
    sendTo(await logReadersAmong(members.userIds()), publication('/topic/log', {}));
  }

  /** A client that connects again is checked again, and reads what it may have missed. */
  function hangUp() {
    for (const socket of app.websocketServer.clients) socket.terminate();
  }

  function onEvent(event: LiveEvent) {
    switch (event.type) {
      case 'changed': {
        const { resource, userId } = event;
        const change = () => publication('/topic/changes', { resource });
        return userId
          ? bursts.soon(`${resource} ${userId}`, () => sendTo([userId], change()))
          : toAll(resource, () => broadcast(change()));
      }
      case 'notice':
        return background(async () => {
          const userIds = await outstandingAmong(event.notice.id, members.userIds());
          sendTo(userIds, publication('/user/queue/message', event.notice));
        });
      case 'dictionary':
        return broadcast(
          publication('/topic/dict', { dictCode: event.dictCode, timestamp: event.timestamp }),
        );
      case 'chat':
        return relay.pass(event.messageId);
      case 'logged':
        return bursts.soon('log', () => background(announceLog), { withinMs: logCoalesceMs });
      case 'rights':
        relay.forget(event.userId);
        return sendTo([event.userId], publication('/user/queue/session', { type: 'rights' }));
      case 'session-ended':
        door.onSessionEnded(event.sessionId);
        return members.endSessions([event.sessionId]);
      case 'presence':
        return presence.hear(event);
      case 'interrupted':
        return hangUp();
    }
  }

  function admit(connection: Connection, identity: Identity) {
    const { userId } = identity;
    const others = members.countOf(userId);
    // The newcomer is the one refused. Dropping an older tab would have it come back, and drop the next.
    if (others >= limits.socketsOfUser)
      return `One user may have at most ${limits.socketsOfUser} connections`;
    members.add(connection, identity);
    // Changes of rights are announced only for users who have a session.
    relay.forget(userId);
    if (others === 0) {
      presence.arrive(userId);
      bursts.soon('members', presence.tell);
    }
    return undefined;
  }

  function onClosed(connection: Connection) {
    connections.delete(connection);
    const userId = members.remove(connection)?.userId;
    if (!userId || members.countOf(userId) > 0) return;
    presence.leave(userId);
    bursts.soon('members', presence.tell);
  }

  function accept(socket: WebSocket) {
    if (bus.isInterrupted()) return socket.terminate();
    const connection: Connection = openConnection(socket, {
      identify: door.identify,
      admit(identity) {
        const objection = admit(connection, identity);
        if (!objection) door.leave(socket);
        return objection;
      },
      onSubscribed(destination) {
        if (destination === '/topic/online-count')
          connection.deliver(publication(destination, presence.countForOne()));
      },
      onFault,
    });
    connections.add(connection);
    door.enter(socket);
    socket.on('close', () => {
      door.leave(socket);
      onClosed(connection);
    });
  }

  const heartbeat = setInterval(() => {
    for (const connection of connections) connection.tick();
    presence.tick();
  }, heartbeatMs).unref();
  const sessionCheck = setInterval(() => {
    background(async () => members.endSessions(await endedAmong(members.sessionIds())));
  }, sessionCheckMs).unref();

  await app.register(websocket, {
    options: {
      // Room for our own refusal, which names the limit. Past this, the socket closes as "too big".
      maxPayload: 2 * limits.frameBytes,
      handleProtocols: (offered) => offered.has('v12.stomp') && 'v12.stomp',
    },
    errorHandler: (_error, socket) => socket.terminate(),
    preClose(done) {
      unsubscribe();
      clearInterval(heartbeat);
      clearInterval(sessionCheck);
      bursts.stop();
      relay.stop();
      presence.tell([]);
      // A closing handshake would let one silent client hold up the shutdown.
      hangUp();
      app.websocketServer.close();
      done();
    },
  });
  const unsubscribe = bus.subscribe(onEvent);
  const pace = pacing(app.server, upgradeWaitMs);
  app.get(basePath + livePath, { websocket: true, onRequest: ({ id }) => pace(id) }, accept);
  return { onlineUsers: presence.online };
}
