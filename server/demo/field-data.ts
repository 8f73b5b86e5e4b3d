import type { Known } from './organisation';
import type { Subject } from './pictures';

// The utility's assets, and a week of its faults and inspections.

export const assets = {
  'P-101': { name: 'Harbour booster pump 1 港区增压泵 1', kind: 'pump', by: 'aokafor' },
  'P-102': { name: 'Harbour booster pump 2 港区增压泵 2', kind: 'pump', by: 'aokafor' },
  'P-210': { name: 'Island intake pump 海岛取水泵', kind: 'pump', by: 'manager' },
  'P-330': { name: 'North lift pump 北区提升泵', kind: 'pump', by: 'wangzihan' },
  'V-014': { name: 'Quay Road main valve 码头路总阀', kind: 'valve', by: 'aokafor' },
  'V-027': { name: 'Fish market valve 鱼市阀门', kind: 'valve', by: 'aokafor' },
  'V-305': { name: 'Mill Lane valve 磨坊巷阀门', kind: 'valve', by: 'wangzihan' },
  'H-118': { name: 'Ferry terminal hydrant 轮渡站消火栓', kind: 'hydrant', by: 'aokafor' },
  'H-121': { name: 'Harbour school hydrant 港区小学消火栓', kind: 'hydrant', by: 'aokafor' },
  'H-342': { name: 'North market hydrant 北区市场消火栓', kind: 'hydrant', by: 'wangzihan' },
  'T-002': { name: 'Island tank 海岛水箱', kind: 'tank', by: 'manager' },
  'T-005': { name: 'Hilltop tank 山顶水箱', kind: 'tank', by: 'wangzihan' },
} as const satisfies Record<string, { name: string; kind: Subject; by: Known }>;

export type Tag = keyof typeof assets;

/** Something that is done to a record, two hours after the last. */
export type Turn =
  | [by: Known, does: 'assign', to: Known]
  | [by: Known, does: 'comment' | 'repair' | 'return', text: string]
  | [by: Known, does: 'finish' | 'approve'];

interface Story {
  hoursAgo: number;
  by: Known;
  asset: Tag;
  turns?: Turn[];
}

export const faults: (Story & { title: string; details: string; priority: string; leaking?: true })[] = [
  {
    hoursAgo: 160,
    by: 'worker',
    asset: 'V-014',
    priority: 'urgent',
    leaking: true,
    title: '码头路总阀法兰漏水',
    details: '下游法兰持续喷水，路面已积水，已放置警示锥。',
    turns: [
      ['aokafor', 'assign', 'worker'],
      ['worker', 'repair', '更换垫片和四颗螺栓，保压 30 分钟无渗漏。'],
      ['worker', 'finish'],
      ['manager', 'approve'],
    ],
  },
  {
    hoursAgo: 138,
    by: 'drivas',
    asset: 'P-210',
    priority: 'normal',
    title: 'Intake pump runs hot',
    details: 'The bearing housing reads 78 °C after an hour.',
    turns: [
      ['manager', 'assign', 'drivas'],
      ['drivas', 'repair', 'Greased the bearing and realigned the coupling. Now 52 °C.'],
      ['drivas', 'finish'],
      ['manager', 'approve'],
    ],
  },
  {
    hoursAgo: 115,
    by: 'wangzihan',
    asset: 'H-342',
    priority: 'low',
    leaking: true,
    title: '消火栓闷盖渗水',
    details: '侧出水口闷盖处滴水。',
    turns: [
      ['wangzihan', 'repair', '更换密封圈。'],
      ['wangzihan', 'finish'],
      ['tberg', 'approve'],
    ],
  },
  {
    hoursAgo: 76,
    by: 'aokafor',
    asset: 'H-118',
    priority: 'normal',
    leaking: true,
    title: 'Hydrant struck by a van',
    details: 'The side outlet is cracked, and sprays when the main is at full pressure.',
    turns: [
      ['aokafor', 'assign', 'worker'],
      ['worker', 'repair', '已更换出水口。'],
      ['worker', 'finish'],
      ['manager', 'return', 'Please add a photo of the repair. The insurer asks for one.'],
    ],
  },
  {
    hoursAgo: 53,
    by: 'drivas',
    asset: 'T-002',
    priority: 'urgent',
    leaking: true,
    title: 'Tank weeps at the second seam',
    details: 'A steady trickle on the seaward side. The level holds.',
    turns: [
      ['manager', 'comment', 'Draw it down below the seam first. I will warn the island.'],
      ['drivas', 'repair', 'Drew it down, resealed 2 m of the seam and refilled. Dry overnight.'],
      ['drivas', 'finish'],
    ],
  },
  {
    hoursAgo: 47,
    by: 'wangzihan',
    asset: 'V-305',
    priority: 'normal',
    title: '阀门手轮卡死',
    details: '两人合力仍无法转动，需要除锈。',
    turns: [['tberg', 'assign', 'wangzihan']],
  },
  {
    hoursAgo: 30,
    by: 'worker',
    asset: 'P-102',
    priority: 'normal',
    leaking: true,
    title: '2 号泵出口接头渗水',
    details: '运行时每分钟约 40 滴。',
    turns: [
      ['worker', 'repair', '紧固接头并更换密封。'],
      ['worker', 'finish'],
    ],
  },
  {
    hoursAgo: 22,
    by: 'aokafor',
    asset: 'V-027',
    priority: 'urgent',
    leaking: true,
    title: 'Valve leaks into the fish market',
    details: 'Water runs under the stalls. The market opens at 5.',
    turns: [
      ['aokafor', 'assign', 'worker'],
      ['aokafor', 'comment', 'The key to the chamber is at the market office.'],
    ],
  },
  {
    hoursAgo: 9,
    by: 'manager',
    asset: 'H-121',
    priority: 'low',
    title: 'Hydrant hidden by a hedge',
    details: 'The fire service could not find it on their round.',
    turns: [['manager', 'assign', 'worker']],
  },
  {
    hoursAgo: 3,
    by: 'drivas',
    asset: 'P-210',
    priority: 'low',
    title: 'Pressure gauge is fogged',
    details: 'It can still be read from close by.',
  },
];

export const inspections: (Story & { defects?: string })[] = [
  {
    hoursAgo: 150,
    by: 'worker',
    asset: 'P-101',
    turns: [
      ['worker', 'finish'],
      ['aokafor', 'approve'],
    ],
  },
  {
    hoursAgo: 125,
    by: 'wangzihan',
    asset: 'T-005',
    turns: [
      ['wangzihan', 'finish'],
      ['tberg', 'approve'],
    ],
  },
  {
    hoursAgo: 100,
    by: 'worker',
    asset: 'H-121',
    turns: [
      ['worker', 'finish'],
      ['manager', 'approve'],
    ],
  },
  {
    hoursAgo: 55,
    by: 'drivas',
    asset: 'T-002',
    defects: 'Damp along the second seam. Reported as a fault.',
    turns: [
      ['drivas', 'finish'],
      ['manager', 'approve'],
    ],
  },
  {
    hoursAgo: 31,
    by: 'worker',
    asset: 'P-102',
    defects: '出口接头渗水，已报修。',
    turns: [['worker', 'finish']],
  },
  { hoursAgo: 26, by: 'wangzihan', asset: 'P-330', turns: [['wangzihan', 'finish']] },
  { hoursAgo: 6, by: 'aokafor', asset: 'V-014', turns: [['aokafor', 'assign', 'worker']] },
];
