import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { dist } from './fixtures';

const hashedScript = /(-[\w-]{8})\.js\b/g;

/**
 * Replaces the folder with a build in which every script has another name, as after a release.
 * Its page carries the name in `data-build`.
 */
export async function deploy(folder: string, name: string) {
  await rm(folder, { recursive: true, force: true });
  await cp(`${dist}/web`, folder, { recursive: true, filter: (file) => !/\.(br|gz)$/.test(file) });
  const files = await readdir(folder, { recursive: true });
  const scripts = new Set(files.flatMap((file) => basename(file).match(hashedScript) ?? []));
  const renamed = (text: string) =>
    text.replaceAll(hashedScript, (ending, hash) => (scripts.has(ending) ? `${hash}${name}.js` : ending));

  for (const file of files.filter((candidate) => /\.(js|html)$/.test(candidate))) {
    const text = renamed(await readFile(join(folder, file), 'utf8'))
      .replace('<html ', `<html data-build="${name}" `)
      .replaceAll(/"\w+"(?=,"url":"\w+\.html")/g, `"${name}"`);
    await rm(join(folder, file));
    await writeFile(join(folder, renamed(file)), text);
  }
}
