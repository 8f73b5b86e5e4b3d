import { posix } from 'node:path';
import type { Rolldown } from 'vite';

const chunksOf = (bundle: Rolldown.OutputBundle) =>
  Object.values(bundle).filter((file) => file.type === 'chunk');

/** The scripts and styles that these source files need, to any depth. Paths are relative to `root`. */
export function filesFor(modules: string[], bundle: Rolldown.OutputBundle, root: string) {
  const holders = modules.map((module) => {
    const holder = chunksOf(bundle).find((chunk) => chunk.moduleIds.includes(posix.join(root, module)));
    if (!holder) throw new Error(`${module} is not in the build.`);
    return holder.fileName;
  });
  const entries = chunksOf(bundle).flatMap((chunk) => (chunk.isEntry ? chunk.fileName : []));

  const names = new Set([...entries, ...holders]);
  // Iterating a set also visits what is added on the way.
  for (const name of names) {
    const file = bundle[name];
    if (file?.type !== 'chunk') continue;
    for (const needed of [...file.imports, ...(file.viteMetadata?.importedCss ?? [])]) names.add(needed);
  }
  return names;
}
