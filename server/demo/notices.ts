import type { Known } from './organisation';

export interface DemoNotice {
  hoursAgo: number;
  by: Known;
  title: string;
  /** English, then Chinese. */
  html: [string, string];
  /** Values of the dictionaries `notice_type` and `notice_level`. */
  type: number;
  level: string;
  /** Departments, with those below; everyone if absent. */
  to?: string[];
  requiresAck?: 1;
  fate?: 'draft' | 'revoked';
}

const list = (...items: string[]) => `<ul>${items.map((item) => `<li><p>${item}</p></li>`).join('')}</ul>`;

export const notices: DemoNotice[] = [
  {
    hoursAgo: 770,
    by: 'admin',
    title: 'Outpost works without a signal 离线也能用',
    html: [
      `<p>Install the console from your browser's menu. Without a signal you can still:</p>${list('read every notice,', 'write in the chat room,', 'and edit what you manage.')}<p>It is all sent when you are back in range.</p>`,
      '<p>请从浏览器菜单安装本应用。没有信号时仍可阅读通知、发送消息和修改资料，恢复联网后会自动同步。</p>',
    ],
    type: 1,
    level: 'L',
  },
  {
    hoursAgo: 553,
    by: 'tberg',
    title: 'Spillway inspection 溢洪道检查',
    html: [
      '<p>The road over the dam is closed to vans during the inspection. Park at the lower gate and <strong>sign in at the hut</strong>.</p>',
      '<p>检查期间坝顶道路禁止车辆通行。请将车停在下闸门，并<strong>到值班室登记</strong>。</p>',
    ],
    type: 2,
    level: 'M',
    to: ['DAM', 'LAB'],
  },
  {
    hoursAgo: 411,
    by: 'chensiyuan',
    title: 'Gas check before every chamber 下井前先测气',
    html: [
      `<h2>No reading, no entry</h2>${list('Test the detector at the depot.', 'Measure at the top, middle and bottom of the chamber.', 'One person stays outside, with the radio.')}`,
      `<h2>不检测，不下井</h2>${list('出发前在站内测试检测仪。', '在井的上、中、下三处分别检测。', '井外须留一人持对讲机监护。')}`,
    ],
    type: 3,
    level: 'H',
    requiresAck: 1,
    to: ['HARBOUR', 'ISLAND', 'SOUTH', 'NORTH'],
  },
  {
    hoursAgo: 290,
    by: 'manager',
    title: 'Island ferry cancelled 海岛轮渡停航',
    html: [
      '<p>High wind is forecast. Island jobs move to the next crossing.</p>',
      '<p>预报有大风，海岛的工单顺延至下一班轮渡。</p>',
    ],
    type: 99,
    level: 'M',
    to: ['ISLAND'],
    fate: 'revoked',
  },
  {
    hoursAgo: 218,
    by: 'hsato',
    title: 'Holiday rota: choose your days 假期排班报名',
    html: [
      '<p>Tell your team lead which days you can cover. Whoever worked the last holiday chooses first.</p>',
      '<p>请把可以值班的日期告诉班组长。上个假期值过班的同事优先选择。</p>',
    ],
    type: 4,
    level: 'L',
  },
  {
    hoursAgo: 99,
    by: 'manager',
    title: 'New valve keys have arrived 新阀门扳手已到货',
    html: [
      '<p>Swap your old key at the South depot stores. One for each van.</p>',
      '<p>请到南区站仓库以旧换新，每车一把。</p>',
    ],
    type: 99,
    level: 'L',
    to: ['COAST'],
  },
  {
    hoursAgo: 47,
    by: 'chensiyuan',
    title: 'Leaks at a five-year low 漏损率创五年新低',
    html: [
      '<p>The night surveys found 41 hidden leaks this quarter. Thank you to every crew that walked them.</p>',
      '<p>本季度夜间巡查共发现 41 处暗漏，感谢每一个参与巡查的班组。</p>',
    ],
    type: 5,
    level: 'L',
    to: ['OPS'],
  },
  {
    hoursAgo: 21,
    by: 'admin',
    title: 'We never ask for your password 谨防钓鱼短信',
    html: [
      '<p>Some of you got a text about an "expired account". It is not from us. Do not open its link; if you did, change your password and tell IT.</p>',
      '<p>有同事收到“账号已过期”的短信，这不是公司发的。请勿点击链接；如已点击，请立即修改密码并告知信息部。</p>',
    ],
    type: 3,
    level: 'H',
  },
  {
    hoursAgo: 5,
    by: 'hsato',
    title: 'First aid refresher 急救复训',
    html: [
      '<p>Two half days at the North depot. Dates to follow.</p>',
      '<p>在北区站举行，共两个半天，日期待定。</p>',
    ],
    type: 5,
    level: 'L',
    fate: 'draft',
  },
  {
    hoursAgo: 0.6,
    by: 'manager',
    title: 'Harbour power cut tomorrow 港区明日停电',
    html: [
      `<p>Pump house 2 runs on its generator from <strong>09:00 to 13:00</strong>. The mast is off too, so expect no signal.</p>${list('Fill the generator before 08:00.', 'Read the outlet pressure every hour.')}`,
      `<p>二号泵房 <strong>09:00 至 13:00</strong> 由发电机供电。基站同时停电，届时没有信号。</p>${list('08:00 前给发电机加满油。', '每小时记录一次出水压力。')}`,
    ],
    type: 2,
    level: 'H',
    requiresAck: 1,
    to: ['COAST'],
  },
];
