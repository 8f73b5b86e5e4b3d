import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../scripts/free-port.js';
import { outpost } from '../support/cli';
import { endpoints } from '../support/endpoints/all';
import { httpClient } from '../support/http-client';
import { openFolder, startProgram } from './programs';
import { emptyDatabase, startNode } from './support';

const site = readFileSync('deploy/nginx.conf', 'utf8');

/** The shipped site in front of these nodes, on plain HTTP and with a second for its 13. */
async function nginxBefore(nodes) {
  const [files, port] = [openFolder(), await freePort()];
  const adapted = site
    .replaceAll(/127\.0\.0\.1:808([01])/g, (_, at) => new URL(nodes[at].url).host)
    .replace('443 ssl http2', `127.0.0.1:${port}`)
    .replaceAll(/^ *ssl_.*$/gm, '')
    .replace('/var/log/nginx', files)
    .replaceAll('13s;', '1s;');
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const whole = `daemon off; pid pid; events {} http { access_log off; ${folders.join(' ')}\n${adapted} }`;
  writeFileSync(join(files, 'nginx.conf'), whole);
  await startProgram('nginx', ['-p', files, '-c', 'nginx.conf', '-e', 'stderr'], port);
  const log = () => readFileSync(join(files, 'outpost.log'), 'utf8');
  return { url: `http://127.0.0.1:${port}`, log };
}

test('behind the shipped nginx site, every read is answered while one of two nodes is frozen', async () => {
  const database = await emptyDatabase('postgres');
  const nodes = await Promise.all([startNode(database), startNode(database)]);
  const admin = await nodes[1].signIn();
  const { url, log } = await nginxBefore(nodes);
  nodes[0].child.kill('SIGSTOP');
  onTestFinished(() => void nodes[0].child.kill('SIGCONT'));

  // The other node may also miss a second, on a busy machine.
  for (let read = 0; read < 6; read++)
    await expect
      .poll(async () => (await httpClient(url, admin.accessToken).call('GET', '/user/me')).status)
      .toBe(200);
  await expect.poll(log).toContain('GET /prod-api/user/me 200');
});

test('that site waits long only for the calls that can take long', () => {
  const patient = new RegExp(/location ~ (\S+) \{[^}]*100m/.exec(site)[1]);
  const waitedFor = endpoints.filter(({ endpoint }) => patient.test(`/prod-api${endpoint.path}`));
  expect(waitedFor.map(({ name }) => name).toSorted()).toEqual([
    'departmentFileApi.export',
    'departmentFileApi.import',
    'departmentFileApi.rejected',
    'itemFileApi.export',
    'itemFileApi.import',
    'itemFileApi.rejected',
    'logApi.export',
    'noticeApi.exportReaders',
    'profileApi.sendCode',
    'recoveryApi.forgot',
    'userFileApi.export',
    'userFileApi.import',
    'userFileApi.rejected',
  ]);
});

test('the unit’s command never serves plain HTTP, even where systemd knows no credentials', async () => {
  const unit = readFileSync('deploy/outpost.service', 'utf8').replaceAll(/^#.*$/gm, '');
  expect(unit).not.toContain('%');
  const command = /^ExecStart=.* outpost (.*)$/m.exec(unit)[1].replaceAll(/\$\{\w+\}/g, '');
  expect(await outpost(command.split(' ')).ended).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('--tls-cert'),
  });
});
