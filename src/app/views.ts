import { ownModules } from '#contract/own-modules';
import { kindOfModule } from '#contract/records/own-kind';
import { recordKinds } from '#contract/records/registry';
import { chatView } from '@/features/chat/queries';
import { configView } from '@/features/config/queries';
import { departmentsView } from '@/features/departments/queries';
import { dictionariesView, itemsView } from '@/features/dictionaries/queries';
import { logsView } from '@/features/logs/queries';
import { menusView } from '@/features/menus/queries';
import { EditorField } from '@/features/notices/editor/lazy';
import { myNoticesView, noticesView } from '@/features/notices/queries';
import { MyWork } from '@/features/records/queries';
import { rolesView } from '@/features/roles/queries';
import { sessionsView } from '@/features/sessions/queries';
import { usersView } from '@/features/users/queries';
import { pageFor, register } from '@/manage/registry';
import type { View } from '@/manage/view';
import { type LazyView, lazyView } from '@/ui/lazy-view';
import { editables, feeds } from './collections';
import { ownFeatures } from './own-modules';

const NotFound = lazyView(async () => (await import('@/features/errors/error-pages')).NotFoundPage);

export const SetUp = lazyView(async () => (await import('@/features/profile/set-up')).SetUp);

/** The built-in views, under the component names by which routes refer to it. */
const pages: [View | Pick<View, 'components'>, LazyView][] = [
  [
    { components: ['dashboard/index'] },
    lazyView(async () => (await import('@/features/dashboard/dashboard-page')).DashboardPage),
  ],
  [
    { components: ['profile/index'] },
    lazyView(async () => (await import('@/features/profile/profile-page')).ProfilePage),
  ],
  [
    { components: ['error/401'] },
    lazyView(async () => (await import('@/features/errors/error-pages')).ForbiddenPage),
  ],
  [{ components: ['error/404'] }, NotFound],
  [
    { components: ['system/bin/index'] },
    lazyView(async () => (await import('@/features/bin/bin-page')).BinPage),
  ],
  [
    { components: ['system/device/index'] },
    lazyView(async () => (await import('@/features/devices/devices-page')).DevicesPage),
  ],
  [
    { components: ['system/api-key/index'] },
    lazyView(async () => (await import('@/features/api-keys/api-keys-page')).ApiKeysPage),
  ],
  [chatView, lazyView(async () => (await import('@/features/chat/chat-page')).ChatPage)],
  [usersView, lazyView(async () => (await import('@/features/users/users-page')).UsersPage)],
  [
    departmentsView,
    lazyView(async () => (await import('@/features/departments/departments-page')).DepartmentsPage),
  ],
  [
    dictionariesView,
    lazyView(async () => (await import('@/features/dictionaries/dictionaries-page')).DictionariesPage),
  ],
  [itemsView, lazyView(async () => (await import('@/features/dictionaries/items-page')).ItemsPage)],
  [rolesView, lazyView(async () => (await import('@/features/roles/roles-page')).RolesPage)],
  [menusView, lazyView(async () => (await import('@/features/menus/menus-page')).MenusPage)],
  [
    { components: ['system/record-type/index'] },
    lazyView(async () => (await import('@/features/record-types/types-page')).TypesPage),
  ],
  [noticesView, lazyView(async () => (await import('@/features/notices/notices-page')).NoticesPage)],
  [myNoticesView, lazyView(async () => (await import('@/features/notices/my-notices-page')).MyNoticesPage)],
  [configView, lazyView(async () => (await import('@/features/config/config-page')).ConfigPage)],
  [logsView, lazyView(async () => (await import('@/features/logs/logs-page')).LogsPage)],
  [sessionsView, lazyView(async () => (await import('@/features/sessions/sessions-page')).SessionsPage)],
];

register(
  ...pages.map(([view, Page]) => ({ view, Page })),
  ...feeds.map((feed) => ({ feed })),
  ...editables.map((editable) => ({ editable })),
  { history: logsView },
  ...ownFeatures,
);

const ownCollection = (resource: string) =>
  ownFeatures.map(({ editable }) => editable.collection).find((one) => one.resource === resource);

for (const module of ownModules)
  recordKinds.register(kindOfModule(module, ownCollection(module.resource)?.perm));

/** What views load later by themselves. Without a worker, these too are fetched ahead. */
export const parts = [MyWork, EditorField];

export const viewOf = (component = '') => pageFor(component) ?? NotFound;
