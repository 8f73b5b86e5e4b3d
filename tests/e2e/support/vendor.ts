import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { getResponse } from 'msw';
import { WebSocketServer } from 'ws';
import { onePixel, vendorServer } from '../../msw/vendor/server';

/** A broker that knows the vendor's destinations, and says so if it is asked for another. */
function broker(server, complain) {
  const subscriptions = new Set();
  const known = ['/topic/dict', '/topic/online-count', '/user/queue/message'];
  const deliver = ({ socket, id, destination }, body) =>
    socket.send(
      `MESSAGE\ndestination:${destination}\nsubscription:${id}\nmessage-id:1\n\n${JSON.stringify(body)}\0`,
    );

  const sockets = new WebSocketServer({ server, path: '/api/v1/ws' }).on('connection', (socket) =>
    socket.on('message', (bytes: Buffer) => {
      const frame = String(bytes);
      if (frame.startsWith('CONNECT')) socket.send('CONNECTED\nversion:1.2\nheart-beat:0,0\n\n\0');
      if (!frame.startsWith('SUBSCRIBE')) return;
      const [id, destination] = ['id', 'destination'].map(
        (name) => new RegExp(`^${name}:(.*)`, 'm').exec(frame)[1],
      );
      if (!known.includes(destination)) complain(`There is no ${destination}`);
      subscriptions.add({ socket, id, destination });
      if (destination === '/topic/online-count') deliver({ socket, id, destination }, { count: 3 });
    }),
  );
  return {
    close: () => sockets.clients.forEach((socket) => socket.terminate()),
    publish: (destination, body) => {
      for (const one of subscriptions) if (one.destination === destination) deliver(one, body);
    },
  };
}

/** The other vendor's server on a port of its own, with its API below /api/v1. */
export async function startVendor() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const live = broker(server, (complaint) => vendor.complaints.push(complaint));
  const vendor = vendorServer(`${origin}/api/v1`, {
    fileUrl: `${origin}/uploads/1.png`,
    onTerms: (dictCode) => live.publish('/topic/dict', { dictCode, timestamp: Date.now() }),
  });

  async function answer(incoming, outgoing) {
    if (incoming.url.startsWith('/uploads/')) return void outgoing.end(Buffer.from(onePixel, 'base64'));
    const { method, headers } = incoming;
    const body = await buffer(incoming);
    const request = new Request(origin + incoming.url, { method, headers, ...(body.length > 0 && { body }) });
    const response = await getResponse(vendor.handlers, request);
    outgoing
      .writeHead(response.status, Object.fromEntries(response.headers))
      .end(Buffer.from(await response.arrayBuffer()));
  }
  server.on('request', (incoming, outgoing) => void answer(incoming, outgoing));

  function stop() {
    live.close();
    server.close().closeAllConnections();
  }
  return { ...vendor, api: `${origin}/api/v1`, publish: live.publish, stop };
}
