import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { expect, onTestFinished, test } from 'vitest';
import { profileApi } from '#contract/profile';
import { recoveryApi } from '#contract/recovery';
import { scene } from '../../../tests/support/server-scene';
import { channelsFrom } from '../../cli/channels';
import { smtpChannel, webhookChannel } from './channels';

/** Answers an address with the SMTP status that stands for its local part. */
function refusing(statuses) {
  return ({ address }, _session, done) => {
    const responseCode = statuses[address.split('@')[0]];
    done(responseCode && Object.assign(new Error('No'), { responseCode }));
  };
}

async function mailServer() {
  const mails = [];
  const state = { accepting: true };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, done) =>
      state.accepting && password === 'p@ss' ? done(null, { user: username }) : done(new Error('No')),
    onMailFrom: refusing({ stranger: 553 }),
    onRcptTo: refusing({ gone: 550, full: 452 }),
    onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address);
      void text(stream)
        .then((source) => mails.push({ from: envelope.mailFrom.address, to, source }))
        .finally(done);
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise((done) => server.close(done)));
  const url = `smtp://desk%40example.com:p%40ss@127.0.0.1:${server.server.address().port}`;
  return { url, mails, state, ...(await scene({ channels: channelsFrom({ OUTPOST_SMTP_URL: url }) })) };
}

const sending = (contact, contactType = 'EMAIL') => ({ query: { contact, contactType } });

test('a code goes out by SMTP; one that is turned away is reported, and can be asked for again at once', async () => {
  const { admin, mails } = await mailServer();
  expect(await admin.call(profileApi.sendCode, sending('gone@example.com'))).toMatchObject({
    status: 502,
    msg: 'The email could not be sent: the mail server does not accept this address. Check it for a typing mistake',
  });

  await admin.must(profileApi.sendCode, sending('sam@example.com'));
  expect(mails).toMatchObject([{ from: 'desk@example.com', to: ['sam@example.com'] }]);
  const [, code] = /(\d{6}) is your code/.exec(mails[0].source);
  await admin.must(profileApi.bindEmail, { body: { email: 'sam@example.com', code } });
  expect(await admin.must(profileApi.read)).toMatchObject({ email: 'sam@example.com' });
});

test('for a forgotten password, a failing mail server is reported for any name, and a lost mail to the log alone', async () => {
  const { server, state, newUser, auditOf } = await mailServer();
  const id = await newUser('kim', { email: 'gone@example.com' });
  const forgot = (username) => server.call(recoveryApi.forgot, { body: { username } });

  state.accepting = false;
  const down = await forgot('kim');
  expect(down.status).toBe(502);
  expect(await forgot('nobody')).toEqual(down);

  state.accepting = true;
  expect((await forgot('kim')).status).toBe(200);
  await expect.poll(async () => (await auditOf(id)).at(-1).reason).toContain('不接受该邮箱地址');
});

test('each way in which sending fails has its own plain words', async () => {
  const { url } = await mailServer();
  const { host } = new URL(url);
  const hangingUp = createTcpServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void hangingUp.close());
  await once(hangingUp, 'listening');
  const dead = `127.0.0.1:${hangingUp.address().port}`;
  const mail = (through, from = 'desk@example.com') => smtpChannel(through, from);

  for (const [channel, to, words] of [
    [mail(url), 'full@example.com', 'mail server is busy or out of order. Try again later'],
    [mail(url, 'stranger@example.com'), 'sam@example.com', "mail from this server's address"],
    [mail(`smtp://desk:wrong@${host}`), 'sam@example.com', "did not accept this server's password"],
    [mail(`smtp://${host}`), 'sam@example.com', "did not accept this server's password"],
    [mail(`smtps://${host}`), 'sam@example.com', 'no secure connection'],
    [mail(`${url}?requireTLS=true`), 'sam@example.com', 'no secure connection'],
    [mail(`smtp://${dead}`), 'sam@example.com', 'mail server could not be reached'],
    [webhookChannel(`http://${dead}`), '13800000000', 'SMS service could not be reached'],
    [webhookChannel(`https://${host}`), '13800000000', 'no secure connection'],
  ]) {
    await expect(channel.send({ to, subject: 'S', text: 'T', language: 'en' })).rejects.toThrow(words);
  }
});

test('a code for a mobile is posted to the webhook, whose refusal is reported without its URL', async () => {
  const posts = [];
  const statuses = [503, 302, 204];
  const webhook = createServer((request, response) => {
    void json(request).then((body) => {
      posts.push({ url: request.url, type: request.headers['content-type'], body });
      return response.writeHead(statuses.shift(), { location: '/elsewhere' }).end();
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void webhook.close());
  await once(webhook, 'listening');
  const url = `http://127.0.0.1:${webhook.address().port}/sms?key=hush`;
  const { admin, server } = await scene({ channels: channelsFrom({ OUTPOST_SMS_WEBHOOK_URL: url }) });
  const send = () =>
    admin.call(profileApi.sendCode, sending('138 0000 0000', 'MOBILE'), {
      headers: { 'accept-language': 'zh' },
    });

  expect(await send()).toMatchObject({ status: 502, msg: expect.stringContaining('短信服务繁忙或出现故障') });
  expect(await send()).toMatchObject({ status: 502, msg: expect.stringContaining('地址配置有误') });
  expect((await send()).status).toBe(200);

  const { code } = posts[2].body;
  expect(posts[2]).toEqual({
    url: '/sms?key=hush',
    type: 'application/json',
    body: { to: '13800000000', code, language: 'zh-cn', text: expect.stringContaining(`验证码 ${code}`) },
  });
  await admin.must(profileApi.bindMobile, { body: { mobile: '13800000000', code } });
  const log = JSON.stringify(await server.db.selectFrom('auditLog').selectAll().execute());
  expect(log).not.toMatch(new RegExp(`hush|\\b${code}\\b`));
});
