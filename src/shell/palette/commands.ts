import {
  Languages,
  LockKeyhole,
  LogOut,
  type LucideIcon,
  Monitor,
  Moon,
  Plus,
  RefreshCw,
  Settings,
  Sun,
  UsersRound,
} from 'lucide-react';
import { isExternal } from '#contract/menus';
import { flatten } from '#contract/tree';
import { showError } from '@/actions/error-text';
import { isSharedDevice } from '@/api/own-storage';
import { common } from '@/i18n/common';
import { inBothLanguages, type Messages, useLanguage } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { isQueued } from '@/manage/saving/write';
import { linkTo } from '@/manage/view';
import { useIsOffline } from '@/offline/react';
import { setPreference } from '@/preferences/preferences';
import { useCan } from '@/session/can';
import { addressOfPage, findPage, titleOf, usePageTree } from '@/session/pages';
import { setSyncPanelOpen } from '@/sync/status/sync-panel-state';
import type { FixedPath } from '@/ui/address';
import { menuIcon } from '@/ui/menu-icons';
import { confirmSignOut } from '../confirm-sign-out';
import { useFullscreen } from '../fullscreen';
import { useMenuEntries } from '../menu-entries';
import { shellMessages } from '../messages';
import { settingsMessages } from '../settings/messages';
import { useOpenLink } from '../tabs/links';
import { paletteMessages } from './messages';

export interface Command {
  id: string;
  label: string;
  note?: string;
  Icon: LucideIcon;
  run: () => void;
}

/** Each with the texts by which it is found, in both languages. */
export type Findable = Command & { texts: string[] };

/** Hidden from the menu, but reached from the header. */
const personalPaths: FixedPath[] = ['/profile', '/my-notice'];

export function usePages(): Findable[] {
  const openLink = useOpenLink();
  const tree = usePageTree();
  const language = useLanguage();
  const inMenu = flatten(useMenuEntries()).flatMap(({ page, children }) => (children.length > 0 ? [] : page));
  const personal = personalPaths.flatMap((path) => findPage(tree, path)?.page ?? []);
  return [...inMenu, ...personal].map((page) => ({
    id: page.key,
    label: titleOf(page, language),
    note: page.trail.map((above) => titleOf(above, language)).join(' / '),
    texts: [titleOf(page, 'en'), titleOf(page, 'zh-cn')],
    // A reading goes with the field that it is of.
    title: page.meta.title,
    pinyin: page.meta.pinyin,
    Icon: menuIcon(page.meta.icon, false),
    run: () =>
      isExternal(page.path) ? void open(page.path, '_blank', 'noreferrer') : openLink(addressOfPage(page)),
  }));
}

const action = <Key extends string>(
  messages: Messages<Key>,
  key: Key,
  Icon: LucideIcon,
  run: () => void,
) => ({
  id: `${messages.namespace} ${key}`,
  label: messages.t(key),
  texts: inBothLanguages(messages, key),
  Icon,
  run,
});

const lock = (isSwitch: boolean) => () =>
  void import('@/session/shared/unlocked').then(({ lockDevice }) => lockDevice({ isSwitch }));

const lockActions = () => [
  action(paletteMessages, 'lock', LockKeyhole, lock(false)),
  action(paletteMessages, 'switchUser', UsersRound, lock(true)),
];

export function useActions(collections: readonly Collection[], onSettings: () => void): Findable[] {
  const openLink = useOpenLink();
  const tree = usePageTree();
  const can = useCan();
  const offline = useIsOffline();
  const language = useLanguage();
  const fullscreen = useFullscreen();

  const adding = collections.flatMap((collection) => {
    const address = collection.addressOfNew?.(tree) ?? linkTo(tree, collection.view)?.({ add: '1' });
    // A record whose path has further parameters is added from its parent's page.
    if (!address || collection.params || collection.isClosed || !can(collection.api.create.access)) return [];
    if (offline && !isQueued(collection)) return [];
    return action(collection.messages, 'create', Plus, () => openLink(address));
  });
  const switchLanguage = () => setPreference('language', language === 'en' ? 'zh-cn' : 'en');

  return [
    ...adding,
    action(paletteMessages, 'sync', RefreshCw, () => setSyncPanelOpen(true)),
    action(settingsMessages, 'title', Settings, onSettings),
    action(paletteMessages, 'light', Sun, () => setPreference('theme', 'light')),
    action(paletteMessages, 'dark', Moon, () => setPreference('theme', 'dark')),
    action(paletteMessages, 'auto', Monitor, () => setPreference('theme', 'auto')),
    { ...action(paletteMessages, 'otherLanguage', Languages, switchLanguage), note: common.t('language') },
    ...(fullscreen ? [action(settingsMessages, fullscreen.label, fullscreen.Icon, fullscreen.toggle)] : []),
    ...(isSharedDevice() ? lockActions() : []),
    action(shellMessages, 'signOut', LogOut, () => void confirmSignOut().catch(showError)),
  ];
}
