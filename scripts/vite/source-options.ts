import { fileURLToPath } from 'node:url';
import project from '../../package.json' with { type: 'json' };

/** What the console's source needs of Vite, in a build, in a test and in Node. */
export const sourceOptions = {
  resolve: { alias: { '@': fileURLToPath(new URL('../../src', import.meta.url)) } },
  define: { __VERSION__: JSON.stringify(project.version) },
};
