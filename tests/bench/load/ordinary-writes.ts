import { randomUUID } from 'node:crypto';
import { chosenPassword, httpClient } from '../../support/http-client';

/** Makes what the writes below need, and returns each kind as a function from its author to a new request. */
export async function ordinaryWrites(url: string) {
  const admin = await httpClient(url).signIn('admin', chosenPassword);
  await admin.must('POST', '/dicts', { name: 'Faults', dictCode: 'faults' });
  const notice = await admin.must('POST', '/notices', { title: 'Monday', content: '<p>Hello</p>', type: 1 });
  await admin.must('PUT', `/notices/${notice.id}/publish`);

  let count = 0;
  const write = (method: string, path: string, body?: object) => ({ method, path, body, key: randomUUID() });
  return {
    'a new dictionary item': () =>
      write('POST', '/dicts/faults/items', { id: randomUUID(), label: 'Fault', value: `f${count++}` }),
    'an edit of a user': ({ id }) =>
      write('PUT', `/user/${id}`, { mobile: String(13_900_000_000 + count++) }),
    'an edit of one’s profile': () => write('PUT', '/user/profile', { nickname: `Crew ${count++}` }),
    'a read mark': () => write('PUT', `/notices/${notice.id}/read`),
    'a chat message': () => write('POST', '/chat/messages', { id: randomUUID(), content: 'Back in range' }),
  };
}
