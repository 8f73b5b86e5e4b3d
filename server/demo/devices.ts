import { randomUUID } from 'node:crypto';
import { authApi } from '#contract/auth';
import { chatApi } from '#contract/chat';
import { fromBase64, importKey } from '#contract/cipher';
import { deviceContactApi, type Report } from '#contract/device-contact';
import { parcelApi } from '#contract/parcels';
import { type SealingKey, sealParcel } from '#contract/sealing';
import manifest from '../../package.json' with { type: 'json' };
import { day, minute } from '../clock';
import type { Company } from './company';
import type { Known } from './organisation';
import type { Deed, Member, Stage } from './stage';

const hour = 60 * minute;

const android =
  'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';
const iPhone =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1';

interface Tablet {
  name: string;
  /** Who is enrolled, with three more of their department. */
  regular: Known;
  heardHoursAgo: number;
  /** At that last contact, how many changes each person had. */
  unsent?: number[];
  parked?: number[];
  slowMinutes?: number;
  /** A chat message of the regular's that was carried in. */
  carried?: string;
}

const tablets: Tablet[] = [
  { name: 'Harbour 1 港区 1 号', regular: 'worker', heardHoursAgo: 0.1, carried: '码头路的警示锥已收回。' },
  { name: 'Harbour 2 港区 2 号', regular: 'aokafor', heardHoursAgo: 1.5, parked: [0, 1] },
  { name: 'Island 1 海岛 1 号', regular: 'drivas', heardHoursAgo: 110, unsent: [4, 0, 2] },
  { name: 'North 1 北区 1 号', regular: 'wangzihan', heardHoursAgo: 3, slowMinutes: 47 },
  { name: 'North 2 北区 2 号', regular: 'wangzihan', heardHoursAgo: 0.5 },
];

const reportAt = (now: number, secret: string, people: Report['people']): Report => ({
  secret,
  release: manifest.version,
  deviceTime: now,
  lastSyncAt: now,
  persistent: true,
  usedBytes: 38_000_000 + people.length * 21_300_000,
  quotaBytes: 12_400_000_000,
  people,
});

function workOf(now: number, unsent = 0, parked = 0) {
  const since = now - 5 * hour;
  return { unsent, parked, unsentSince: unsent > 0 ? since : null, parkedSince: parked > 0 ? since : null };
}

function* tabletLife(
  stage: Stage,
  company: Company,
  end: number,
  tablet: Tablet,
  at: number,
): Generator<Deed> {
  const { name, regular, heardHoursAgo, unsent = [], parked = [], slowMinutes = 0, carried } = tablet;
  const secret = randomUUID();
  const browser = stage.browser({ address: `203.0.113.${21 + at}`, userAgent: android });
  const enrolled: { userId: string; key: SealingKey }[] = [];

  async function enrol(who: Member) {
    const call = await browser.signIn(who);
    const { keyId, sealingKey } = await call(deviceContactApi.enrol, { body: { secret } });
    enrolled.push({ userId: who.id, key: { id: keyId, key: await importKey(fromBase64(sealingKey)) } });
  }

  async function setUp() {
    const call = await browser.signIn(company.known('admin'));
    await call(deviceContactApi.share, { body: { secret, name } });
    await call(authApi.logout, { body: {} });
    const first = company.known(regular);
    const crew = company
      .staff()
      .filter(({ department, role }) => department === first.department && role === 'TECH');
    for (const who of [first, ...crew.slice(1 + at * 3, 4 + at * 3)]) await enrol(who);
  }

  async function carry(content: string, key: SealingKey) {
    const { method, path } = chatApi.send;
    const madeAt = new Date(stage.now() - 3 * hour).toISOString();
    const change = { method, path, body: JSON.stringify({ content }), key: randomUUID(), madeAt };
    const contents = { kind: 'change', number: 1, after: 0, heardAt: stage.now(), change } as const;
    const parcel = await sealParcel(key, { ...contents, needs: [] });
    await browser.call(parcelApi.deliver, { body: { parcels: [parcel] } });
  }

  async function lastContact() {
    if (carried && enrolled[0]) await carry(carried, enrolled[0].key);
    const now = stage.now() - slowMinutes * minute;
    const people = enrolled.map(({ userId, key }, place) =>
      Object.assign(workOf(now, unsent[place], parked[place]), { userId, keyId: key.id }),
    );
    const lastSyncAt = unsent.length > 0 ? now - 6 * hour : now;
    await browser.call(deviceContactApi.reportLocked, {
      body: { ...reportAt(now, secret, people), lastSyncAt },
    });
  }

  yield [end - 10 * day + at * 25 * minute, setUp];
  yield [end - heardHoursAgo * hour, lastContact];
}

/** The depots' shared tablets and a manager's own phone, as the server has heard of them by `end`. */
export function* deviceUse(stage: Stage, company: Company, end: number): Generator<Deed> {
  for (const [at, tablet] of tablets.entries()) yield* tabletLife(stage, company, end, tablet, at);
  yield [
    end - 7 * hour,
    async () => {
      const phone = stage.browser({ address: '203.0.113.80', userAgent: iPhone });
      const call = await phone.signIn(company.known('manager'));
      await call(deviceContactApi.report, { body: reportAt(stage.now(), randomUUID(), []) });
    },
  ];
}
