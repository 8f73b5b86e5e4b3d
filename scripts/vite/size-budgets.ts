import { gzipSync } from 'node:zlib';
import type { Plugin, Rolldown } from 'vite';
import { filesFor } from './chunks.ts';

interface Budget {
  name: string;
  /** The lazily loaded source files that the page needs besides the entry, relative to the project. */
  modules: string[];
  maxGzipBytes: number;
}

const LARGEST_FILES_SHOWN = 5;

const bytes = (count: number) => `${count.toLocaleString('en-US')} bytes`;

/** Returns the figure as a sentence, or throws it with the largest files. */
function check(budget: Budget, bundle: Rolldown.OutputBundle, root: string) {
  const needed = filesFor(budget.modules, bundle, root).add('index.html');
  const sizes = Object.values(bundle)
    .filter((file) => needed.has(file.fileName))
    .map((file) => ({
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
