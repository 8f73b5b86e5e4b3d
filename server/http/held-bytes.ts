import type { FastifyReply } from 'fastify';
import { limits } from '#contract/limits';
import { tooManyRequests } from '../refusal';

const megabytes = limits.bytesInTransit / 1_000_000;

const tooMuchAtOnce = () =>
  tooManyRequests(
    {
      en: `Too much is being sent or fetched at once: the limit is ${megabytes} MB. Try again in a few seconds`,
      zh: `同时传输的数据过多，上限为 ${megabytes} MB，请稍后重试`,
    },
    5,
  );

/**
 * Caps the memory that one caller's unfinished requests and answers take. The function that it returns counts
 * `bytes` against the caller until the answer has left, or refuses.
 */
export function heldBytesLimiter() {
  const held = new Map<string, number>();

  function add(caller: string, bytes: number) {
    const total = (held.get(caller) ?? 0) + bytes;
    if (total > 0) held.set(caller, total);
    else held.delete(caller);
  }

  return (caller: string, bytes: number, reply: FastifyReply) => {
    const { socket } = reply.request;
    // These take no more than their headers may, so someone whose uploads have stalled can go on working.
    if (bytes <= limits.smallBodyBytes || socket.destroyed) return;
    const before = held.get(caller) ?? 0;
    // One export may be larger than the limit.
    if (before > 0 && before + bytes > limits.bytesInTransit) throw tooMuchAtOnce();

    function release() {
      socket.off('close', release);
      reply.raw.off('finish', release);
      add(caller, -bytes);
    }
    add(caller, bytes);
    socket.on('close', release);
    reply.raw.on('finish', release);
  };
}
