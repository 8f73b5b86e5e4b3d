// Ordinary writes on a distant PostgreSQL: their round trips, and how their rate grows with people and with nodes.
import { caller } from './load/caller';
import { ordinaryWrites } from './load/ordinary-writes';
import { engineNames, openSite } from './load/site';
import { judge, median, round } from './report';

const site = await openSite('postgres', 32);
console.log(engineNames.postgres);
const node = await site.startNode();
const kinds = await ordinaryWrites(node.url);

const send = (client, { method, path, body, key }) => client.must(method, path, body, key);

/** Writes a second, over 4 s in which each of that many people makes every kind in turn, one after another. */
async function rate(nodes, count: number) {
  const started = performance.now();
  let done = 0;
  const makers = Object.values(kinds);
  await Promise.all(
    site.people.slice(0, count).map(async (person, at) => {
      const client = caller(nodes[at % nodes.length].url, person.accessToken);
      for (let turn = at; performance.now() - started < 4000; turn++, done++)
        await send(client, makers[turn % makers.length](person));
      client.close();
    }),
  );
  return done / ((performance.now() - started) / 1000);
}

/** The median rate of each, over 5 turns after one to warm up. */
async function inTurns(...measures) {
  const rates = measures.map(() => []);
  for (let turn = 0; turn < 6; turn++)
    for (const [at, measure] of measures.entries()) rates[at].push(await measure());
  return rates.map((all) => median(all.slice(1)));
}

const [person] = site.people;
const client = caller(node.url, person.accessToken);
for (const [name, make] of Object.entries(kinds)) {
  const counts = [];
  for (let turn = 0; turn < 21; turn++) {
    const before = await site.roundTrips();
    await send(client, make(person));
    counts.push((await site.roundTrips()) - before);
  }
  judge(`Round trips of ${name}`, median(counts), { atMost: 10 });
}
client.close();

const [one, sixteen] = await inTurns(
  () => rate([node], 1),
  () => rate([node], 16),
);
judge(
  '16 people against one, times',
  sixteen / one,
  { atLeast: 8 },
  `${round(sixteen)} against ${round(one)} a second`,
);
await node.stop();

// With the default pool, two cores are the limit before the pool is.
const small = { OUTPOST_DATABASE_CONNECTIONS: '6' };
const nodes = [await site.startNode(small), await site.startNode(small)];
const [single, both] = await inTurns(
  () => rate(nodes.slice(0, 1), 32),
  () => rate(nodes, 32),
);
judge(
  'Two nodes against one, with pools of 6, times',
  both / single,
  { atLeast: 1.6 },
  `${round(both)} against ${round(single)} a second`,
);

await Promise.all(nodes.map(({ stop }) => stop()));
site.remove();
