import { randomUUID } from 'node:crypto';
import { fromBase64, importKey } from '#contract/cipher';
import { sealParcel } from '#contract/sealing';
import { photoOf, picturedReports } from './attachments';
import { iconsOf } from './brand';
import { formWith } from './http-client';
import { picture } from './server-scene';
import { lastMailedCode, mailSink } from './stand-ins/mail-sink';
import { newSubscription, unusedPushHost } from './stand-ins/push-service';

export const awkwardText = "“港区” O'Neil \\ % _ 😀 \u2028 007";

/** Uploads a range of a file; by default, all of it. */
export function sendPiece(session, { id, upload, about }, offset = 0, end = upload.length) {
  const form = formWith(new File([upload.subarray(offset, end)], 'piece'));
  if (offset === 0) form.set('about', JSON.stringify(about));
  return session.must('POST', `/attachments/${id}?offset=${offset}`, form);
}

/** Shares a device, enrols there and has a sealed change refused. */
async function fillDeviceTables(admin, worker) {
  const secret = randomUUID();
  await admin.must('POST', '/device/share', { secret, name: '东门 Gate 1' });
  const { keyId, sealingKey } = await worker.must('POST', '/device/enrol', { secret });
  const change = { method: 'POST', path: '/dicts', body: '{}', key: randomUUID() } as const;
  const parcel = await sealParcel(
    { id: keyId, key: await importKey(fromBase64(sealingKey)) },
    { kind: 'change', number: 1, after: 0, needs: [], heardAt: Date.now(), change },
  );
  await admin.must('POST', '/parcels', { parcels: [parcel] });
}

/** What a server needs for `fillEveryTable`. */
export const fullHouseSettings = async () => ({ ...(await mailSink()), OUTPOST_PUSH_HOSTS: unusedPushHost });

/** Puts something in every table, through the API. */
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
  await send('POST', '/api-keys', { name: '工资 Payroll', roleId: roleIds[0] });
  await send('PUT', '/brand', { name: '北港物流', color: '#0B7A55', icons: iconsOf(90) });
  await send('POST', '/dicts', { name: '班次', nameEn: 'Shift', dictCode: 'shift' });
  await send('POST', '/dicts/shift/items', { label: '夜班', labelEn: 'Night', value: '007' });
  const { url } = await send('POST', '/files', formWith(picture));
  const notice = await send('POST', '/notices', {
    title: '停电',
    content: `<p>今晚</p><img src="${url}">`,
    type: 1,
    requiresAck: 1,
  });
  await send('PUT', `/notices/${notice.id}/publish`);
  await kim.must('PUT', `/notices/${notice.id}/acknowledge`);
  await kim.must('POST', '/chat/messages', { content: `${awkwardText}\nand a second line` });
  await send('POST', '/record-types', picturedReports);
  const photo = photoOf();
  const report = await send('POST', '/records/faults', {
    title: awkwardText,
    notes: '漏水',
    photos: [photo.id],
  });
  await sendPiece(admin, photo);
  await send('POST', `/records/faults/${report.id}/steps/finish`, {});
  await send('POST', `/records/faults/${report.id}/comments`, { text: awkwardText });
  const binnedPhoto = photoOf();
  const binned = await send('POST', '/records/faults', { title: 'Twice', photos: [binnedPhoto.id] });
  // The rest of it is still on a device.
  await sendPiece(admin, binnedPhoto, 0, 2000);
  await send('DELETE', `/records/faults/${binned.id}`);
  const serial = { id: 'serial', kind: 'text', label: { en: 'Serial' }, required: true, unique: true };
  await send('PUT', '/record-types/faults', {
    ...picturedReports,
    fields: [...picturedReports.fields, serial],
  });
  await send('PUT', `/records/faults/${report.id}`, { serial: 'S1' });

  const roster = 'Username,Name,Roles,Department\nlee,李雨桐,STAFF,HQ\nsam,Sam,PILOT';
  await send('POST', '/user/import', formWith(new File([roster], 'roster.csv')));

  await kim.must('GET', '/user/send-verification-code?contact=kim@example.com&contactType=EMAIL');
  await kim.call('PUT', '/user/email', { email: 'kim@example.com', code: 'wrong' });
  await kim.must('PUT', '/user/email', { email: 'kim@example.com', code: lastMailedCode() });
  await kim.turnOnTwoFactor();
  await kim.must('PUT', '/push/subscription', newSubscription(`https://${unusedPushHost}/kim`).subscription);
  await fillDeviceTables(admin, kim);
  await server.must('GET', '/auth/captcha');
  await server.call('POST', '/auth/login', { username: 'lee', password: 'a wrong guess' });
  return { admin, records: { report, photo, binned, binnedPhoto }, imagePath: url.replace('/prod-api', '') };
}
