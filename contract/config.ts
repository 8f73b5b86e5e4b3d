import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { idParams, instant, integer, nothing } from './fields';
import { remarkField } from './fields/common';
import { limits } from './limits';
import { pageOf } from './lists';
import { describeList } from './records/list';
import { syncEndpoint } from './sync';
import { created, creating, deleting, updating } from './writes';

export const captchaModes = ['adaptive', 'always', 'off'] as const;

/** The keys that the server reads, each with the values it takes. They cannot be renamed or deleted. */
export const settings = {
  'auth.captcha': z.pipe(z.string().check(z.toLowerCase()), z.enum(captchaModes)),
  'auth.password-min-length': integer(limits.passwordMin, 64),
  'auth.session-idle-days': integer(1, 365),
  'log.retention-days': integer(7, 3650),
  /** With 0, messages stay for ever. */
  'chat.retention-days': integer(0, 3650),
  'device.idle-lock-minutes': integer(1, 720),
  /** With 0, a notice never goes by mail or SMS. */
  'notice.escalation-minutes': integer(0, 1440),
};
export type SettingKey = keyof typeof settings;

/** In English and Chinese. The console shows these in place of the stored names. */
export const settingNames = {
  'auth.captcha': ['Sign-in captcha', '登录验证码'],
  'auth.password-min-length': ['Shortest password', '密码最小长度'],
  'auth.session-idle-days': ['Session length', '会话时长'],
  'log.retention-days': ['Log retention', '日志保留期'],
  'chat.retention-days': ['Chat retention', '聊天记录保留期'],
  'device.idle-lock-minutes': ['Idle time before locking', '闲置锁定时间'],
  'notice.escalation-minutes': ['Wait before mail or SMS', '邮件短信催办时限'],
} as const satisfies Record<SettingKey, unknown>;

export const isSettingKey = (key: string): key is SettingKey => Object.hasOwn(settings, key);

export const configList = describeList({
  resource: 'config',
  access: 'sys:config:query',
  name: { en: 'Config', zh: '系统配置' },
  noun: { en: 'setting', zh: '配置' },
  titleField: 'configKey',
  order: { field: 'configKey', direction: 'ASC' },
  ignoresUnknownFields: true,
  fields: [
    {
      id: 'configName',
      kind: 'text',
      label: { en: 'Name', zh: '名称' },
      required: true,
      maxLength: 50,
      names: 'thing',
    },
    {
      id: 'configKey',
      kind: 'text',
      label: { en: 'Key', zh: '配置键' },
      help: { en: 'Unique, such as depot.opening-hour.', zh: '须唯一，如 depot.opening-hour。' },
      required: true,
      maxLength: 50,
      format: 'code',
      unique: true,
      translations: settingNames,
    },
    {
      id: 'configValue',
      kind: 'text',
      label: { en: 'Value', zh: '配置值' },
      required: true,
      format: 'verbatim',
      searched: false,
    },
    remarkField(100),
  ],
});

/** Each field by itself. `checkedConfigForm` also holds a built-in key to its values. */
const configForm = configList.form;
export type ConfigForm = z.output<typeof configForm>;

export const checkedConfigForm = configForm.check(
  z.check<ConfigForm>(({ value: form, issues }) => {
    if (!isSettingKey(form.configKey)) return;
    const parsed = settings[form.configKey].safeParse(form.configValue, { reportInput: true });
    if (parsed.success) form.configValue = String(parsed.data);
    else
      issues.push(
        ...parsed.error.issues.map((issue) => ({ ...issue, path: ['configValue'] }) as z.core.$ZodRawIssue),
      );
  }),
);

export type Config = z.output<typeof configList.row>;

export const configApi = {
  page: {
    method: 'GET',
    path: '/config/page',
    access: configList.access,
    query: configList.query,
    result: pageOf(configList.row),
  },
  sync: syncEndpoint('config', configList.access, configList.row),
  form: {
    method: 'GET',
    path: '/config/:id/form',
    access: 'sys:config:update',
    params: idParams,
    result: z.extend(configForm, { id: z.string() }),
  },
  create: {
    method: 'POST',
    path: '/config',
    access: 'sys:config:add',
    body: creating(configForm),
    result: created,
  },
  update: {
    method: 'PUT',
    path: '/config/:id',
    access: 'sys:config:update',
    params: idParams,
    body: updating(configForm),
    result: nothing,
  },
  remove: {
    method: 'DELETE',
    path: '/config/:id',
    access: 'sys:config:delete',
    params: idParams,
    body: deleting,
    result: nothing,
  },
  /**
   * A change is in force without it. This removes now, not within ten minutes, what the settings let expire.
   * Where that takes long it answers `unfinished`, and goes on. It is refused while the server doubts its clock.
   */
  refresh: {
    method: 'PUT',
    path: '/config/refresh',
    access: 'sys:config:refresh',
    result: z.nullable(z.object({ unfinished: z.literal(true) })),
  },
  /** `trustedTime` is set while the server doubts its clock, and is what it cleans up by meanwhile. */
  clock: {
    method: 'GET',
    path: '/config/clock',
    access: 'sys:config:query',
    feature: 'clock-check',
    result: z.object({ time: instant, trustedTime: z.nullable(instant) }),
  },
  /** Ends that doubt, if the caller's own `time` is within a day of the server's. */
  confirmClock: {
    method: 'PUT',
    path: '/config/clock',
    access: 'sys:config:refresh',
    feature: 'clock-check',
    body: z.object({ time: z.iso.datetime() }),
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
