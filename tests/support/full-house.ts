import { randomUUID } from 'node:crypto';
import { photoOf, picturedReports } from './attachments';
import { formWith } from './http-client';
import { picture } from './server-scene';

export const awkwardText = "“港区” O'Neil \\ % _ 😀 \u2028 007";

/** Puts something in every table, through the API. The server needs a way to send email. */
export async function fillEveryTable(server) {
  const admin = await server.signIn();
  const kim = await admin.addColleague('kim');
  const send = (method, path, body?) => admin.must(method, path, body, { 'idempotency-key': randomUUID() });

  await send('POST', '/dept', { parentId: '0', name: awkwardText, code: 'PORT' });
  const closed = await send('POST', '/dept', { parentId: '0', name: 'Closed', code: 'CLOSED' });
  await send('DELETE', `/dept/${closed.id}`);
  const roleIds = [(await admin.must('GET', '/roles/options')).at(-1).value];
  const gone = await send('POST', '/user', { username: 'gone', nickname: '曾伟', roleIds });
  await send('DELETE', `/user/${gone.id}`);
  await send('POST', '/dicts', { name: '班次', nameEn: 'Shift', dictCode: 'shift' });
  await send('POST', '/dicts/shift/items', { label: '夜班', labelEn: 'Night', value: '007' });
  const { url } = await send('POST', '/files', formWith(picture));
  const notice = await send('POST', '/notices', {
    title: '停电',
    content: `<p>今晚</p><img src="${url}">`,
    type: 1,
  });
  await send('PUT', `/notices/${notice.id}/publish`);
  await kim.must('PUT', `/notices/${notice.id}/read`);
  await kim.must('POST', '/chat/messages', { content: `${awkwardText}\nand a second line` });
  await send('POST', '/record-types', picturedReports);
  const photo = photoOf();
  const report = await send('POST', '/records/faults', {
    title: awkwardText,
    notes: '漏水',
    photos: [photo.id],
  });
  const upload = formWith(new File([photo.upload], 'piece'));
  upload.set('about', JSON.stringify(photo.about));
  await admin.must('POST', `/attachments/${photo.id}?offset=0`, upload);
  await send('POST', `/records/faults/${report.id}/steps/finish`, {});
  await send('DELETE', `/records/faults/${(await send('POST', '/records/faults', { title: 'Twice' })).id}`);

  const roster = 'Username,Name,Roles,Department\nlee,李雨桐,STAFF,HQ\nsam,Sam,PILOT';
  await send('POST', '/user/import', formWith(new File([roster], 'roster.csv')));

  await kim.must('GET', '/user/send-verification-code?contact=kim@example.com&contactType=EMAIL');
  await kim.call('PUT', '/user/email', { email: 'kim@example.com', code: 'wrong' });
  await kim.turnOnTwoFactor();
  await server.must('GET', '/auth/captcha');
  await server.call('POST', '/auth/login', { username: 'lee', password: 'a wrong guess' });
  return { admin, photo, imagePath: url.replace('/prod-api', '') };
}
