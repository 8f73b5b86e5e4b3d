import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import { limits } from '#contract/limits';
import { chosenPassword, formWith, httpClient } from '../http-client';

// Each stated limit with a way to go past it, over a real connection. A test checks the refusals, and the
// benchmark what they cost. `send` resolves with the last answer's message.

const block = Buffer.alloc(65_536, 'x');

/** Sends that many bytes without ever holding them, and stops when the answer comes, as a browser does. */
async function pour({ url, admin }, path, bytes, { asFile = true, announced = true } = {}) {
  const [head, tail] = asFile
    ? ['--b\r\ncontent-disposition: form-data; name="file"; filename="a.csv"\r\n\r\n', '\r\n--b--\r\n']
    : ['', ''];
  const outgoing = request(`${url}/prod-api${path}`, {
    method: 'POST',
    agent: false,
    headers: {
      authorization: `Bearer ${admin.accessToken}`,
      'accept-language': 'en',
      connection: 'keep-alive',
      'content-type': asFile ? 'multipart/form-data; boundary=b' : 'application/json',
      ...(announced && { 'content-length': head.length + bytes + tail.length }),
    },
  });
  let left = bytes;
  function more() {
    if (left === 0) return void outgoing.end(tail);
    const piece = block.subarray(0, left);
    left -= piece.length;
    outgoing.write(piece, (error) => error || setImmediate(more));
  }
  outgoing.write(head, more);
  const [response] = await once(outgoing, 'response');
  outgoing.on('error', () => {});
  return (await json(response).finally(() => outgoing.destroy())).msg;
}

const messageOf = async (answer) => (await answer).msg;

async function repeat(times, call) {
  for (let done = 1; done < times; done++) await call();
  return messageOf(call());
}

async function chain({ admin }, path, levels, fields) {
  const ids = ['0'];
  while (ids.length <= levels)
    ids.push((await admin.must('POST', path, { ...fields(crypto.randomUUID()), parentId: ids.at(-1) })).id);
  return ids.slice(1);
}

/** No tree can be built past the limit, so the farthest attempt hangs one full tree under another. */
const tooDeep = (path, fields) => ({
  limit: limits.treeDepth,
  refusal: /20 levels/,
  async prepare(stage, size) {
    const upper = await chain(stage, path, limits.treeDepth, fields);
    const [lower] = await chain(stage, path, Math.min(size - limits.treeDepth, limits.treeDepth), fields);
    return () => messageOf(stage.admin.call('PUT', `${path}/${lower}`, { parentId: upper.at(-1) }));
  },
});

const plain = (limit, refusal, send) => ({
  limit,
  refusal,
  prepare: (stage, size) => () => send(stage, size),
});

const guessing = (limit, refusal, body) => ({
  limit,
  refusal,
  counts: true,
  prepare({ url }, size) {
    const username = crypto.randomUUID();
    return () => repeat(size, () => httpClient(url).call('POST', ...body(username)));
  },
});

const newEmail = () => `${crypto.randomUUID()}@a.example`;
const askForCode = (user, email) =>
  user.call('GET', `/user/send-verification-code?contact=${email}&contactType=EMAIL`);
const asNewcomer = (limit, refusal, send) => ({
  limit,
  refusal,
  counts: true,
  async prepare({ admin }, size) {
    const user = await admin.addColleague(crypto.randomUUID());
    return () => send(user, size);
  },
});

