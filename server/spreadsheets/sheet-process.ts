// The entry of the child process that reads spreadsheets. A workbook of a few kilobytes can
// take all the memory there is, which ends a whole process, even from a worker thread.
import { Worker } from 'node:worker_threads';
import type { Job, Outcome, Reply } from './jobs';
import { readCsv } from './read-csv';
import { readXlsx } from './read-xlsx';
import { findTable } from './table';
import { Unreadable } from './unreadable';

// The heap cap does not count buffers, and a busy main thread cannot watch itself.
const watchdog = `setInterval(() => {
  if (process.memoryUsage.rss() > ${Number(process.argv[2])}) process.kill(process.pid, 'SIGKILL');
}, 10)`;
new Worker(watchdog, { eval: true, execArgv: [] }).unref();

async function sheetsIn({ name, bytes, encoding, layout }: Job) {
  const signature = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  if (bytes.length === 0) throw new Unreadable({ en: 'The file is empty', zh: '文件是空的' });
  if (signature === 'd0cf11e0') {
    throw new Unreadable({
      en: 'This is an old xls workbook, or one with a password. Save it as xlsx without a password',
      zh: '这是旧版 xls 工作簿，或设有密码。请另存为不带密码的 xlsx',
    });
  }
  const isWorkbook = signature === '504b0304' || /\.xlsx$/i.test(name);
  return isWorkbook ? readXlsx(bytes) : [readCsv(bytes, encoding, layout)];
}

async function outcomeOf(job: Job): Promise<Outcome> {
  try {
    return { result: findTable(await sheetsIn(job), job.layout) };
  } catch (error) {
    if (error instanceof Unreadable) return { refusal: { field: error.field, wording: error.wording } };
    return { fault: error instanceof Error ? String(error.stack) : String(error) };
  }
}

process.on('message', (job: Job) => {
  void outcomeOf(job).then((outcome) =>
    process.send?.({ ...outcome, residentBytes: process.memoryUsage.rss() } satisfies Reply),
  );
});
process.send?.('ready');
