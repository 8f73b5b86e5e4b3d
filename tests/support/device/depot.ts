import { userApi } from '#contract/users';
import { picturedReports } from '../attachments';
import { designType } from '../record-types';
import { scene } from '../server-scene';
import { changesTo } from './record-changes';
import { openSharedDevice } from './shared-device';

/** Two people who may report faults, and a shared tablet on which neither has enrolled yet. */
export async function depot() {
  const stage = await scene();
  const { server, admin } = stage;
  const type = await designType(admin, picturedReports);
  const perms = ['query', 'add', 'edit'].map(type.permission);
  const [ana, bo] = [
    await server.addUser({ username: 'ana', perms }),
    await server.addUser({ username: 'bo', perms }),
  ];
  const tablet = await openSharedDevice(() => server);
  return {
    ...stage,
    type,
    tablet,
    ana,
    bo,
    ...changesTo(type),
    /** The writes that the log has, oldest first. */
    written: async () =>
      (
        await server.db
          .selectFrom('auditLog')
          .select(['username', 'recordName'])
          .where('resource', '=', type.resource)
          .where('reason', 'is', null)
          .orderBy('id')
          .execute()
      ).map(({ username, recordName }) => `${username}: ${JSON.parse(recordName).en}`),
    /** Enrols someone, who queues these and locks. */
    leave: async (account, ...changes) => {
      const shift = await tablet.enrol(account);
      await shift.queue(...changes);
      shift.lock();
    },
    setStatus: (id, status) => admin.must(userApi.update, { params: { id }, body: { status } }),
  };
}
