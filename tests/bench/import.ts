// Prints what imports and exports cost on the built server, and fails if a target is missed.
import { strict as assert } from 'node:assert';
import { formWith } from '../support/http-client';
import { csv, withSheetXml, xlsx } from '../support/rosters';
import { startBuiltServer } from './built-server';
import { bystander } from './bystander';
import { judge } from './report';

const header = ['Username', 'Name', 'Gender', 'Mobile', 'Email', 'Roles', 'Department'];

function roster(format, count, { name = '陈思远', role = 'STAFF' } = {}) {
  const rows = Array.from({ length: count }, (_, at) => {
    // Out of order, as real names are, so that the indexes are not merely appended to.
    const key = ((at * 7919) % count).toString().padStart(5, '0');
    return [
      `user${key}`,
      `${name} ${key}`,
      at % 2 ? 'Male' : 'Female',
      `138000${key}`,
      `user${key}@example.com`,
      role,
      'HQ',
    ];
  });
  return format === 'csv' ? csv([header, ...rows].join('\n')) : xlsx([header, ...rows]);
}

const figures = {};

async function run(server, label, ...request) {
  const stopWatching = await bystander(server);
  const { result, ms, peakMb } = await server.measure(() => server.admin.call(...request));
  const { slowestMs, gapMs } = await stopWatching();
  figures[label] = {
    seconds: Number((ms / 1000).toFixed(1)),
    'peak MB': Math.round(peakMb),
    'slowest answer ms': Math.round(slowestMs),
    'heartbeat gap s': Number((gapMs / 1000).toFixed(1)),
  };
  return { ...result, ms };
}

async function upload(server, label, file, expected, query = '') {
  const { data, msg, ms } = await run(server, label, 'POST', `/user/import?${query}`, formWith(await file));
  assert.match(JSON.stringify({ ...data, rows: [], messageList: [], newUsers: [], msg }), expected, label);
  return ms;
}

async function onNewServer(work) {
  const server = await startBuiltServer();
  return work(server).finally(server.stop);
}

const ratios = {};
for (const format of ['csv', 'xlsx']) {
  const small = await onNewServer((server) =>
    upload(server, `Import 5,000, ${format}`, roster(format, 5000), /"added":5000\b/),
  );
  await onNewServer(async (server) => {
    const large = await upload(server, `Import 50,000, ${format}`, roster(format, 50_000), /"added":50000\b/);
    ratios[format] = large / small;

    for (const path of ['/user/export?keywords=user', '/logs/export?keywords=example.com']) {
      const label = `Export 50,000 ${path.startsWith('/user') ? 'users' : 'log entries'}, ${format}`;
      const { status, msg } = await run(server, label, 'GET', `${path}&format=${format}`);
      assert.equal(status, 200, msg);
    }
    if (format === 'csv') return;
    await upload(
      server,
      'Update 50,000, xlsx',
      roster(format, 50_000, { name: 'Renamed' }),
      /"updated":50000\b/,
      'update=true',
    );
    await upload(
      server,
      'Preview 50,000 bad rows, xlsx',
      roster(format, 50_000, { role: 'PILOT' }),
      /"invalidCount":50000\b/,
      'dryRun=true',
    );
  });
}

await onNewServer(async (server) => {
  const withRows = async (rows) =>
    withSheetXml(await roster('xlsx', 1), (xml) => xml.replace('</sheetData>', `${rows}$&`));
  const farCell = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
  await upload(
    server,
    'Refuse a workbook that inflates to 400 MB',
    withRows(' '.repeat(400_000_000)),
    /too much/,
  );
  await upload(server, 'Refuse a cell in the far corner', withRows(farCell), /too much/);
});

console.table(figures);
for (const [format, ratio] of Object.entries(ratios))
  judge(`50,000 rows against 5,000, ${format}`, ratio, { atMost: 12 });
judge('Peak memory, MB', Math.max(...Object.values(figures).map((row) => row['peak MB'])), { atMost: 500 });
