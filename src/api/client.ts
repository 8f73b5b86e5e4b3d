import { basePath } from '#contract/endpoint';
import { languageOf } from '#contract/language';
import { createClient } from './create-client';
import { fetchWithHeadStart } from './head-start';
import { createLock } from './lock';
import { createPageCredentials } from './page-credentials';
import { repeatingWrites } from './repeat-writes';
import { createTransport } from './transport';
import { upload } from './upload';
import { openSessionStore } from './vault';

// The page's one client. The worker wires its own from the same parts.

const sessionStore = openSessionStore();

const pageLanguage = () => languageOf(document.documentElement.lang);

export const lock = createLock(sessionStore);
export const credentials = createPageCredentials(sessionStore);
export const transport = createTransport({
  baseUrl: location.origin + basePath,
  language: pageLanguage,
  fetch: fetchWithHeadStart,
  upload,
});
export const client = createClient(repeatingWrites(transport), credentials, lock);
export const { call, reachability } = client;
