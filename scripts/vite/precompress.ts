import { readdir, readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Plugin } from 'vite';

const TEXT_FILE = /\.(html|css|js|svg|webmanifest)$/;

async function compress(file: string) {
  const content = await readFile(file);
  await writeFile(`${file}.br`, await promisify(brotliCompress)(content));
  await writeFile(`${file}.gz`, await promisify(gzip)(content, { level: constants.Z_BEST_COMPRESSION }));
}

/** Writes a .br and a .gz beside every text file of the build. */
export function precompress(): Plugin {
  return {
    name: 'outpost:precompress',
    apply: 'build',
    // The worker is built and given its file list after the bundle is written, so this reads the folder last.
    closeBundle: {
      order: 'post',
      sequential: true,
      async handler(error) {
        if (error) return;
        const { root, build } = this.environment.config;
        const folder = resolve(root, build.outDir);
        const files = (await readdir(folder, { recursive: true })).filter((file) => TEXT_FILE.test(file));
        await Promise.all(files.map((file) => compress(resolve(folder, file))));
      },
    },
  };
}
