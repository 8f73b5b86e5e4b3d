import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { type Brand, brandFile, iconSides, manifestFile, nameIn } from '#contract/brand-basics';
import { type Language, languageOf } from '#contract/language';
import { readBrand } from '../../brand';
import { second } from '../../clock';
import type { Db } from '../../db/schema';

interface Manifest {
  icons: { src: string }[];
}

const isSet = (brand: Brand) => Object.values(brand).some(Boolean);

const escaped = (text: string) => text.replaceAll(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** public/first-paint.js reads `data-brand`, so even a first visit needs no request for it. */
const brandedPage = (html: string, brand: Brand, language: Language) =>
  html
    .replace('<html', () => `<html data-brand="${escaped(JSON.stringify(brand))}"`)
    .replace(/(?<=<title>).*(?=<\/title>)/, () => escaped(nameIn(brand, language)));

function brandedManifest(manifest: Manifest, brand: Brand, language: Language) {
  const name = nameIn(brand, language);
  return {
    ...manifest,
    ...((brand.name || brand.nameEn) && { name, short_name: name }),
    ...(brand.color && { theme_color: brand.color }),
    // A browser updates an installed app's icon only when its address changes.
    ...(brand.logo && {
      icons: manifest.icons.map((icon) => ({ ...icon, src: `${icon.src}?v=${brand.logo}` })),
    }),
  };
}

/** Serves the console's files that carry the brand. With none set, they are those of the build in the folder `web`. */
export function serveBrand(app: FastifyInstance, db: Db, web: string | undefined) {
  app.get(`/${brandFile}`, (_request, reply) => {
    reply.header('cache-control', 'no-store');
    return readBrand(db);
  });
  if (!web) return;

  const built = (file: string) => readFile(join(web, file), 'utf8').catch(() => undefined);
  const byLanguage = { 'cache-control': 'no-cache', vary: 'accept-language' };

  const pages = { '/': 'index.html', '/index.html': 'index.html', '/installed.html': 'installed.html' };
  for (const [path, page] of Object.entries(pages)) {
    app.get(path, async ({ headers }, reply) => {
      // The console must open while the database is away. It then goes by the brand that it has kept.
      const brand = await Promise.race([
        readBrand(db).catch(() => ({})),
        setTimeout(second, {}, { ref: false }),
      ]);
      const html = isSet(brand) && (await built(page));
      if (!html) return reply.sendFile(page);
      reply.headers(byLanguage).type('text/html; charset=utf-8');
      return brandedPage(html, brand, languageOf(headers['accept-language']));
    });
  }

  app.get(`/${manifestFile}`, async ({ headers }, reply) => {
    const brand = await readBrand(db);
    const json = isSet(brand) && (await built(manifestFile));
    if (!json) return reply.sendFile(manifestFile);
    reply.headers(byLanguage).type('application/manifest+json');
    return JSON.stringify(
      brandedManifest(JSON.parse(json) as Manifest, brand, languageOf(headers['accept-language'])),
    );
  });

  for (const file of Object.keys(iconSides)) {
    app.get<{ Querystring: { v?: string } }>(`/${file}`, async ({ headers, query }, reply) => {
      const icon = await db
        .selectFrom(['brandIcons', 'brand'])
        .select(['bytes', 'logo'])
        .where('file', '=', file)
        .executeTakeFirst();
      if (!icon) return reply.sendFile(file);
      const etag = `"${icon.logo}"`;
      reply.headers({
        etag,
        'cache-control': query.v === icon.logo ? 'public, max-age=31536000, immutable' : 'no-cache',
      });
      return headers['if-none-match'] === etag
        ? reply.status(304).send()
        : reply.type('image/png').send(icon.bytes);
    });
  }
}
