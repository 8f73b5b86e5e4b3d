import { extendMessages } from '@/i18n/messages';
import { collectionMessages } from './collection-messages';

export const messages = extendMessages(collectionMessages, {
  subtitle: [
    "The server's own settings, and keys for your pages. A change is in force at once.",
    '服务器的内置设置，以及供自定义页面使用的配置。修改立即生效。',
  ],
  search: ['Name or key', '名称或配置键'],
  builtIn: ['Built in', '内置'],
  builtInStays: ['The server needs this setting', '服务器需要此配置'],
  cleanUp: ['Clean up now', '立即清理'],
  cleanUpHint: [
    'Ends idle sessions and removes old log entries now, rather than within ten minutes',
    '立即结束闲置会话并删除过期日志，无需等待每十分钟一次的自动清理',
  ],
  cleanedUp: ['Idle sessions and old log entries are removed', '已清理闲置会话和过期日志'],
  cleaningUp: [
    'There is much to remove. The clean-up goes on in the background',
    '待清理的内容较多，清理将在后台继续',
  ],
  heldBack: ['The clean-up is held back', '清理已暂缓'],
  heldBackWhy: [
    'The server’s clock reads {{time}}, but the last time that it trusts is {{trusted}}. If the clock is wrong, set it. If the server was switched off, or restored from a backup, confirm it.',
    '服务器时钟显示 {{time}}，而最后可信的时间是 {{trusted}}。如果时钟有误，请校正；如果服务器曾经停机或从备份恢复，请确认时钟。',
  ],
  confirmClock: ['Confirm the clock', '确认时钟'],
  confirmClockTitle: ['Is the server’s clock right?', '服务器时钟是否正确？'],
  confirmClockBody: [
    'It reads {{time}}. Sessions, log entries and whatever else has expired by then will be removed for good.',
    '它显示 {{time}}。按此时间已过期的会话、日志等内容将被永久删除。',
  ],
  clockConfirmed: ['The clock is confirmed. The next clean-up goes by it', '已确认时钟，下次清理将以它为准'],
  refresh: ['Refresh cache', '刷新缓存'],
  refreshed: ['The cache is refreshed', '缓存已刷新'],

  'about auth.captcha': ['When signing in asks for a captcha.', '登录时何时要求输入验证码。'],
  adaptive: ['After 3 failures', '连续失败 3 次后'],
  always: ['Always', '始终'],
  off: ['Never', '从不'],
  'about auth.password-min-length': [
    'Characters in a new password, from 12 to 64.',
    '新密码至少包含的字符数，12 至 64。',
  ],
  'about auth.session-idle-days': [
    'Days without use after which a session ends, from 1 to 365.',
    '会话闲置多少天后结束，1 至 365。',
  ],
  'about log.retention-days': [
    'Days after which a log entry is removed for good, from 7 to 3,650.',
    '日志保留多少天后永久删除，7 至 3650。',
  ],
  'about chat.retention-days': [
    'Days after which a chat message is removed for good, up to 3,650. With 0, messages are kept.',
    '聊天消息保留多少天后永久删除，最多 3650。填 0 则一直保留。',
  ],
  'about device.idle-lock-minutes': [
    'Minutes without use after which a shared device locks, from 1 to 720. A device learns it at its next contact.',
    '共用设备闲置多少分钟后自动锁定，1 至 720。设备下次联网时生效。',
  ],
  'about notice.escalation-minutes': [
    'Minutes after publishing at which a notice goes by mail and SMS to those who have yet to acknowledge it, up to 1440. With 0 it never does.',
    '需确认的通知发布多少分钟后，向仍未确认的人发送邮件和短信，最多 1440。填 0 则不发送。',
  ],
});
