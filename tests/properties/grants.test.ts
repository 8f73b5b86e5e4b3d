import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { menuApi, menuTypes } from '#contract/menus';
import { roleApi } from '#contract/roles';
import { flatten, rootId } from '#contract/tree';
import { tickedAmong, withGrants } from '@/features/roles/grants';
import { repeats, seed } from '../support/repeats';
import { scene } from '../support/server-scene';

const { page, directory, button } = menuTypes;

/** Each page has a subject, which most pages list. Buttons act on the first three, so some on their page's. */
const fieldsOf = (n, type) => ({
  type,
  name: `row${n}`,
  routeName: `row${n}`,
  routePath: `row${n}`,
  component: 'profile/index',
  perm: type === button ? `subject${n % 3}:act-${n}` : `subject${n}:${n % 3 === 2 ? 'delete' : 'query'}`,
});
const subjectOf = ({ perm }) => perm.split(':')[0];

const pick = fc.nat(23);
const kind = fc.constantFrom(page, page, directory, button);
const shapes = fc.array(fc.tuple(kind, pick), { minLength: 8, maxLength: 8 });
const step = fc.tuple(
  fc.constantFrom('move', 'move', 'retype', 'tick', 'tick', 'send', 'save'),
  pick,
  pick,
  kind,
);
const steps = fc.array(step, { minLength: 20, maxLength: 20 });

test('however the menu is reshaped, a role gains only what is ticked, and can reach every page that it holds', async () => {
  const { admin, signedIn } = await scene({ requestsPerMinute: 100_000 });
  const kim = await signedIn({ username: 'kim' });
  const params = { id: kim.roleId };
  const permsNow = async () => (await kim.must(accountApi.me)).perms;

  async function run(shape, doings) {
    const top = (
      await admin.must(menuApi.create, { body: { ...fieldsOf('Top', directory), parentId: rootId } })
    ).id;
    const rowsNow = async () =>
      flatten((await admin.must(menuApi.tree)).find(({ id }) => id === top).children);
    const holder = (rows, at) => {
      const ids = [top, ...rows.filter(({ type }) => type !== button).map(({ id }) => id)];
      return ids[at % ids.length];
    };
    try {
      for (const [n, [type, at]] of shape.entries())
        await admin.must(menuApi.create, {
          body: { ...fieldsOf(n, type), parentId: holder(await rowsNow(), at) },
        });

      for (const [doing, which, where, type] of doings) {
        const rows = await rowsNow();
        const row = rows[which % rows.length];
        const [before, base] = [await permsNow(), await admin.must(roleApi.menuIds, { params })];
        const edit = (body) => admin.call(menuApi.update, { params: { id: row.id }, body });
        const grant = (body) => admin.must(roleApi.grant, { params, body });

        if (doing === 'move') await edit({ parentId: holder(rows, where) });
        if (doing === 'retype') await edit(fieldsOf(Number(row.name.slice(3)), type));
        if (doing === 'save') await grant(base);
        if (doing === 'send') await grant([...base, row.id]);
        if (doing === 'tick') {
          const tree = await admin.must(menuApi.options);
          await grant({ base, menuIds: tickedAmong(tree, withGrants(tree, new Set(base), [row.id], true)) });
        }

        const after = await permsNow();
        const ticked = doing === 'tick' || doing === 'send' ? [row] : [];
        const ownPage = rows.filter((other) =>
          ticked.some(
            (one) =>
              one.type === button && one.parentId === other.id && other.perm === `${subjectOf(one)}:query`,
          ),
        );
        const wanted = [...before, ...ticked.map(({ perm }) => perm).filter(Boolean)];
        expect([...wanted, ...ownPage.map(({ perm }) => perm)]).toEqual(expect.arrayContaining(after));
        expect(after).toEqual(expect.arrayContaining(doing === 'retype' ? [] : wanted));

        const held = (await rowsNow()).filter((menu) => menu.type === page && after.includes(menu.perm));
        const opening = flatten(await kim.must(menuApi.routes)).filter(
          ({ component }) => component === 'profile/index',
        );
        expect(opening.map(({ name }) => name)).toEqual(held.map(({ routeName }) => routeName));
      }
    } finally {
      await admin.must(menuApi.remove, { params: { id: top } });
    }
  }

  await fc.assert(fc.asyncProperty(shapes, steps, run), { seed, numRuns: repeats(6, 100) });
});
