// Redraws the PNG icons from public/icon.svg.
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { installedChromium } from './chromium.js';

const logo = readFileSync('public/icon.svg', 'utf8');

// Android and iOS cut their own shape out of a full square. Android promises to keep only a central circle
// 80% wide, so the maskable glyph is drawn smaller.
const icons = [
  { file: 'icon-192.png', size: 192, background: 'transparent', scale: 1 },
  { file: 'icon-512.png', size: 512, background: 'transparent', scale: 1 },
  { file: 'icon-maskable-512.png', size: 512, background: '#4080FF', scale: 0.85 },
  { file: 'apple-touch-icon.png', size: 180, background: '#4080FF', scale: 1 },
];

const browser = await chromium.launch(installedChromium());
const page = await browser.newPage();
for (const { file, size, background, scale } of icons) {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(
    `<style>body { margin: 0; background: ${background} } svg { display: block; scale: ${scale} }</style>${logo}`,
  );
  await page.screenshot({ path: `public/${file}`, omitBackground: true });
}
await browser.close();
