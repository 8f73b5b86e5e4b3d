import { FrameImpl, type IFrame, Parser } from '@stomp/stompjs';
import type { WebSocket } from 'ws';
import { limits } from '#contract/limits';

const unsentBytesMax = 1_000_000;
const queuedFramesMax = 200;

/** STOMP frames over one WebSocket, handled one at a time. What a client can make it hold is bounded. */
export function frameSocket(socket: WebSocket, onFrame: (frame: IFrame) => Promise<void>) {
  let bytesSinceFrame = 0;
  let queuedFrames = 0;
  let handled = Promise.resolve();

  const isOpen = () => socket.readyState === socket.OPEN;

  function write(data: string | ArrayBuffer) {
    if (socket.bufferedAmount > unsentBytesMax) socket.terminate();
    else if (isOpen()) socket.send(data);
  }

  function send(command: string, headers: Record<string, string>, body = '') {
    write(FrameImpl.marshall({ command, headers, body, escapeHeaderValues: true }));
  }

  function refuse(message: string) {
    send('ERROR', { message });
    socket.close();
  }

  async function handle(frame: IFrame) {
    if (isOpen()) await onFrame(frame);
    queuedFrames--;
  }

  const parser = new Parser(
    (raw) => {
      bytesSinceFrame = 0;
      if (++queuedFrames > queuedFramesMax) refuse('Too many frames at once');
      else handled = handled.then(() => handle(FrameImpl.fromRawFrame(raw, true)));
    },
    () => {
      bytesSinceFrame = 0;
    },
  );

  socket.on('message', (data: Buffer) => {
    if (!isOpen()) return;
    // The parser has no limit of its own, and waits for ever for the end of a broken frame.
    bytesSinceFrame += data.length;
    if (bytesSinceFrame > limits.frameBytes) refuse(`A frame may have at most ${limits.frameBytes} bytes`);
    else parser.parseChunk(new Uint8Array(data).buffer);
  });

  return { send, refuse, isOpen, beat: () => write('\n') };
}
