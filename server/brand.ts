import { nameIn } from '#contract/brand-basics';
import type { Language } from '#contract/language';
import type { Db } from './db/schema';

export const readBrand = (db: Db) =>
  db.selectFrom('brand').select(['name', 'nameEn', 'color', 'logo']).executeTakeFirstOrThrow();

/** What the console is called, for a mail, a text message or a notification. */
export const brandName = async (db: Db, language: Language) => nameIn(await readBrand(db), language);