/** `counts` marks a limit on how often, where the size is a number of calls. The server needs a way to send email. */
export const limitCases = {
  'JSON body': plain(limits.bodyBytes, /larger than 1 MB/, (stage, size) =>
    pour(stage, '/user', size, { asFile: false }),
  ),
  'JSON body of unstated length': plain(limits.bodyBytes, /larger than 1 MB/, (stage, size) =>
    pour(stage, '/user', size, { asFile: false, announced: false }),
  ),
  'Body of a sign-in': plain(limits.smallBodyBytes, /larger than 16 kB/, (stage, size) =>
    pour(stage, '/auth/login', size, { asFile: false }),
  ),
  'STOMP frame': plain(
    limits.frameBytes,
    /at most 64000 bytes|^closed as too big$/,
    async ({ url }, size) => {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/prod-api/ws`, ['v12.stomp']).on(
        'error',
        () => {},
      );
      await once(socket, 'open');
      socket.send('CONNECT\nlogin:'.padEnd(size, 'x'));
      const [first] = await Promise.race([once(socket, 'message'), once(socket, 'close')]);
      socket.terminate();
      return first === 1009 ? 'closed as too big' : String(first);
    },
  ),
  'Chat message': plain(limits.chatChars, /4,?000/, ({ admin }, size) =>
    messageOf(admin.call('POST', '/chat/messages', { content: 'x'.repeat(size) })),
  ),
  'Import, bytes': plain(limits.uploadBytes, /larger than 10 MB/, (stage, size) =>
    pour(stage, '/user/import', size),
  ),
  'Import of unstated length': plain(limits.uploadBytes, /larger than 10 MB/, (stage, size) =>
    pour(stage, '/user/import', size, { announced: false }),
  ),
  'Import, rows': plain(limits.importRows, /50,000/, ({ admin }, size) => {
    // Two bytes a row, and as many as the limit on bytes lets in.
    const rows = 'a\n'.repeat(Math.min(size, limits.uploadBytes / 2 - 100));
    return messageOf(
      admin.call('POST', '/user/import', formWith(new File(['Username,Name\n', rows], 'a.csv'))),
    );
  }),
  Image: plain(limits.imageBytes, /at most 5 MB/, (stage, size) => pour(stage, '/files', size)),
  'Department depth': tooDeep('/dept', (name) => ({ name, code: name })),
  'Menu depth': tooDeep('/menus', (name) => ({ name, type: 2, routePath: name })),
  'Ids in a path': plain(limits.idsInPath, /at most 100 (records|ids)/, ({ admin }, size) =>
    messageOf(
      admin.call('DELETE', `/user/${Array.from({ length: size }, () => crypto.randomUUID()).join()}`),
    ),
  ),
  'Rows in a page': plain(limits.pageSize, /1000 or less/, ({ admin }, size) =>
    messageOf(admin.call('GET', `/user/page?pageSize=${size}`)),
  ),
  'Trend range': plain(366, /at most 366 days/, ({ admin }, size) => {
    const endDate = new Date(Date.UTC(2000, 0, size)).toISOString().slice(0, 10);
    return messageOf(admin.call('GET', `/logs/visit-trend?startDate=2000-01-01&endDate=${endDate}`));
  }),
  Password: plain(limits.passwordMax, /128/, ({ url }, size) =>
    messageOf(httpClient(url).call('POST', '/auth/login', { username: 'admin', password: 'x'.repeat(size) })),
  ),
  'Wrong passwords': guessing(5, /Too many wrong passwords/, (username) => [
    '/auth/login',
    { username, password: 'x' },
  ]),
  'Codes sent': asNewcomer(1, /One code a minute/, (user, size) =>
    repeat(size, () => askForCode(user, newEmail())),
  ),
  'Tries of a code': asNewcomer(limits.codeTries, /No code is valid now/, async (user, size) => {
    const email = newEmail();
    await askForCode(user, email);
    return repeat(size, () => user.call('PUT', '/user/email', { email, code: 'wrong' }));
  }),
  'Wrong codes a day': {
    limit: limits.wrongCodesPerDay,
    refusal: /the limit is 20 a day/,
    counts: true,
    async prepare({ url, admin }, size) {
      const username = crypto.randomUUID();
      await (await admin.addColleague(username)).turnOnTwoFactor();
      const login = { username, password: chosenPassword, otp: 'wrong' };
      return () => repeat(size, () => httpClient(url).call('POST', '/auth/login', login));
    },
  },
};

export const sizesPast = ({ limit }) => ({ 'just past': limit + 1, '100 times': limit * 100 });

/** With a captcha in the way, a guess would be refused before it is counted. */
export async function withoutCaptcha(admin) {
  const [{ id }] = (await admin.must('GET', '/config/page?keywords=auth.captcha')).list;
  await admin.must('PUT', `/config/${id}`, { configValue: 'off' });
}
