import * as z from 'zod/mini';
import { mapping } from '#contract/sheets/import';
import { own } from '@/api/own-storage';
import { savedMappingsKey } from '@/session/saved-choices';
import { useSession } from '@/session/session';
import { carriedOver, type Decisions, hasHeadings } from './decisions';

// How a user's last imports were mapped, newest first, in this browser's local storage.

const entries = z.array(z.object({ list: z.string(), headings: z.array(z.string()), mapping }));

const mostEntries = 20;
/** Local storage is shared with the sign-in and the preferences, which must always find room. */
const mostChars = 200_000;

const storageKey = () => savedMappingsKey(useSession.getState().me.userId);

function read() {
  try {
    return entries.parse(JSON.parse(own.local.getItem(storageKey()) ?? '[]'));
  } catch {
    return [];
  }
}

/** What was decided for the last file with these headings. */
export function recall(list: string, headings: readonly string[]): Decisions | undefined {
  const entry = read().find((one) => one.list === list && hasHeadings(headings, one.headings));
  const { columns = {}, defaults = {}, values = [] } = entry?.mapping ?? {};
  return entry && { columns: carriedOver(columns, entry.headings, headings), defaults, values };
}

export const isBlank = ({ columns, defaults, values }: Decisions) =>
  Object.keys(columns).length + Object.keys(defaults).length + values.length === 0;

/** Takes the place of what `recall` would have found. With nothing decided, that is forgotten. */
export function remember(list: string, headings: string[], decided: Decisions) {
  const stored = read();
  const outdated = stored.filter((one) => one.list === list && hasHeadings(headings, one.headings));
  // A file of rows to fix must not hide the file that it came from.
  const fewest = outdated.find((one) => one.headings.length < headings.length)?.headings ?? headings;
  const kept = stored.filter((one) => !outdated.includes(one));
  if (!isBlank(decided)) kept.unshift({ list, headings: fewest, mapping: decided });
  while (kept.length > mostEntries || JSON.stringify(kept).length > mostChars) kept.pop();
  try {
    own.local.setItem(storageKey(), JSON.stringify(kept));
  } catch {
    // The import has succeeded. Without room, the next one starts from the guesses.
  }
}
