import type { Permission } from './permissions';

interface BuiltInView {
  /** That of the page which the first run makes for the view. */
  routeName: string;
  /** Without it the view can list nothing. */
  perm: Permission;
}

/** The views that need a permission, by the `component` with which a page names them. */
export const builtInViews = {
  'chat/index': { routeName: 'Chat', perm: 'sys:chat:join' },
  'system/user/index': { routeName: 'User', perm: 'sys:user:query' },
  'system/role/index': { routeName: 'Role', perm: 'sys:role:query' },
  'system/menu/index': { routeName: 'SysMenu', perm: 'sys:menu:query' },
  'system/dept/index': { routeName: 'Dept', perm: 'sys:dept:query' },
  'system/dict/index': { routeName: 'Dict', perm: 'sys:dict:query' },
  'system/dict/dict-item': { routeName: 'DictItem', perm: 'sys:dict-item:query' },
  'system/record-type/index': { routeName: 'RecordType', perm: 'sys:record-type:query' },
  'system/bin/index': { routeName: 'Bin', perm: 'sys:bin:query' },
  'system/notice/index': { routeName: 'Notice', perm: 'sys:notice:query' },
  'system/config/index': { routeName: 'Config', perm: 'sys:config:query' },
  'system/log/index': { routeName: 'Log', perm: 'sys:log:query' },
  'system/session/index': { routeName: 'Session', perm: 'sys:session:query' },
  'system/device/index': { routeName: 'Device', perm: 'sys:device:query' },
  'system/api-key/index': { routeName: 'ApiKey', perm: 'sys:api-key:query' },
} as const satisfies Record<string, BuiltInView>;

export type BuiltInComponent = keyof typeof builtInViews;

const byComponent = new Map<string, BuiltInView>(Object.entries(builtInViews));

// Other servers' name for it, which the console takes too.
byComponent.set('system/dict/data', builtInViews['system/dict/dict-item']);

export const viewOfType = (key: string): BuiltInView => ({
  routeName: `records-${key}`,
  perm: `record:${key}:query`,
});

export function builtInView(component: string) {
  const key = /^records\/([\w-]+)\/index$/.exec(component)?.[1];
  return key ? viewOfType(key) : byComponent.get(component);
}

/** Without a page on this view nobody could put a mistake in the menus right, not even ROOT. */
export const menusComponent: BuiltInComponent = 'system/menu/index';
