import type { FastifyInstance } from 'fastify';
import { chatApi } from '#contract/chat';
import { basePath } from '#contract/endpoint';
import { logApi } from '#contract/logs';
import { backgroundOf } from './background';
import type { Storage } from './db/transaction';
import { cleanUpRoutes } from './housekeeping/routes';
import { scheduleHousekeeping } from './housekeeping/schedule';
import { turnsOn, withBatches } from './http/batch';
import { bindRoutes } from './http/binder';
import { createServer, type HttpOptions } from './http/server';
import { identifyListener } from './identity/actor';
import type { Passwords } from './identity/passwords';
import { endedAmong } from './identity/sessions';
import { loadSigner } from './identity/tokens';
import { serveBroker } from './live/broker';
import { holdersAmong } from './modules/access/grants';
import { accountRoutes } from './modules/account/routes';
import { type ActivityCounter, activityCounter } from './modules/activity/counting';
import { apiKeyRoutes } from './modules/api-keys/routes';
import { publicAllowances } from './modules/auth/allowances';
import { authRoutes } from './modules/auth/routes';
import { binRoutes } from './modules/bin/routes';
import { serveBrand } from './modules/brand/files';
import { brandRoute } from './modules/brand/routes';
import { chatRoutes } from './modules/chat/routes';
import { findMessages } from './modules/chat/store';
import type { Channels } from './modules/codes/channels';
import { configRoutes } from './modules/config/routes';
import { scheduleDeliveries } from './modules/deliveries/sender';
import { departmentFileRoutes } from './modules/department-files/routes';
import { departmentRoutes } from './modules/departments/routes';
import { deviceContactRoutes } from './modules/devices/contact-routes';
import { deviceRoutes } from './modules/devices/routes';
import { dictionaryRoutes } from './modules/dictionaries/routes';
import { itemRoutes } from './modules/dictionary-items/routes';
import { imageRoutes } from './modules/images/routes';
import { itemFileRoutes } from './modules/item-files/routes';
import { logRoutes } from './modules/logs/routes';
import { menuRoutes } from './modules/menus/routes';
import { myNoticeRoutes } from './modules/my-notices/routes';
import { noticeRoutes } from './modules/notices/routes';
import { readableNotices } from './modules/notices/store';
import { departmentNamesRoute, peopleNamesRoute } from './modules/options/names';
import { departmentOptionsRoute, peopleRoute } from './modules/options/routes';
import { parcelRoute } from './modules/parcels/routes';
import { profileRoutes } from './modules/profile/routes';
import { loadPushKeys } from './modules/push/keys';
import { pushRoutes } from './modules/push/routes';
import type { PushSettings } from './modules/push/services';
import { outstandingUsers } from './modules/recipients/outstanding';
import { type CodedType, installCodedTypes } from './modules/record-types/coded';
import { designerRoutes } from './modules/record-types/designer-routes';
import { recordTypeRoutes } from './modules/record-types/routes';
import { recoveryRoutes } from './modules/recovery/routes';
import { roleRoutes } from './modules/roles/routes';
import { sessionRoutes } from './modules/sessions/routes';
import { openIdProvider, type Provider } from './modules/single-sign-on/provider';
import { identityRoutes, singleSignOnRoutes } from './modules/single-sign-on/routes';
import { policyOf, type SingleSignOnSettings } from './modules/single-sign-on/settings';
import { twoFactorRoutes } from './modules/two-factor/routes';
import { userFileRoutes } from './modules/user-files/routes';
import { picturedUsers } from './modules/users/avatars';
import { userExportRoute } from './modules/users/export';
import { userRoutes } from './modules/users/routes';
import { scheduleSignInAnnouncements } from './modules/users/sign-ins';
import { ownServers } from './own-modules';
import { attachmentRoutes } from './record-routes/attachments';
import { knowingTypes } from './record-routes/for-each-type';
import { recordRoutes, routesOfTypes } from './record-routes/routes';
import { reasonOf } from './startup-error';
import { registerTeamRecords } from './team-modules';

export interface AppOptions extends Storage, HttpOptions, PushSettings {
  passwords: Passwords;
  /** How verification codes are delivered. */
  channels?: Channels | undefined;
  singleSignOn?: SingleSignOnSettings | undefined;
  /** In place of the one that those settings name. */
  provider?: Provider;
  requestsPerMinute?: number | undefined;
  /** Turns on the metrics, for whoever brings it. */
  metricsToken?: string | undefined;
  /** For a caller that counts visits of its own. */
  activity?: ActivityCounter;
  /** The types that a team declares in code. */
  coded?: readonly CodedType[];
}

