import type { Known } from './organisation';

/** Each begins so many hours ago, and its lines follow a few minutes apart. */
export const conversations: [hoursAgo: number, ...lines: [Known, string][]][] = [
  [
    700,
    ['admin', 'The chat room is open. What you write without a signal is sent when you have one again.'],
    ['chensiyuan', '收到。以后现场情况都发在这里，别再打一圈电话了。'],
    ['drivas', 'Written in the island tunnel, with no bars at all.'],
    ['admin', 'And here it is 👍'],
  ],
  [
    578,
    ['wangzihan', '北区站的听漏仪谁借走了？'],
    ['tberg', 'It is in van 14, at the reservoir. Back by four.'],
    ['wangzihan', '好的，谢谢！'],
  ],
  [
    459,
    ['aokafor', 'Burst main on Quay Street, 150 mm. We are shutting valves 31 and 34.'],
    ['manager', 'How many homes?'],
    ['aokafor', 'About sixty, and the fish market.'],
    ['worker', '送水车已经出发，二十分钟到。'],
    ['manager', 'Thank you. Customer care is calling the market.'],
    ['aokafor', 'Clamp is on. Flushing now.'],
  ],
  [
    362,
    ['zlaurent', 'Fuel receipts for last month, please. A photo is enough.'],
    ['drivas', 'Mine went through the wash. Will the pulp do?'],
    ['zlaurent', 'The garage can print it again 🙂'],
  ],
  [
    286,
    ['drivas', 'The wind has dropped and the ferry is running after all.'],
    ['manager', 'Good. I have withdrawn the notice.'],
  ],
  [
    170,
    ['hsato', 'The holiday rota is half full. 还没报名的同事请尽快告诉班组长。'],
    ['worker', '我可以值第一天的夜班。'],
    ['aokafor', 'Noted, thank you!'],
  ],
  [
    73,
    ['wangzihan', '三号减压阀出口压力偏高，现在是 0.46 MPa。'],
    ['chensiyuan', '先调到 0.38，明早再复测一次。'],
    ['wangzihan', '已调好，压力稳定。'],
  ],
  [
    20,
    ['drivas', 'I got that text too. It even had our logo.'],
    ['admin', 'Thanks. Delete it, and do not reply.'],
  ],
  [
    0.5,
    ['manager', 'Harbour crew: please read the notice about the power cut.'],
    ['aokafor', 'Read. Who can fill the generator before eight?'],
    ['drivas', 'I come in on the first ferry, so I can.'],
    ['chensiyuan', '备用柴油在南区站仓库，钥匙在门卫那里。'],
    ['aokafor', '@李雨桐 can you take the hourly readings?'],
  ],
];

/** What anyone in the field says on any day. `#` is a number. */
export const routine = {
  en: [
    'Van # is on its way.',
    'Hydrant # flushed, running clear.',
    'Job 4# is done, road is open again.',
    'Meter round # finished. Two gates were locked.',
    'Does anyone near zone # have a spare 100 mm clamp?',
    'Reservoir samples for zone # are at the lab.',
    'Valve # is stiff. I have tagged it.',
  ],
  zh: [
    '# 号车已出发。',
    '# 号消火栓冲洗完毕，水质正常。',
    '工单 4# 已完成，路面已恢复。',
    '# 区巡查结束，未发现异常。',
    '# 区有用户反映水压低，我过去看看。',
    '# 号阀门井有积水，已经抽干。',
  ],
};
