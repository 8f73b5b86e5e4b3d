import { departmentApi } from '#contract/departments';
import { userFileApi } from '#contract/user-files';
import { userApi } from '#contract/users';
import { scene } from './server-scene';

/** A scene with ways to import, and to see who is there besides the administrator. */
export async function rosterScene(options?) {
  const stage = await scene(options);
  const { admin } = stage;
  const [hq] = await admin.must(departmentApi.options);
  return {
    ...stage,
    hq: hq?.value,
    importing: (
      file: File,
      { mapping, ...query }: { mapping?: object } = {},
      caller: Pick<typeof admin, 'must'> = admin,
    ) => caller.must(userFileApi.import, { file, query, fields: { mapping } }),
    people: async () => {
      const { list } = await admin.must(userApi.page, { query: { pageSize: 1000, field: 'username' } });
      return list.filter(({ username }) => username !== 'admin');
    },
  };
}
