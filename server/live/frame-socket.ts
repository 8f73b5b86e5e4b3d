import { FrameImpl, type IFrame, Parser } from '@stomp/stompjs';
import type { WebSocket } from 'ws';
import { limits } from '#contract/limits';

const unsentBytesMax = 1_000_000;
const queuedFramesMax = 200;

/** A frame without a binary body is marshalled to text. */
export const encodeFrame = (command: string, headers: Record<string, string>, body = '') =>
  Buffer.from(FrameImpl.marshall({ command, headers, body, escapeHeaderValues: true }) as string);

/** STOMP frames over one WebSocket, handled one at a time. What a client can make it hold is bounded. */
export function frameSocket(socket: WebSocket, onFrame: (frame: IFrame) => Promise<void>) {
  let bytesSinceFrame = 0;
  let framesParsed = 0;
  let queuedFrames = 0;
  let handled = Promise.resolve();

  const isOpen = () => socket.readyState === socket.OPEN;

  function write(data: string | Buffer) {
    if (socket.bufferedAmount > unsentBytesMax) socket.terminate();
    else if (isOpen()) socket.send(data, { binary: false });
  }

  const send = (command: string, headers: Record<string, string>) => write(encodeFrame(command, headers));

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
      framesParsed++;
      if (++queuedFrames > queuedFramesMax) refuse('Too many frames at once');
      else handled = handled.then(() => handle(FrameImpl.fromRawFrame(raw, true)));
    },
    () => {
      bytesSinceFrame = 0;
    },
  );

  /** The parser has no limit of its own, and would wait for ever for the end of a broken frame. */
  function parse(piece: Buffer) {
    bytesSinceFrame += piece.length;
    if (bytesSinceFrame > limits.frameBytes)
      return refuse(`A frame may have at most ${limits.frameBytes} bytes`);
    const before = framesParsed;
    parser.parseChunk(new Uint8Array(piece).buffer);
    // No frame that a client may send has a body, so each NUL must end one.
    if (piece.at(-1) === 0 && framesParsed === before) refuse('The frame is broken');
  }

  socket.on('message', (data: Buffer) => {
    for (let start = 0, end; start < data.length && isOpen(); start = end) {
      end = data.indexOf(0, start) + 1 || data.length;
      parse(data.subarray(start, end));
    }
  });

  return { write, send, refuse, isOpen, beat: () => write('\n') };
}
