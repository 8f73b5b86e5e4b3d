import { chatApi } from '#contract/chat';
import { myNoticeApi, noticeApi, targets } from '#contract/notices';
import { day, minute } from '../clock';
import { chance } from './chance';
import type { Company } from './company';
import { conversations, routine } from './conversations';
import { deviceUse } from './devices';
import { fieldWork } from './field-work';
import { type DemoNotice, notices } from './notices';
import { accounts, cast, coast, isField, isWithin } from './organisation';
import { posts, recruiter } from './people';
import type { Deed, Member, Stage } from './stage';

const hour = 60 * minute;

/** The company is set up this long ago. People join until its last month, which is told day by day. */
export const ageMs = 330 * day;
const toldDays = 33;

/** The hours at which people open the console, each as often as it is likely. Some work nights. */
const shiftHours = [
  0, 2, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 9, 9, 9, 10, 10, 11, 12, 13, 13, 14, 15, 16, 17, 19, 22,
];

/** The first answers to an urgent notice come in this many batches. */
const waves = 5;

/** Lives through the company's past, up to `end`, in the order in which it happened. */
export async function playHistory(stage: Stage, company: Company, end: number) {
  const dice = chance('outpost');
  const recruit = recruiter(dice);
  const { known } = company;
  const unread = new Map<string, string[]>();
  const toAcknowledge = new Set<string>();
  let readings = 0;
  const say = (who: Member, content: string) => stage.call(who, chatApi.send, { body: { content } });

  /** An urgent notice is pushed, so the named people and a third of the rest acknowledge it within the half hour. */
  async function answerAtOnce(id: string, readers: Member[], wave: number) {
    const present = new Set(company.staff().map((member) => member.id));
    for (const [at, who] of readers.entries()) {
      const turn = who.username in cast ? 0 : at % (waves * 3);
      const waiting = unread.get(who.id) ?? [];
      if (turn !== wave || who.username in accounts || !present.has(who.id) || !waiting.includes(id))
        continue;
      await stage.call(who, myNoticeApi.acknowledge, { params: { id }, body: {} });
      const rest = waiting.filter((other) => other !== id);
      if (rest.length > 0) unread.set(who.id, rest);
      else unread.delete(who.id);
    }
  }

  function* announcing({ hoursAgo, by, html, to, fate, ...heading }: DemoNotice): Generator<Deed> {
    const time = end - hoursAgo * hour;
    const params = { id: '' };
    let readers: Member[] = [];
    yield [
      time - 9 * minute,
      async () => {
        readers = company
          .staff()
          .filter(({ department }) => !to || to.some((top) => isWithin(department, top)));
        const chosen = to && { targetType: targets.chosen, targetDeptIds: to.map(company.departmentId) };
        const body = { ...heading, ...chosen, content: html.join('<hr>') };
        params.id = (await stage.call(known(by), noticeApi.create, { body })).id;
      },
    ];
    if (fate === 'draft') return;
    yield [
      time,
      async () => {
        await stage.call(known(by), noticeApi.publish, { params });
        if (heading.requiresAck) toAcknowledge.add(params.id);
        for (const { id } of readers) unread.set(id, [...(unread.get(id) ?? []), params.id]);
      },
    ];
    if (heading.requiresAck)
      for (let wave = 0; wave < waves; wave++)
        yield [time + (4 + wave * 5) * minute, () => answerAtOnce(params.id, readers, wave)];
    if (fate === 'revoked')
      yield [time + 4 * hour, () => stage.call(known(by), noticeApi.revoke, { params })];
  }

  let remarks = 0;
  /** In turn, so that none comes twice running. */
  function remarkOf({ nickname }: Member) {
    const lines = /\p{Script=Han}/u.test(nickname) ? routine.zh : routine.en;
    return (lines[remarks++ % lines.length] ?? '').replace(
      '#',
      String(10 + Math.floor(dice.fraction() * 30)),
    );
  }

  async function visit(who: Member) {
    const ids = unread.get(who.id);
    // The accounts to sign in as keep the last days' notices for whoever does.
    const reads = who.username in accounts ? end - stage.now() > 5 * day : dice.happens(0.3);
    if (ids && reads) {
      unread.delete(who.id);
      await stage.call(who, myNoticeApi.markRead, { params: { ids: ids.join() }, body: {} });
      // Now and then someone opens a notice and leaves it at that.
      const acknowledges = who.username in accounts || ++readings % 8 > 0;
      for (const id of ids)
        if (acknowledges && toAcknowledge.has(id))
          await stage.call(who, myNoticeApi.acknowledge, { params: { id }, body: {} });
    } else if (isField(who.department) && !(who.username in cast) && dice.happens(0.04)) {
      await say(who, remarkOf(who));
    } else {
      await stage.visit(who);
    }
  }

  /** One piece of a manager's everyday work. */
  function manage() {
    const member = dice.among(company.staff().filter(({ username }) => !(username in cast)));
    const { department, role } = member;
    const by = known(coast.includes(department) ? 'manager' : isField(department) ? 'chensiyuan' : 'hsato');
    const roll = dice.fraction();
    if (roll < 0.2) return company.hire(by, recruit(department));
    if (roll < 0.3) return company.letGo(by, member);
    if (roll < 0.4 && role === 'TECH') return company.change(by, member, { role: 'LEAD' });
    if (roll < 0.7 && coast.includes(department)) {
      return company.change(by, member, {
        department: dice.among(coast.filter((other) => other !== department)),
      });
    }
    return company.giveNewPhone(by, member);
  }

  function* ordinaryDay(midnight: number): Generator<Deed> {
    const isWeekend = new Date(midnight).getDay() % 6 === 0;
    const busy = 0.85 + dice.fraction() * 0.15;
    for (const { username, department } of company.staff()) {
      const likely = isWeekend ? (isField(department) ? 0.42 : 0.06) : 0.8;
      if (!dice.happens(likely * busy)) continue;
      // By then they may have moved, or left.
      const present = () => company.staff().find((member) => member.username === username);
      yield [
        midnight + (dice.among(shiftHours) + dice.fraction()) * hour,
        async () => {
          const who = present();
          if (who) await visit(who);
        },
      ];
    }
    for (let count = isWeekend ? 1 : 4; count > 0; count--)
      yield [midnight + (8 + dice.fraction() * 9) * hour, manage];
  }

  let planned: Deed[] = [
    ...fieldWork(stage, company, end),
    ...deviceUse(stage, company, end),
    ...notices.flatMap((notice) => [...announcing(notice)]),
    ...conversations.flatMap(([hoursAgo, ...lines]) =>
      lines.map(([who, text], turn): Deed => [
        end - hoursAgo * hour + turn * 4 * minute,
        () => say(known(who), text),
      ]),
    ),
    // In batches, as a company moves onto a new system.
    ...posts(dice).map((department, at): Deed => [
      end - ageMs + (1 + Math.floor(at / 15) * 14) * day + (at % 15) * 3 * minute,
      () => company.hire(known('hsato'), recruit(department)),
    ]),
  ];

  async function playUntil(limit: number) {
    const due = planned.filter(([time]) => time < limit).toSorted(([a], [b]) => a - b);
    planned = planned.filter(([time]) => time >= limit);
    for (const [time, run] of due) {
      stage.moveTo(Math.round(time));
      await run();
    }
  }

  for (let daysAgo = toldDays; daysAgo >= 0; daysAgo--) {
    const today = new Date(end);
    const midnight = new Date(today.getFullYear(), today.getMonth(), today.getDate() - daysAgo).getTime();
    await playUntil(midnight);
    planned.push(...ordinaryDay(midnight));
  }
  await playUntil(end);
}
