import { Agent, request } from 'node:http';

/** How long a console waits for an answer. */
const patienceMs = 15_000;

/**
 * Calls over connections of its own, at a fraction of the processor time that `fetch` would take from the server.
 * A call that fails or times out has the status 0.
 */
export function caller(url: string, token?: string) {
  const agent = new Agent({ keepAlive: true });
  const call = (method: string, path: string, body?: unknown, key?: string) =>
    new Promise((resolve) => {
      const started = performance.now();
      const settle = (answer) => resolve({ ...answer, ms: performance.now() - started });
      const headers = {
        'accept-language': 'en',
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...(token && { authorization: `Bearer ${token}` }),
        ...(key && { 'idempotency-key': key }),
      };
      const sent = request(
        `${url}/prod-api${path}`,
        { method, headers, agent, timeout: patienceMs },
        (response) => {
          const chunks = [];
          response.on('data', (chunk) => chunks.push(chunk));
          response.on('end', () =>
            settle({
              ...JSON.parse(Buffer.concat(chunks).toString()),
              status: response.statusCode,
              retryAfter: Number(response.headers['retry-after']),
            }),
          );
        },
      );
      sent.on('timeout', () => sent.destroy(new Error('timed out')));
      sent.on('error', ({ message }) => settle({ status: 0, msg: message }));
      sent.end(body === undefined ? undefined : JSON.stringify(body));
    });

  /** The answer to a call that has to succeed. */
  async function must(...args: Parameters<typeof call>) {
    const answer = await call(...args);
    if (answer.status !== 200) throw new Error(`${args[0]} ${args[1]} gave ${answer.status}: ${answer.msg}`);
    return answer;
  }
  return { call, must, close: () => agent.destroy() };
}
