import { menuIcons } from './menu-icons';

type Name = keyof typeof menuIcons;

const labels: Record<Name, [en: string, zh: string]> = {
  house: ['House', '房屋'],
  users: ['People', '人员'],
  'shield-check': ['Shield', '盾牌'],
  key: ['Key', '钥匙'],
  'list-tree': ['Outline', '大纲'],
  network: ['Hierarchy', '层级'],
  building: ['Building', '楼宇'],
  'book-open': ['Book', '书本'],
  'file-text': ['Document', '文档'],
  'scroll-text': ['Scroll', '卷轴'],
  clipboard: ['Checklist', '清单'],
  trash: ['Bin', '垃圾桶'],
  table: ['Table', '表格'],
  chart: ['Chart', '图表'],
  calendar: ['Calendar', '日历'],
  bell: ['Bell', '铃铛'],
  megaphone: ['Megaphone', '喇叭'],
  message: ['Chat', '对话'],
  mail: ['Mail', '邮件'],
  'map-pin': ['Place', '地点'],
  globe: ['Globe', '地球'],
  truck: ['Truck', '货车'],
  package: ['Parcel', '包裹'],
  wrench: ['Wrench', '扳手'],
  wallet: ['Wallet', '钱包'],
  monitor: ['Screen', '屏幕'],
  tablet: ['Tablet', '平板'],
  database: ['Database', '数据库'],
  plug: ['Plug', '插头'],
  code: ['Code', '代码'],
  sliders: ['Sliders', '滑块'],
  settings: ['Cog', '齿轮'],
};

/** The icons that a menu can have, with what each is called in English and Chinese. */
export const menuIconChoices = Object.entries(labels).map(([name, [en, zh]]) => ({
  name,
  Icon: menuIcons[name as Name],
  en,
  zh,
}));
