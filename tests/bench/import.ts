// Prints what imports and exports cost on the built server, and fails if a target is missed.
import { strict as assert } from 'node:assert';
import { cpus } from 'node:os';
import { csv, withSheetXml, xlsx } from '../support/rosters';
import { startBuiltServer } from './built-server';

const targets = { ratio: 12, peakBytes: 500_000_000 };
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

async function run(server, label, path, init) {
  const { ms, peakBytes, slowestMs, gapMs, ...answer } = await server.measure(path, init);
  figures[label] = {
    seconds: Number((ms / 1000).toFixed(1)),
    'peak MB': Math.round(peakBytes / 1e6),
    'slowest answer ms': Math.round(slowestMs),
    'heartbeat gap s': Number((gapMs / 1000).toFixed(1)),
  };
  if (peakBytes >= targets.peakBytes) process.exitCode = 1;
  return { ...answer, ms };
}

async function upload(server, label, file, expected, query = '') {
  const body = new FormData();
  body.set('file', await file);
  const { bytes, ms } = await run(server, label, `/user/import?${query}`, { method: 'POST', body });
  assert.match(String(bytes).slice(0, 500) + String(bytes).slice(-500), expected, label);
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
    ratios[format] = Number((large / small).toFixed(1));
    if (ratios[format] > targets.ratio) process.exitCode = 1;

    for (const path of ['/user/export?keywords=user', '/logs/export?keywords=example.com']) {
      const label = `Export 50,000 ${path.startsWith('/user') ? 'users' : 'log entries'}, ${format}`;
      const { status, bytes } = await run(server, label, `${path}&format=${format}`);
      assert.equal(status, 200, String(bytes.subarray(0, 300)));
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

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
console.table(figures);
console.log('50,000 rows against 5,000:', ratios, `(target: at most ${targets.ratio})`);
