import { WebSocket } from 'ws';

/** A live connection that subscribes as a console does, and notes the longest time between two heartbeats. */
export function listener(url: string, token: string, destinations: string[]) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/prod-api/ws`, ['v12.stomp']);
  let lastBeat: number | undefined;
  let longestGapMs = 0;
  const noteGap = () => (longestGapMs = Math.max(longestGapMs, performance.now() - (lastBeat ?? Infinity)));

  socket.on('error', () => {});
  socket.on('open', () => {
    socket.send(`CONNECT\naccept-version:1.2\nheart-beat:4000,4000\nAuthorization:Bearer ${token}\n\n\0`);
    for (const name of destinations) socket.send(`SUBSCRIBE\nid:${name}\ndestination:${name}\n\n\0`);
  });
  socket.on('message', (data: Buffer) => {
    if (lastBeat !== undefined && data.length > 1) return;
    noteGap();
    lastBeat = performance.now();
  });

  /** Closes it. One that never connected, or was dropped, has a gap without end. */
  return () => {
    const wasLive = lastBeat !== undefined && socket.readyState === WebSocket.OPEN;
    socket.terminate();
    return wasLive ? noteGap() : Infinity;
  };
}