/** The whole server on an open database. It never listens, and closing it leaves the database open. */
export async function buildApp(options: AppOptions): Promise<FastifyInstance> {
  const {
    db,
    clock,
    bus,
    secretsKey,
    passwords,
    channels = {},
    requestsPerMinute = 10_000,
    coded = [],
  } = options;
  const storage = { db, clock, bus, secretsKey };
  const signer = await loadSigner(storage);
  registerTeamRecords();
  await installCodedTypes(storage, coded);

  const app = await createServer(options);
  serveBrand(app, db, options.web);
  const background = backgroundOf(app);
  const activity = options.activity ?? activityCounter(db, (error) => app.log.error(reasonOf(error)));
  app.addHook('onClose', activity.store);
  const { onlineUsers } = await serveBroker(app, {
    bus,
    identify: (authorization) => identifyListener({ db, now: clock.now() }, signer, authorization),
    outstandingAmong: (noticeId, userIds) => outstandingUsers(db, noticeId, userIds),
    endedAmong: (sessionIds) => endedAmong(db, clock.now(), sessionIds),
    logReadersAmong: (userIds) => holdersAmong(db, logApi.page.access, userIds),
    chat: {
      findMessages: (ids) => findMessages(db, ids),
      membersAmong: (userIds) => holdersAmong(db, chatApi.history.access, userIds),
    },
  });
  const policy = policyOf(options.singleSignOn);
  const singleSignOn = options.singleSignOn && {
    settings: options.singleSignOn,
    provider: options.provider ?? (await openIdProvider(options.singleSignOn, (text) => app.log.warn(text))),
  };
  const cleanUp = await scheduleHousekeeping(app, storage);
  scheduleSignInAnnouncements(app, storage);
  const { pushHosts, pushContact } = options;
  const push = { pushHosts, pushContact, keys: await loadPushKeys(storage) };
  scheduleDeliveries(app, storage, { ...push, channels });
  if (options.metricsToken) (await import('./http/metrics')).serveMetrics(app, db, options.metricsToken);
  await app.register(bindRoutes, {
    prefix: basePath,
    storage,
    signer,
    passwords,
    activity,
    requestsPerMinute,
    publicAllowances: (route, request) => publicAllowances(signer, route, request),
    routesFor: (actor) => routesOfTypes(db, actor),
    routes: withBatches(app, {
      sessions: [
        ...authRoutes(signer, passwords, channels, policy),
        ...singleSignOnRoutes(signer, singleSignOn),
        ...recoveryRoutes(passwords, channels, background, policy),
        ...sessionRoutes,
      ],
      users: [
        ...accountRoutes(passwords, policy),
        ...identityRoutes(singleSignOn),
        ...profileRoutes(storage, passwords, channels, background),
        ...twoFactorRoutes(passwords),
        ...userRoutes(passwords, policy),
        userExportRoute,
        ...userFileRoutes,
        peopleRoute,
        peopleNamesRoute,
      ],
      'api-keys': apiKeyRoutes,
      roles: roleRoutes,
      menus: menuRoutes(ownServers.map(({ page }) => page)),
      departments: [
        ...departmentRoutes,
        ...departmentFileRoutes,
        departmentOptionsRoute,
        departmentNamesRoute,
      ],
      dictionaries: dictionaryRoutes,
      'dictionary-items': [...itemRoutes, ...itemFileRoutes],
      notices: noticeRoutes,
      'my-notices': myNoticeRoutes,
      push: pushRoutes(storage, push.keys, push),
      chat: chatRoutes(onlineUsers),
      images: imageRoutes({ notices: readableNotices, users: picturedUsers }),
      config: [...configRoutes, ...cleanUpRoutes(cleanUp), brandRoute],
      logs: knowingTypes(logRoutes(activity)),
      bin: binRoutes,
      devices: [
        ...deviceContactRoutes(storage, signer),
        ...deviceRoutes,
        parcelRoute(storage, signer, turnsOn(app)),
      ],
      'record-types': [...recordTypeRoutes, ...designerRoutes],
      attachments: attachmentRoutes(storage),
      records: recordRoutes(new Map(coded.map(({ type, rules }) => [type.key, rules]))),
      ...Object.fromEntries(ownServers.map(({ resource, routes }) => [resource, routes])),
    }),
  });

  await app.ready();
  return app;
}
