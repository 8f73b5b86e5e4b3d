import { once } from 'node:events';
import { createServer, type IncomingMessage, request as httpRequest, type ServerResponse } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';

interface Reply {
  status: number;
  headers?: IncomingMessage['headers'];
  body?: Buffer | string;
}

/** A request that a test has caught. It hangs until the test passes, answers or drops it. */
interface Exchange {
  /** Takes the request to the server, and keeps the reply from the browser. */
  reachServer: () => Promise<Reply>;
  answer: (reply: Reply) => void;
  pass: () => Promise<void>;
  drop: () => void;
}

interface Rule {
  pattern: RegExp;
  handle: (exchange: Exchange) => unknown;
}

export type Link = Awaited<ReturnType<typeof startLink>>;

/**
 * A proxy on loopback that plays the network between browser and server. Playwright's own routing does not
 * see the service worker, and its offline mode leaves sockets open. Patterns are tried on "METHOD /path?query".
 */
export async function startLink(serverUrl: string) {
  const { hostname: host, port } = new URL(serverUrl);
  const connections = new Set<Socket>();
  const liveSockets = new Set<Duplex>();
  const rules = new Set<Rule>();
  const requests: string[] = [];
  let isCut = false;
  let carriesSockets = true;

  function exchangeOf(request: IncomingMessage, body: Buffer, response: ServerResponse): Exchange {
    async function reachServer() {
      const { method, url: path, headers } = request;
      const onward = httpRequest({ host, port, method, path, headers, agent: false }).end(body);
      const [reply] = await once(onward, 'response');
      return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) };
    }
    // A connection for each request: Chromium silently repeats a request that is dropped on a reused one.
    const answer = (reply: Reply) =>
      void response.writeHead(reply.status, { ...reply.headers, connection: 'close' }).end(reply.body);
    const drop = () => void response.destroy();
    return { reachServer, answer, drop, pass: () => reachServer().then(answer, drop) };
  }

  async function relay(request: IncomingMessage, response: ServerResponse) {
    const exchange = exchangeOf(request, await buffer(request), response);
    if (isCut) return exchange.drop();
    const line = `${request.method} ${request.url}`;
    requests.push(line);
    const rule = [...rules].find(({ pattern }) => pattern.test(line));
    await (rule ? rule.handle(exchange) : exchange.pass());
  }

  function relaySocket(request: IncomingMessage, socket: Duplex) {
    if (!isCut) requests.push(`SOCKET ${request.url}`);
    if (isCut || !carriesSockets) return void socket.destroy();
    const onward = connect(Number(port), host);
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${String(value)}`);
    onward.write([`GET ${request.url} HTTP/1.1`, ...headers, '', ''].join('\r\n'));
    socket.pipe(onward).pipe(socket);
    liveSockets.add(socket);
    for (const end of [socket, onward]) {
      end.on('error', () => undefined);
      end.on('close', () => {
        liveSockets.delete(socket);
        socket.destroy();
        onward.destroy();
      });
    }
  }

  const proxy = createServer(
    (request, response) => void relay(request, response).catch(() => response.destroy()),
  )
    .on('upgrade', relaySocket)
    .on('connection', (socket) => connections.add(socket.on('close', () => connections.delete(socket))));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');

  function cut() {
    isCut = true;
    for (const socket of connections) socket.destroy();
  }

  /** Hands matching requests to `handle`, until the returned function is called. */
  function intercept(pattern: RegExp, handle: Rule['handle']) {
    const rule = { pattern, handle };
    rules.add(rule);
    return () => void rules.delete(rule);
  }

  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    /** Drops every connection, and each new one until `mend`. The browser still believes that it is online. */
    cut,
    mend: () => void (isCut = false),
    intercept,
    /** Catches the next matching request. Later ones pass. */
    catchNext: (pattern: RegExp) =>
      new Promise<Exchange>((resolve) => {
        const stop = intercept(pattern, (exchange) => {
          stop();
          resolve(exchange);
        });
      }),
    /** How many matching requests have arrived while the link was up. A WebSocket's method is SOCKET. */
    count: (pattern: RegExp) => requests.filter((line) => pattern.test(line)).length,
    openSockets: () => liveSockets.size,
    /** Plays a proxy that lets no WebSocket through. A tab in view then polls every 10 s. */
    refuseSockets: () => void (carriesSockets = false),
    /** Drops the open WebSockets, and nothing else. */
    cutSockets() {
      for (const socket of liveSockets) socket.destroy();
    },
    async close() {
      cut();
      await once(proxy.close(), 'close');
    },
  };
}
