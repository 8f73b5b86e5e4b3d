import type { FastifyReply } from 'fastify';
import { codes } from '#contract/codes';
import { limits } from '#contract/limits';
import { noRoom, Refusal } from '../../refusal';

const tooMuchAtOnce = (megabytes: number) =>
  new Refusal(
    429,
    codes.tooManyRequests,
    {
      en: `Too much is being sent or fetched at once: the limit is ${megabytes} MB. Try again in a few seconds`,
      zh: `同时传输的数据过多，上限为 ${megabytes} MB，请稍后重试`,
    },
    noRoom(5),
  );

/** Caps the memory that one caller's unfinished requests and answers take. Each counts until its answer has left. */
export function heldBytesLimiter(most: number = limits.bytesInTransit) {
  const refusal = () => tooMuchAtOnce(most / 1_000_000);
  const held = new Map<string, number>();

  function add(caller: string, bytes: number) {
    const total = (held.get(caller) ?? 0) + bytes;
    if (total > 0) held.set(caller, total);
    else held.delete(caller);
  }

  /** Returns the function that sets the size of one body or answer, and says whether there is room for it. */
  function claim(caller: string, reply: FastifyReply) {
    const { socket } = reply.request;
    let counted = 0;

    function release() {
      socket.off('close', release);
      reply.raw.off('finish', release);
      add(caller, -counted);
    }

    return (bytes: number) => {
      // A small one takes no more than its headers may, so someone whose uploads have stalled can go on working.
      if (bytes <= limits.smallBodyBytes || socket.destroyed || reply.sent) return true;
      const others = (held.get(caller) ?? 0) - counted;
      if (others + bytes > most) return false;
      if (counted === 0) {
        socket.on('close', release);
        reply.raw.on('finish', release);
      }
      add(caller, bytes - counted);
      counted = bytes;
      return true;
    };
  }

  function hold(caller: string, reply: FastifyReply, bytes: number) {
    // One file may be larger than the limit, and must leave room for the caller's other work.
    const counted = Math.min(bytes, most / 2);
    if (!claim(caller, reply)(counted)) throw refusal();
  }

  /** Call before the body is read. One that is longer than `limit` will be refused unread. */
  function holdBody(caller: string, reply: FastifyReply, limit: number) {
    const { headers, raw: body } = reply.request;
    if (!('transfer-encoding' in headers))
      return hold(caller, reply, Math.min(Number(headers['content-length']) || 0, limit));

    const growTo = claim(caller, reply);
    let received = 0;
    const count = ({ length }: Buffer) => growTo((received += length)) || body.destroy(refusal());
    // Listening any sooner would start the flow, and the parser would miss the beginning.
    body.once('resume', () => body.on('data', count));
  }

  return { hold, holdBody };
}
