import type { WebSocket } from 'ws';
import { limits } from '#contract/limits';
import { decodeFrame, encodeFrame, type Frame, type Headers } from './frames';

const unsentBytesMax = 1_000_000;
const queuedFramesMax = 200;
const queuedBytesMax = 2 * limits.frameBytes;

const isLineEnd = (byte: number) => byte === 0x0a || byte === 0x0d;

/** STOMP frames over one WebSocket, handled one at a time. What a client can make it hold is bounded. */
export function frameSocket(socket: WebSocket, onFrame: (frame: Frame) => Promise<void>) {
  let unfinished = Buffer.alloc(0);
  const queued = { frames: 0, bytes: 0 };
  let handled = Promise.resolve();

  const isOpen = () => socket.readyState === socket.OPEN;

  function dropIfNotReading() {
    if (socket.bufferedAmount > unsentBytesMax) socket.terminate();
  }

  function write(data: string | Buffer) {
    dropIfNotReading();
    if (isOpen()) socket.send(data, { binary: false });
  }

  const send = (command: string, headers: Headers) => write(encodeFrame(command, headers));

  function refuse(message: string, headers: Headers = {}) {
    send('ERROR', { message, ...headers });
    socket.close();
  }

  function enqueue(bytes: Buffer) {
    queued.bytes += bytes.length;
    if (++queued.frames > queuedFramesMax || queued.bytes > queuedBytesMax)
      return refuse('Too many frames at once');
    handled = handled.then(() => handle(bytes));
  }

  async function handle(bytes: Buffer) {
    if (isOpen()) await onFrame(decodeFrame(bytes.toString()));
    queued.frames--;
    queued.bytes -= bytes.length;
  }

  /** Takes bytes up to a NUL, or to the end of a message. No frame from a client has a body, so each NUL ends one. */
  function take(piece: Buffer) {
    // Line ends between frames are heartbeats.
    const start = unfinished.length > 0 ? 0 : piece.findIndex((byte) => !isLineEnd(byte));
    if (start < 0) return;
    unfinished = Buffer.concat([unfinished, piece.subarray(start)]);
    if (unfinished.length > limits.frameBytes)
      return refuse(`A frame may have at most ${limits.frameBytes} bytes`);
    if (unfinished.at(-1) !== 0) return;
    // Some clients end a frame with a second NUL.
    if (unfinished.length > 1) enqueue(unfinished.subarray(0, -1));
    unfinished = Buffer.alloc(0);
  }

  socket.on('message', (data: Buffer) => {
    for (let start = 0, end; start < data.length && isOpen(); start = end) {
      end = data.indexOf(0, start) + 1 || data.length;
      take(data.subarray(start, end));
    }
  });
  // Each ping is answered, whether or not the answers are read.
  socket.on('ping', dropIfNotReading);

  return { write, send, refuse, isOpen, beat: () => write('\n') };
}
