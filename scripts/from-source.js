// Runs the `outpost` command from its source. Vite loads it, since Vite is what finds the modules.
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';

const vite = await createServer({
  root: fileURLToPath(new URL('..', import.meta.url)),
  configFile: false,
  logLevel: 'error',
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, watch: null, ws: false },
});
await vite.ssrLoadModule('/server/cli/main.ts');
