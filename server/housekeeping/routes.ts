import { configApi } from '#contract/config';
import { day } from '../clock';
import { instantOf } from '../db/times';
import { preparedWrite, read, write } from '../http/route';
import { invalidField, ruleBroken } from '../refusal';
import { clockDoubt, heldBack, trustTime } from '../trusted-time';
import type { CleanUp } from './schedule';

export const cleanUpRoutes = (cleanUp: CleanUp) => [
  preparedWrite(configApi.refresh, async ({ db, now }) => {
    const isFinished = await cleanUp();
    const doubt = await clockDoubt(db, now);
    if (doubt) throw ruleBroken(heldBack(doubt));
    return () => Promise.resolve(isFinished ? null : { unfinished: true as const });
  }),

  read(configApi.clock, async ({ db, now }) => ({
    time: new Date(now).toISOString(),
    trustedTime: instantOf((await clockDoubt(db, now))?.trusted ?? null),
  })),

  write(configApi.confirmClock, async ({ db, now, body, publish }) => {
    if (Math.abs(Date.parse(body.time) - now) > day) {
      const shown = new Date(now).toISOString();
      throw invalidField('time', {
        en: `The server’s clock reads ${shown}, more than a day from this time. Set the one that is wrong`,
        zh: `服务器时间为 ${shown}，与该时间相差超过一天。请先校正有误的时钟`,
      });
    }
    await trustTime(db, now);
    publish({ type: 'changed', resource: 'config' });
    return null;
  }),
];
