import { receiptApi } from '#contract/receipts';
import { sessionApi } from '#contract/sessions';
import { ordinaryWrite, read, write } from '../../http/route';
import { findMissing, receiptLock, withdrawKey } from '../../http/writes/receipt-store';
import { authorize } from '../../identity/actor';
import { endSessions } from '../../identity/sessions';
import { refuseStrongerUser } from '../users/rules';
import { getUser } from '../users/service';
import { ownDevices, sessionPage } from './store';

export const sessionRoutes = [
  read(sessionApi.mine, ownDevices),
  read(sessionApi.page, (call) => sessionPage(call, call.query)),

  ordinaryWrite(
    receiptApi.withdraw,
    ({ actor, body }) => [receiptLock(actor.id, body.key)],
    (call) => withdrawKey(call, call.actor.id, call.body.key),
  ),

  read(receiptApi.missing, ({ db, actor, query }) => findMissing(db, actor.id, query.keys, query.files)),

  write(sessionApi.end, async (call) => {
    const { db, actor, params } = call;
    const session = await db
      .selectFrom('sessions')
      .select(['userId', 'address'])
      .where('id', '=', params.id)
      .executeTakeFirst();
    if (!session) return null;

    if (session.userId !== actor.id) authorize(actor, 'sys:session:delete');
    const user = await getUser(db, actor, session.userId);
    await refuseStrongerUser(call, user);
    await endSessions(call, (row) => row('id', '=', params.id));
    // Filed under its user, whose history then shows it.
    call.audit({ recordId: user.id, before: { username: user.username, address: session.address } });
    return null;
  }),
];
