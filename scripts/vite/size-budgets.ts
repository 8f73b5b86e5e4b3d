import { posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin, Rolldown } from 'vite';

interface Budget {
  name: string;
  /** The lazily loaded source files that the page needs besides the entry, relative to the project. */
  modules: string[];
  maxGzipBytes: number;
}

const LARGEST_FILES_SHOWN = 5;

const bytes = (count: number) => `${count.toLocaleString('en-US')} bytes`;

/** The HTML, scripts and styles that a browser must fetch before it can show the page. */
function filesNeeded(budget: Budget, bundle: Rolldown.OutputBundle, root: string) {
  const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
  const lazyChunks = budget.modules.map((module) => {
    const holder = chunks.find((chunk) => chunk.moduleIds.includes(posix.join(root, module)));
    if (!holder) throw new Error(`${budget.name} cannot be measured: ${module} is not in the build.`);
    return holder;
  });
  const firstChunks = [...chunks.filter((chunk) => chunk.isEntry), ...lazyChunks];

  const names = new Set(['index.html', ...firstChunks.map((chunk) => chunk.fileName)]);
  // Iterating a set also visits what is added on the way, which follows imports to any depth.
  for (const name of names) {
    const file = bundle[name];
    if (file?.type !== 'chunk') continue;
    for (const needed of [...file.imports, ...(file.viteMetadata?.importedCss ?? [])]) names.add(needed);
  }
  return Object.values(bundle).filter((file) => names.has(file.fileName));
}

/** Returns the figure as a sentence, or throws it with the largest files. */
function check(budget: Budget, bundle: Rolldown.OutputBundle, root: string) {
  const sizes = filesNeeded(budget, bundle, root).map((file) => ({
    name: file.fileName,
    size: gzipSync(file.type === 'chunk' ? file.code : file.source).length,
  }));
  const total = sizes.reduce((sum, { size }) => sum + size, 0);
  const figure = `${budget.name} needs ${bytes(total)} of gzipped HTML, CSS and JS`;
  if (total <= budget.maxGzipBytes) return `${figure}, within its budget of ${bytes(budget.maxGzipBytes)}.`;

  const largest = sizes
    .toSorted((a, b) => b.size - a.size)
    .slice(0, LARGEST_FILES_SHOWN)
    .map(({ name, size }) => `\n  ${name}: ${bytes(size)}`);
  throw new Error(
    `${figure}, over its budget of ${bytes(budget.maxGzipBytes)}. The largest files:${largest.join('')}`,
  );
}

/** Fails the build when a page needs a larger download than its budget allows. */
export function sizeBudgets(budgets: Budget[]): Plugin {
  return {
    name: 'outpost:size-budgets',
    apply: 'build',
    writeBundle(_options, bundle) {
      const { root, logger } = this.environment.config;
      for (const budget of budgets) logger.info(check(budget, bundle, root));
    },
  };
}
