// One account that, whenever it is asked, sends 2,000 posts at once, and reports how many got each status.
import { randomUUID } from 'node:crypto';
import { caller } from './caller';

const [url, token] = process.argv.slice(2);
let count = 0;

async function flood({ path, body }) {
  const client = caller(url, token);
  const numbered = () => JSON.parse(JSON.stringify(body).replaceAll('#', String(count++)));
  const answers = Array.from({ length: 2000 }, () => client.call('POST', path, numbered(), randomUUID()));
  void Promise.race(answers).then(() => process.send('begun'));
  const statuses = {};
  for (const { status } of await Promise.all(answers)) statuses[status] = (statuses[status] ?? 0) + 1;
  client.close();
  process.send(statuses);
}

process.on('message', (request) => void flood(request));
process.send('ready');
