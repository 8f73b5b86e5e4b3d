// Answers every call with the bytes that it is given, and does nothing else.
import { once } from 'node:events';
import { fastify } from 'fastify';

const [body] = await once(process, 'message');
const app = fastify();
app.get('/*', (_request, reply) => void reply.type('application/json; charset=utf-8').send(body));
process.send(await app.listen({ host: '127.0.0.1', port: 0 }));
process.on('disconnect', () => process.exit());
