import { codes } from '#contract/codes';
import { optionOf } from '#contract/fields/choice';
import { isStatusField } from '#contract/fields/common';
import { type Language, say, type Wording } from '#contract/language';
import type { RecentChange } from '#contract/logs';
import { recordKinds } from '#contract/records/registry';
import { day } from '../../clock';
import type { SignedInCall } from '../../http/route';
import { loggedField } from './logged-fields';
import { withPeople } from './people';
import { subjectOf } from './present';
import { type StoredEntry, visibleEntries } from './store';
import { exportEntries, importing, withList, wordedAs } from './wording';

const shown = 8;
const recentMs = 30 * day;

const settingPassword = 'PUT /user/:id/password/reset';
const revoking = 'PUT /notices/:id/revoke';

/** By method and path, or by method alone. */
const deeds: Partial<Record<string, Wording>> = {
  POST: { en: 'Added {what}', zh: '新增了{what}' },
  DELETE: { en: 'Deleted {what}', zh: '删除了{what}' },
  [settingPassword]: { en: 'Set the password of {what}', zh: '重置了{what}的密码' },
  'PUT /roles/:id/menus': { en: 'Changed the permissions of {what}', zh: '修改了{what}的权限' },
  'PUT /notices/:id/publish': { en: 'Published {what}', zh: '发布了{what}' },
  'POST /notices/:id/remind': { en: 'Sent a reminder of {what}', zh: '发送了{what}的提醒' },
  'PUT /records/:key/:id/assignee': { en: 'Assigned {what}', zh: '指派了{what}' },
  'POST /records/:key/:id/steps/:step': { en: 'Changed the state of {what}', zh: '流转了{what}' },
  'POST /records/:key/:id/comments': { en: 'Commented on {what}', zh: '评论了{what}' },
  'DELETE /record-types/:key': { en: 'Archived {what}', zh: '归档了{what}' },
  'PUT /bin/:id/restore': { en: 'Restored {what}', zh: '恢复了{what}' },
  [revoking]: { en: 'Revoked {what}', zh: '撤回了{what}' },
};
const edited = { en: 'Edited {what}', zh: '修改了{what}' };
const disabled = { en: 'Disabled {what}', zh: '停用了{what}' };
const enabled = { en: 'Enabled {what}', zh: '启用了{what}' };

/** Whether this `status` enables or disables its record. A team's list may mean something else by that field. */
function isSwitch(resource: string, status: unknown) {
  if (status !== 0 && status !== 1) return false;
  const field = loggedField(resource, 'status');
  const hasOwnWords = field.kind !== 'choice' || field.dictionary || optionOf(field, status);
  return isStatusField(field) || !hasOwnWords;
}

function deedOf({ resource, action, changes, disclosed }: StoredEntry): Wording {
  const fields = JSON.parse(changes ?? '{}') as Partial<Record<string, { after?: number }>>;
  if (wordedAs(action) === importing) {
    const [added, updated] = [fields.added?.after ?? 0, fields.updated?.after ?? 0];
    return {
      en: withList(`Imported {list}: ${added} added, ${updated} updated`, resource, 'en'),
      zh: withList(`导入了{list}：新增 ${added} 个，更新 ${updated} 个`, resource, 'zh'),
    };
  }
  const deed = deeds[action] ?? deeds[action.replace(/ .*/, '')];
  if (deed) return deed;
  const status = Object.keys(fields).join() === 'status' ? fields.status?.after : undefined;
  if (disclosed && isSwitch(resource, status)) return status ? enabled : disabled;
  return edited;
}

const present = (entry: StoredEntry, language: Language): RecentChange => ({
  id: entry.id,
  createTime: new Date(entry.time).toISOString(),
  content: say(deedOf(entry), language).replace('{what}', () => subjectOf(entry, language)),
  operator: entry.nickname ?? '',
  recordId: entry.recordId,
});

/** The latest management changes in the caller's scope. An import is told once, by the entry that sums it up. */
export async function recentChanges({ db, now, actor, language }: SignedInCall) {
  const changes = visibleEntries(db, actor)
    .where('time', '>', now - recentMs)
    .where('outcome', '=', codes.success)
    .where((entry) => entry.not(exportEntries))
    // Any other entry without changed fields is of a write that found nothing to do.
    .where((entry) => entry('changes', 'is not', null).or('action', 'in', [settingPassword, revoking]))
    .where((entry) =>
      entry('action', 'not like', `${importing}%`).or(
        entry('action', 'like', importing).and('recordId', 'is', null),
      ),
    )
    .orderBy('time', 'desc')
    .orderBy('id', 'desc')
    .limit(shown);

  // One index walk for each, which never has to step over sign-ins, read marks or chat.
  const latest = [];
  for (const { resource, isRoutine } of recordKinds.all())
    if (!isRoutine) latest.push(...(await changes.where('resource', '=', resource).execute()));
  const newest = latest.toSorted((a, b) => b.time - a.time || (a.id < b.id ? 1 : -1)).slice(0, shown);
  return (await withPeople(db, newest)).map((entry) => present(entry, language));
}
