import { codes } from '#contract/codes';
import { basePath } from '#contract/endpoint';
import { type Language, say, type Wording } from '#contract/language';
import { type LogEntry, moduleName } from '#contract/logs';
import { isTypeResource, keyOfResource } from '#contract/records/names';
import { minute } from '../../clock';
import { deviceOf } from '../../http/user-agent';
import { rowCountOf } from './export-entries';
import { withUsername } from './people';
import type { StoredEntry } from './store';
import { actions, isExport, nounOf, particulars, summaries, withList, wordedAs } from './wording';

/** Every change goes through the outbox. Only one that waited there is worth a second time. */
const lateMs = minute;

export const storedWording = (json: string | null, language: Language) =>
  json ? say(JSON.parse(json) as Wording, language) : null;

/** The record's name at the time, and for a user their username too. */
function nameOf({ recordName, person }: StoredEntry, language: Language) {
  const name = storedWording(recordName, language);
  return person ? say(withUsername({ ...person, nickname: name ?? person.nickname }), language) : name;
}

/** The kind of record and its name. */
export function subjectOf(entry: StoredEntry, language: Language) {
  const noun = say(nounOf(entry.resource), language);
  const name = nameOf(entry, language);
  return name === null ? noun : say({ en: `${noun} ${name}`, zh: `${noun}“${name}”` }, language);
}

function contentOf(entry: StoredEntry, language: Language) {
  const { changes, recordId, resource } = entry;
  const action = wordedAs(entry.action);
  const wording =
    particulars.find((one) => one.action === action && changes?.includes(one.mark))?.wording ??
    (recordId === null ? summaries[action] : undefined) ??
    actions[action] ??
    actions[action.replace(/ .*/, '')];
  if (!wording) return entry.action;
  const text = withList(say(wording, language), resource, language === 'en' ? 'en' : 'zh');
  return text.replace(/\{what\}|\{name\}/, (slot) =>
    slot === '{what}' ? subjectOf(entry, language) : (nameOf(entry, language) ?? ''),
  );
}

const filledIn = (path: string, { resource, recordId }: StoredEntry) =>
  path
    .replace(':key', () => (isTypeResource(resource) ? keyOfResource(resource) : (recordId ?? ':key')))
    .replace(/:ids?\b/, () => recordId ?? '');

export function presentEntry(entry: StoredEntry, language: Language): LogEntry {
  // What was done on the command line has no path.
  const path = / (\/.*)/.exec(entry.action)?.[1];
  return {
    id: entry.id,
    createTime: new Date(entry.time).toISOString(),
    module: say(moduleName(entry.resource), language),
    content: contentOf(entry, language) + (isExport(entry.action) ? rowCountOf(entry, language) : ''),
    operator: entry.nickname ?? '',
    username: entry.username ?? '',
    requestUri: path ? basePath + filledIn(path, entry) : '',
    ip: entry.address,
    ...deviceOf(entry.userAgent),
    executionTime: entry.durationMs,
    outcome: entry.outcome === codes.success ? 'success' : 'failure',
    reason: storedWording(entry.reason, language),
    madeAt:
      entry.madeAt !== null && entry.time - entry.madeAt > lateMs
        ? new Date(entry.madeAt).toISOString()
        : null,
    device: entry.deviceName,
    carried: entry.isCarried === 1,
    repeated: entry.repeats
      ? { count: entry.repeats + 1, until: new Date(entry.lastTime ?? entry.time).toISOString() }
      : null,
  };
}
