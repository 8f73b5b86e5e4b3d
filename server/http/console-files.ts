import { join, resolve, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

/** Serves the built console. Files are looked up per request, so a new build can replace the old in place. */
export async function serveConsole(app: FastifyInstance, folder: string) {
  const root = resolve(folder);
  const hashedAssets = join(root, 'assets') + sep;

  await app.register(fastifyStatic, {
    root,
    preCompressed: true,
    dotfiles: 'ignore',
    cacheControl: false,
    // In development Vite serves the console, and the folder does not exist.
    suppressWarning: true,
    setHeaders(reply, file) {
      const hashed = file.startsWith(hashedAssets);
      reply.header('cache-control', hashed ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
  });
}
