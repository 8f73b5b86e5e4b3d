import { withoutCaseOrAccents } from '#contract/fold';
import { holds } from '#contract/permissions';
import { cleanIdentifier } from '#contract/text/clean';
import type { User } from '#contract/users';
import type { Reader } from '../../http/route';
import { foldedKey } from '../../imports/cells/look-up';
import type { Line, Match } from '../../imports/importer';
import { textOf } from '../../spreadsheets/sheet';
import { visibleUsers, withRoleIds } from '../users/lists';

const problems = {
  taken: { en: 'This username is taken', zh: '该用户名已被使用' },
  several: {
    en: 'More than one account has a username that looks like this. Edit the one you mean in Users',
    zh: '有多个账号的用户名与此相似，请在用户管理中直接编辑',
  },
  sharedEmail: {
    en: 'More than one account has this email address. Give the row a username',
    zh: '有多个账号使用该邮箱，请为该行填写用户名',
  },
};

const spellingOf = (username: string) => withoutCaseOrAccents(cleanIdentifier(username));

/**
 * Looks these rows' users up at once, and returns the function that tells whom one of them means. A row that has an
 * email address in place of a username, as `byEmail`, also means whoever has that address already.
 */
export async function accountsNamed({ db, actor }: Reader, lines: readonly Line[]) {
  const keysIn = (column: string) => lines.flatMap(({ cells }) => foldedKey(textOf(cells[column])) || []);
  const [usernames, emails] = [keysIn('username'), keysIn('byEmail')];
  if (usernames.length === 0) return (): Match<User> => ({ key: '' });

  const all = await db
    .selectFrom('users')
    .select(['id', 'username', 'usernameFold'])
    .where('usernameFold', 'in', usernames)
    .execute();
  const byFold = new Map<string | null, typeof all>();
  for (const one of all) byFold.set(one.usernameFold, [...(byFold.get(one.usernameFold) ?? []), one]);

  // Without one of these, "unchanged" would confirm a guess at someone's details.
  const maySee = holds(actor, ['sys:user:query', 'sys:user:edit', 'sys:user:export']);
  const seen = async (column: 'id' | 'emailFold', values: string[]) =>
    maySee && values.length > 0
      ? withRoleIds(db, await visibleUsers(db, actor).where(column, 'in', values).execute())
      : [];
  const users = new Map(
    (
      await seen(
        'id',
        all.map(({ id }) => id),
      )
    ).map((user) => [user.id, user]),
  );
  const addressed = await seen('emailFold', emails);

  return ({ cells }: Line): Match<User> => {
    const username = textOf(cells.username);
    const key = foldedKey(username);
    const alike = byFold.get(key) ?? [];
    if (alike.length === 0) {
      const [stored, another] = cells.byEmail
        ? addressed.filter(({ email }) => foldedKey(email) === key)
        : [];
      return another
        ? { key, problem: problems.sharedEmail }
        : { key: stored ? foldedKey(stored.username) : key, stored };
    }
    // Release 2.0.0 let `møller` in beside `moller`. A row must then spell the one that it is to change.
    const [meant, another] =
      alike.length > 1 ? alike.filter((one) => spellingOf(one.username) === spellingOf(username)) : alike;
    if (!meant || another) return { key: '', problem: problems.several };
    const stored = users.get(meant.id);
    return { key: alike.length > 1 ? meant.id : key, ...(stored ? { stored } : { problem: problems.taken }) };
  };
}
