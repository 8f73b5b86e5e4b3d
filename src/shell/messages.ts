import { defineMessages } from '@/i18n/messages';

export const shellMessages = defineMessages('shell', {
  menu: ['Menu', '菜单'],
  withUnread: ['{{name}}, {{number}} unread', '{{name}}，{{number}} 条未读'],
  sections: ['Sections', '主菜单'],
  morePages: ['More pages', '更多页面'],
  search: ['Search', '搜索'],
  openMenu: ['Open the menu', '打开菜单'],
  collapseMenu: ['Collapse the menu', '收起菜单'],
  expandMenu: ['Expand the menu', '展开菜单'],
  skip: ['Skip to the page', '跳到页面内容'],
  breadcrumb: ['Breadcrumb', '当前位置'],
  account: ['Account', '账户'],
  profile: ['Personal Center', '个人中心'],
  install: ['Install the app', '安装应用'],
  signOut: ['Sign out', '退出登录'],
  signOutTitle: ['Sign out?', '确定退出登录？'],
  signOutBody: ['You will be signed out in every tab of this browser.', '此浏览器的所有标签页都将退出登录。'],
  signOutOffline: [
    'You are offline. Signing in again needs a connection.',
    '当前处于离线状态，再次登录需要联网。',
  ],
  signOutUnanswered: [
    [
      '1 change was sent, but no answer came. It stays on this device, and is confirmed when you next sign in here.',
      '{{count}} changes were sent, but no answer came. They stay on this device, and are confirmed when you next sign in here.',
    ],
    '{{count}} 项更改已发出，但尚未收到答复。它们会保留在本机，并在你下次登录本机时确认。',
  ],
  signOutUnsent: [
    [
      '1 change has not been sent. If you keep it, it stays on this device and is sent when you next sign in here.',
      '{{count}} changes have not been sent. If you keep them, they stay on this device and are sent when you next sign in here.',
    ],
    '还有 {{count}} 项更改未发送。选择保留后，它们会留在本机，并在你下次在此登录时发送。',
  ],
  keepAndSignOut: ['Keep and sign out', '保留并退出'],
  discardAndSignOut: ['Discard and sign out', '放弃并退出'],

  tabs: ['Open pages', '已打开的页面'],
  tabActions: ['Tab actions', '标签页操作'],
  closeNamed: ['Close {{name}}', '关闭 {{name}}'],
  refresh: ['Refresh', '刷新'],
  close: ['Close', '关闭'],
  others: ['Close others', '关闭其他'],
  left: ['Close to the left', '关闭左侧'],
  right: ['Close to the right', '关闭右侧'],
  all: ['Close all', '关闭全部'],
  crashed: ['This page could not be shown', '无法显示此页面'],
  crashedHint: ['Your other tabs and unsent changes are not affected.', '其他标签页和未发送的更改不受影响。'],
});
