import { configList } from '../config';
import { departmentList } from '../departments';
import { dictionaryList } from '../dictionaries';
import { itemList } from '../dictionary-items';
import type { Field } from '../fields/kinds';
import type { Permission } from '../permissions';
import { roleList } from '../roles';
import { userList } from '../users';
import type { Description } from './description';
import { isTypeResource } from './names';

/** What the log, and a link, need to know of a kind of record. The description of a list is one. */
export interface RecordKind extends Pick<
  Description,
  'name' | 'noun' | 'englishTitleField' | 'scoped' | 'derived' | 'archived'
> {
  resource: string;
  /** Absent where a record has no name. */
  titleField?: string;
  /** If not `resource` with underscores. Null if its name is in no table's column. */
  table?: string | null;
  /** The permission to list it. Without one, the log shows its values to any reader. */
  access?: Permission;
  fields?: readonly Field[];
  /** Its entries tell of people using the console, not managing it, and the dashboard leaves them out. */
  isRoutine?: boolean;
}

const notice = { noun: { en: 'notice', zh: '通知' }, titleField: 'title', table: 'notices' };

const builtIn: RecordKind[] = [
  {
    resource: 'sessions',
    name: { en: 'Sign-in', zh: '登录' },
    noun: { en: 'session', zh: '会话' },
    access: 'sys:session:query',
    isRoutine: true,
  },
  userList,
  roleList,
  {
    resource: 'menus',
    name: { en: 'Menus', zh: '菜单' },
    noun: { en: 'menu', zh: '菜单' },
    titleField: 'name',
    englishTitleField: 'nameEn',
    access: 'sys:menu:query',
  },
  departmentList,
  dictionaryList,
  itemList,
  // Who may read a notice depends on whom it was sent to, not on a permission.
  { ...notice, resource: 'notices', name: { en: 'Notices', zh: '通知公告' }, scoped: true },
  { ...notice, resource: 'my-notices', name: { en: 'Notices read', zh: '通知阅读' }, isRoutine: true },
  {
    resource: 'chat',
    name: { en: 'Chat room', zh: '聊天室' },
    noun: { en: 'chat message', zh: '聊天消息' },
    titleField: 'senderName',
    table: 'chat_messages',
    isRoutine: true,
  },
  {
    resource: 'images',
    name: { en: 'Images', zh: '图片' },
    noun: { en: 'image', zh: '图片' },
    titleField: 'name',
    isRoutine: true,
  },
  configList,
  {
    resource: 'devices',
    name: { en: 'Devices', zh: '设备管理' },
    noun: { en: 'device', zh: '设备' },
    titleField: 'name',
    access: 'sys:device:query',
    isRoutine: true,
  },
  {
    resource: 'api-keys',
    name: { en: 'API keys', zh: '接口密钥' },
    noun: { en: 'API key', zh: '接口密钥' },
    titleField: 'name',
    access: 'sys:api-key:query',
  },
  {
    resource: 'logs',
    name: { en: 'Log', zh: '系统日志' },
    noun: { en: 'log entry', zh: '日志' },
    isRoutine: true,
  },
  { resource: 'bin', name: { en: 'Bin', zh: '回收站' }, noun: { en: 'deleted record', zh: '已删除的记录' } },
  {
    resource: 'record-types',
    name: { en: 'Record types', zh: '记录类型' },
    noun: { en: 'record type', zh: '记录类型' },
    titleField: 'name',
    englishTitleField: 'nameEn',
    table: null,
    access: 'sys:record-type:query',
  },
];

const kinds = new Map(builtIn.map((kind) => [kind.resource, kind]));

/** Every kind of record that this process knows. Ask at each use: kinds come and go while it runs. */
export const recordKinds = {
  get: (resource: string) => kinds.get(resource),
  all: () => [...kinds.values()],
  /** Takes the place of any with the same resource. Returns the function that takes it out again. */
  register(kind: RecordKind) {
    kinds.set(kind.resource, kind);
    return () => {
      if (kinds.get(kind.resource) === kind) kinds.delete(kind.resource);
    };
  },
};

export const tableOf = ({ resource, table }: Pick<RecordKind, 'resource' | 'table'>) =>
  table ?? (isTypeResource(resource) ? 'records' : resource.replaceAll('-', '_'));
