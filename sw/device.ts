import { announceWrite, onOldReleaseWrite } from '@/offline/announce-writes';
import { openDeviceDatabase } from '@/offline/device-database';
import { createDictionaryStore } from '@/offline/dictionary-store';
import { createOutbox } from '@/offline/outbox';
import { createStoredReads } from '@/offline/stored-reads';

const database = openDeviceDatabase();

export const outbox = createOutbox(database, announceWrite);
onOldReleaseWrite(() => outbox.invalidate());

export const storedReads = createStoredReads(database);
export const dictionaryStore = createDictionaryStore(database);
