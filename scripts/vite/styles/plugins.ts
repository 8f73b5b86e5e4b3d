import type { Plugin } from 'vite';
import { precompile } from './precompile.ts';
import { renderWithChakra } from './render.ts';
import { loadStaticParts } from './static-parts.ts';

/** Puts into index.html and base.css what holds before any script has run: the global styles and the first form. */
export function prerendered(): Plugin {
  async function draw() {
    const { systemWithGlobals, firstForms } = await loadStaticParts();
    return renderWithChakra(systemWithGlobals, firstForms);
  }
  return {
    name: 'outpost:prerendered',
    enforce: 'pre',
    transform: {
      filter: { id: /src\/ui\/base\.css/ },
      handler: (code) => draw().then(({ globalCss, css }) => ({ code: globalCss + css + code, map: null })),
    },
    transformIndexHtml: (page) => draw().then(({ html }) => page.replace('<!-- first forms -->', () => html)),
  };
}

/** Moves each module's constant styles into CSS that loads with it. Tests and the dev server leave them to Chakra. */
export function precompiledStyles(): Plugin {
  const sheets = new Map<string, string>();
  const filter = { id: /\.precompiled\.css$/ };
  return {
    name: 'outpost:precompiled-styles',
    apply: 'build',
    enforce: 'pre',
    transform: {
      filter: { id: { include: /\.tsx?$/, exclude: /node_modules/ }, code: /@chakra-ui\/react|styled\(/ },
      async handler(source, file) {
        const { edited, css } = precompile(source, file, (await loadStaticParts()).system);
        const sheet = `${file}.precompiled.css`;
        sheets.set(sheet, css);
        if (css) edited.append(`\nimport ${JSON.stringify(sheet)};`);
        return { code: edited.toString(), map: edited.generateMap({ hires: 'boundary' }) };
      },
    },
    resolveId: { filter, handler: (id) => id },
    load: { filter, handler: (id) => sheets.get(id) },
  };
}
