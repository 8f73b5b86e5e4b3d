import { userFileApi } from '#contract/user-files';
import { oneAtATime } from '../../files/one-at-a-time';
import { preparedWrite, read } from '../../http/route';
import { exportRejected } from './export';
import { importUsers, refuseUpdateWithoutRight } from './import';
import { progressOf } from './progress';
import { rosterTemplate } from './template';

export function userFileRoutes() {
  // An import holds all its rows in memory until it ends.
  const inTurn = oneAtATime();

  return [
    read(userFileApi.template, (call) => rosterTemplate(call, call.query.format)),
    read(userFileApi.progress, (call) => progressOf(call, call.params.id)),
    read(userFileApi.rejected, (call) => exportRejected(call, call.params.id, call.query.format)),

    preparedWrite(userFileApi.import, async (call) => {
      refuseUpdateWithoutRight(call.actor, call.query);
      const file = await call.upload();
      return inTurn(() => importUsers(call, file, call.query));
    }),
  ];
}
