import { singleSignOnApi } from '#contract/single-sign-on';
import { open, preparedWrite, read, write } from '../../http/route';
import { endSessions, tokensFor } from '../../identity/sessions';
import type { Signer } from '../../identity/tokens';
import { ruleBroken } from '../../refusal';
import { refuseStrongerUser } from '../users/rules';
import { getUser } from '../users/service';
import { identityOf, linkedUserId } from './identities';
import { refused, visitIsOver } from './refusals';
import { finishSignIn } from './sign-in';
import { beginVisit, changeVisit, redeemVisit, type SingleSignOn } from './visits';

function configured(sso: SingleSignOn | undefined) {
  if (sso) return sso;
  throw ruleBroken({ en: 'This server has no single sign-on', zh: '该服务器未启用单点登录' });
}

export const singleSignOnRoutes = (signer: Signer, sso: SingleSignOn | undefined) => [
  open(singleSignOnApi.begin, (call) => beginVisit(call, configured(sso), call.body.freshness)),
  open(singleSignOnApi.finish, async (call) =>
    tokensFor(signer, await finishSignIn(call, configured(sso)), call.now),
  ),
];

export const identityRoutes = (sso: SingleSignOn | undefined) => [
  preparedWrite(singleSignOnApi.confirm, async (call) => {
    const { issuer, label } = configured(sso).settings;
    const { visit, person } = await redeemVisit(call, configured(sso), call.body);
    if (!visit.mustBeFresh || visit.startedSessionId) throw visitIsOver();
    return async ({ db, actor, audit }) => {
      if ((await linkedUserId(db, issuer, person.subject)) !== actor.id) {
        throw refused(
          `You signed in to ${label} as someone else. Try again with your own account`,
          `你在 ${label} 登录的是其他人的账号，请用自己的账号重试`,
        );
      }
      await changeVisit(db, call.body.secret).set({ confirmedSessionId: actor.sessionId }).execute();
      audit({ recordId: actor.id });
      return null;
    };
  }),

  read(singleSignOnApi.identity, async ({ db, actor, params }) => {
    const { id } = await getUser(db, actor, params.id);
    const identity = sso && (await identityOf(db, sso.settings.issuer, id));
    if (!identity) return null;
    const { issuer, subject, createTime } = identity;
    return { issuer, subject, createTime: new Date(createTime).toISOString() };
  }),

  write(singleSignOnApi.unlink, async (call) => {
    const { db, actor, params } = call;
    await refuseStrongerUser(call, await getUser(db, actor, params.id));
    const { numDeletedRows } = await db
      .deleteFrom('identities')
      .where('userId', '=', params.id)
      .executeTakeFirst();
    if (numDeletedRows === 0n) return null;

    await db
      .updateTable('users')
      .set({ passwordState: 'none' })
      .where((user) => user.and({ id: params.id, passwordState: 'provider' }))
      .execute();
    call.stamp('users', [params.id]);
    // The link may have let the wrong person in.
    await endSessions(call, (session) => session('userId', '=', params.id).and('id', '!=', actor.sessionId));
    return null;
  }),
];
