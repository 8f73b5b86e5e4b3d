import { openSessionStore } from '@/api/vault';
import { announceWrite, onOldReleaseWrite } from '@/offline/announce-writes';
import { createIdentityStore } from '@/offline/contact/identity';
import { openDeviceDatabase } from '@/offline/device-database';
import { createDictionaryStore } from '@/offline/dictionary-store';
import { createOutbox } from '@/offline/outbox/outbox';
import { createStoredReads } from '@/offline/stored-reads';

export const database = openDeviceDatabase();
export const sessionStore = openSessionStore();
export const identity = createIdentityStore(sessionStore);

export const outbox = createOutbox(database, announceWrite);
onOldReleaseWrite(() => outbox.invalidate());

export const storedReads = createStoredReads(database);
export const dictionaryStore = createDictionaryStore(database);
