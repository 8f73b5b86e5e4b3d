import type { Plugin } from 'vite';
import { filesFor } from './chunks.ts';

/**
 * The page that the worker serves. Its files are at hand, so it has no first form, and wants the font before its
 * first layout. It asks for the scripts with `preload`, since Chromium compiles a `modulepreload` anew even where it
 * has kept the compiled code.
 */
function installedFrom(page: string, files: string[]) {
  const links = files.map(
    (name) =>
      `<link rel="preload" as="${name.endsWith('.js') ? 'script' : 'font'}" crossorigin href="./${name}">`,
  );
  return page
    .replace(/\s*<div id="first-form">.*first-form\.js"><\/script>/s, '')
    .replaceAll(/\s*<link rel="modulepreload"[^>]*>/g, '')
    .replace('<script type="module"', (entry) => links.join('') + entry);
}

/** Tells first-paint.js which files each kind of start needs beyond the entry, and makes the installed page. */
export function startPages(starts: Record<string, string[]>): Plugin {
  return {
    name: 'outpost:start-pages',
    apply: 'build',
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const { root } = this.environment.config;
        const page = bundle['index.html'];
        if (page?.type !== 'asset') return this.error('The build has no index.html.');
        const first = [...filesFor([], bundle, root)];
        const lists = Object.entries(starts).map(([start, modules]) => {
          const later = [...filesFor(modules, bundle, root)].filter((name) => !first.includes(name));
          return ` data-${start}="${later.join(' ')}"`;
        });
        page.source = String(page.source).replace('first-paint.js"', (source) => source + lists.join(''));

        const scripts = first.filter((name) => name.endsWith('.js'));
        const fonts = Object.keys(bundle).filter((name) => name.endsWith('.woff2'));
        this.emitFile({
          type: 'asset',
          fileName: 'installed.html',
          source: installedFrom(page.source, [...scripts, ...fonts]),
        });
      },
    },
  };
}
