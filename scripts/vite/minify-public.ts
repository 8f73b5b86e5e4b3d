import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { minify, type Plugin } from 'vite';

/** Minifies a script from `public`, which Vite copies as it is. */
export function minifyPublicScript(name: string): Plugin {
  return {
    name: 'outpost:minify-public-script',
    apply: 'build',
    async writeBundle() {
      const { root, build } = this.environment.config;
      const file = resolve(root, build.outDir, name);
      // Compressing would bring in syntax that old browsers cannot parse.
      const { code, errors } = await minify(name, await readFile(file, 'utf8'), { compress: false });
      if (errors[0]) this.error(`${name}: ${errors[0].message}`);
      await writeFile(file, code);
    },
  };
}
