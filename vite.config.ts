import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import project from './package.json' with { type: 'json' };
import { oldestBrowsers } from './scripts/lint/oldest-browsers.js';
import { browserSupport } from './scripts/vite/browser-support.ts';
import { minifyPublicScript } from './scripts/vite/minify-public.ts';
import { precompress } from './scripts/vite/precompress.ts';
import { sizeBudgets } from './scripts/vite/size-budgets.ts';
import { sourceOptions } from './scripts/vite/source-options.ts';
import { startPages } from './scripts/vite/start-pages.ts';
import { precompiledStyles, prerendered } from './scripts/vite/styles/plugins.ts';

const installableApp = () =>
  VitePWA({
    strategies: 'injectManifest',
    srcDir: 'sw',
    filename: 'sw.ts',
    // The console registers the worker itself, once its first screen is usable.
    injectRegister: false,
    // The pattern below already finds the icons.
    includeManifestIcons: false,
    // A classic script: not every browser runs a module as a service worker.
    injectManifest: { rollupFormat: 'iife', globPatterns: ['**/*.{js,css,html,woff2,svg,png}'] },
    manifest: {
      name: 'Outpost',
      short_name: 'Outpost',
      description: project.description,
      id: './',
      scope: './',
      // Hash history would take a query string here for part of the route.
      start_url: './',
      display: 'standalone',
      theme_color: '#4080FF',
      background_color: '#FFFFFF',
      icons: [
        { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
        { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
        { src: 'icon-maskable-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
      ],
    },
  });

const signedOut = ['src/features/login/login-page.tsx'];
const signedIn = ['src/app/console.tsx', 'src/app/signed-in.ts'];

/** These go with the entry. In the console's file, they would have the sign-in page load all of that. */
const sharedWithSignIn = [
  'src/actions/action.ts',
  'src/session/stranded.ts',
  'src/ui/brand.tsx',
  'src/ui/cancel-wait.tsx',
  'src/ui/use-document-title.ts',
  'icons/languages.mjs',
  'icons/monitor.mjs',
];

/**
 * Each takes its modules and all that they import, unless an earlier one has. Left to itself the bundler makes
 * a file for every icon that two pages share, and on a slow link each file costs a round trip.
 */
const chunks = [
  { name: 'react', test: /node_modules\/react-dom\//, tags: ['$initial' as const] },
  {
    name: 'start',
    test: (id: string) => ['index.html', ...sharedWithSignIn].some((file) => id.endsWith(`/${file}`)),
  },
  {
    name: 'console',
    // The user list brings all that list pages share, and adds only 4 kB to it.
    test: /src\/(app\/console|app\/signed-in|features\/users\/users-page)\./,
  },
  // It brings the fields that all forms use.
  { name: 'sign-in', test: /src\/features\/login\/login-page\./ },
  {
    name: 'overlays',
    test: /src\/(ui\/(menu-list|popover-panel|drawer|question-dialog)|shell\/sign-out-question|manage\/saving\/bulk-actions)\./,
  },
  { name: 'forms', test: /src\/manage\/(fields|record-drawer|use-record-form)\./ },
  { name: 'icons', test: /node_modules\/lucide-react\// },
];

/** What the oldest browsers lack, and these packages use only where they find it. */
const testedFirst = {
  '@ark-ui/react': ['Error.captureStackTrace'],
  '@chakra-ui/react': ['Error.captureStackTrace'],
  '@noble/hashes': ['Uint8Array.fromHex', '.toHex()'],
  '@tanstack/router-core': ['document.startViewTransition', '.startViewTransition()'],
  '@zag-js/dom-query': ['navigator.userAgentData'],
  '@zag-js/utils': ['Error.captureStackTrace'],
  'prosemirror-view': ['.caretPositionFromPoint()', '.caretRangeFromPoint()', 'Intl.Segmenter'],
  'react-dom': ['navigation', 'navigator.connection', '.startViewTransition()'],
  recharts: ['Intl.Segmenter'],
  scheduler: ['setImmediate'],
  zod: ['Error.captureStackTrace'],
};

const devServer = `http://127.0.0.1:${process.env.OUTPOST_PORT ?? 8080}`;

const consoleConfig = (): UserConfig => ({
  // Relative addresses let the same build run under any path.
  base: './',
  ...sourceOptions,
  plugins: [
    prerendered(),
    precompiledStyles(),
    react(),
    installableApp(),
    startPages({ 'signed-in': signedIn, 'signed-out': signedOut }),
    minifyPublicScript('first-paint.js'),
    minifyPublicScript('first-form.js'),
    // On the wire, the headers and the two small scripts from `public` come on top.
    sizeBudgets([
      { name: 'The sign-in page', modules: signedOut, maxGzipBytes: 193_000 },
      {
        name: 'The user list',
        modules: [...signedIn, 'src/features/users/users-page.tsx'],
        maxGzipBytes: 311_000,
      },
    ]),
    browserSupport(testedFirst),
    precompress(),
  ],
  build: {
    outDir: 'dist/web',
    target: Object.entries(oldestBrowsers).map(([browser, version]) => browser + version),
    // An inlined asset is a data: URL, which the content security policy would have to allow.
    assetsInlineLimit: 0,
    // Without it, a browser that lacks `modulepreload` only fetches those scripts later.
    modulePreload: { polyfill: false },
    // The budgets above measure what a page really downloads.
    chunkSizeWarningLimit: Infinity,
    reportCompressedSize: false,
    rolldownOptions: {
      output: {
        // Chromium then compiles these whole, beside their download, and keeps all of that code for later starts.
        postBanner: ({ name }) =>
          /^(react|index|console)$/.test(name) ? '//# allFunctionsCalledOnLoad' : '',
        codeSplitting: { groups: chunks.map((chunk, at) => ({ ...chunk, priority: chunks.length - at })) },
      },
    },
  },
  server: {
    proxy: { '/prod-api': { target: devServer, ws: true }, '^/(brand\\.json|icon-.*\\?v=)': devServer },
  },
});

const serverConfig = (): UserConfig => ({
  publicDir: false,
  build: {
    outDir: 'dist/server',
    target: 'node20',
    // Every chunk lies beside the entries, which the code finds by its own folder.
    assetsDir: '',
    reportCompressedSize: false,
    rolldownOptions: { input: ['server/cli/main.ts', 'server/spreadsheets/sheet-process.ts'] },
  },
});

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? serverConfig() : consoleConfig()));
