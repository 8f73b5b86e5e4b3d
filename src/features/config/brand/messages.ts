import { defineMessages } from '@/i18n/messages';

export const messages = defineMessages('brand', {
  title: ['Name and logo', '名称和标志'],
  name: ['Name', '名称'],
  nameHint: [
    'On the sign-in page, in the menu, in mails and on the installed app. Anyone who can reach the server sees it.',
    '显示在登录页、菜单、邮件和已安装的应用上。能访问服务器的人都能看到。',
  ],
  nameEn: ['English name', '英文名称'],
  nameEnHint: ['For readers of English, if it differs.', '如与名称不同，英文界面将显示此名称。'],
  logo: ['Logo', '标志'],
  logoHint: [
    'PNG, JPEG, WebP, GIF or SVG, up to {{megabytes}} MB. A square mark works best.',
    'PNG、JPEG、WebP、GIF 或 SVG，不超过 {{megabytes}} MB。方形图案效果最好。',
  ],
  chooseLogo: ['Choose a picture', '选择图片'],
  removeLogo: ['Remove the logo', '移除标志'],
  tooLarge: ['A picture may be at most {{megabytes}} MB', '图片不能超过 {{megabytes}} MB'],
  noPicture: ['This file is not a picture that can be read', '该文件不是可读取的图片'],
  color: ['Colour', '颜色'],
  pickColor: ['Pick the colour', '选取颜色'],
  colorHint: [
    'For everyone who has not chosen their own. Text and buttons get a shade of it that stays legible.',
    '适用于未自选主题色的人。文字和按钮会使用清晰易读的同色系色调。',
  ],
  preview: ['Preview', '预览'],
  sampleButton: ['Button', '按钮'],
  sampleLink: ['Link', '链接'],
  appIcon: ['App icon', '应用图标'],
  useDefault: ['Back to the default', '恢复默认'],
  saved: ['The name and logo are saved', '名称和标志已保存'],
  clash: [
    'Someone else has meanwhile set this to “{{value}}”. Save again to replace it.',
    '其他人刚刚将此项改为“{{value}}”。再次保存将覆盖。',
  ],
  clashUnnamed: [
    'Someone else has meanwhile changed this. Save again to replace it.',
    '其他人刚刚修改了此项。再次保存将覆盖。',
  ],
});
