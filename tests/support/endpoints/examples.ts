import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { apiKeyApi } from '#contract/api-keys';
import { chatApi } from '#contract/chat';
import { imageIdOf } from '#contract/images';
import { noticeApi } from '#contract/notices';
import { rootId } from '#contract/tree';
import { photoOf, picturedReports, pieceOf, uploadFile } from '../attachments';
import { designType, faultReports } from '../record-types';
import { picture, type scene } from '../server-scene';
import { accountExamples } from './account-examples';
import { endpoints } from './all';
import { deviceExample } from './device-examples';

/** A team's own module brings one good form, in tests/samples under the name of its API. */
async function ownExample(group: string, stage: Awaited<ReturnType<typeof scene>>) {
  const file = join(import.meta.dirname, `../../samples/${group}.json`);
  const create = endpoints.find(({ name }) => name === `${group}.create`)?.endpoint;
  if (!create || !existsSync(file)) return undefined;
  const body = JSON.parse(readFileSync(file, 'utf8'));
  const { id } = await stage.admin.must(create, { body });
  return { params: { id, ids: id }, body };
}

/** For the calls that import or export a list. A file with a bad row is answered like any other. */
async function fileExample(name: string, stage: Awaited<ReturnType<typeof scene>>, userId?: string) {
  const [group, call] = name.split('.');
  const named = (one: string) => endpoints.find((each) => each.name === `${group}.${one}`)?.endpoint;
  const params = group === 'itemFileApi' ? { code: 'notice_level' } : {};
  const template = await stage.admin.must(named('template'), { params, query: { format: 'csv' } });
  const file = new File([template, `new-${crypto.randomUUID().slice(0, 8)}\n`], 'list.csv');
  if (call === 'template' || call === 'export') return { params };
  if (call === 'import') return { params, file };
  const { id } = await stage.admin.must(named('import'), { params, file });
  // An import answers only whoever started it.
  if (userId) await stage.server.db.updateTable('userImports').set({ userId }).where('id', '=', id).execute();
  return { params: { ...params, id } };
}

/** For the calls about a record's file. It counts as the caller's own. */
async function attachmentExample(
  name: string,
  { admin, server }: Awaited<ReturnType<typeof scene>>,
  userId?: string,
) {
  const { api } = await designType(admin, { ...picturedReports, key: `f${crypto.randomUUID().slice(0, 8)}` });
  const photo = photoOf();
  await admin.must(api.create, { body: { title: 'New', photos: [photo.id] } });
  await uploadFile(admin, photo);
  if (userId)
    await server.db.updateTable('attachments').set({ createBy: userId }).where('id', '=', photo.id).execute();
  return name.endsWith('sendPiece') ? pieceOf(photo) : { params: { id: photo.id } };
}

/**
 * A request that the named endpoint accepts, on records made for the purpose. A new endpoint that
 * needs input fails the test of all endpoints until it has an entry here. `userId` is the caller,
 * if not the administrator.
 */
export async function exampleOf(name: string, stage: Awaited<ReturnType<typeof scene>>, userId?: string) {
  if (name.includes('FileApi.')) return fileExample(name, stage, userId);
  if (name.startsWith('attachmentApi.')) return attachmentExample(name, stage, userId);
  if (/^(device|parcel)/.test(name)) return deviceExample(name, stage, userId);
  const own = await ownExample(name.replace(/\..*/, ''), stage);
  if (own) return { params: own.params, ...(/\.(create|update)$/.test(name) && { body: own.body }) };

  const tag = crypto.randomUUID().slice(0, 8);
  const byId = (id: string) => ({ id, ids: id });
  const user = { username: `new-${tag}`, nickname: 'New', roleIds: [stage.roles.staff] };
  const department = { parentId: rootId, name: 'New', code: `new-${tag}` };
  const dictionary = { name: 'New', dictCode: `new-${tag}` };
  const item = { label: 'New', value: `new-${tag}` };
  const type = { ...faultReports, key: `t${tag}` };
  const role = { name: `new-${tag}`, code: `new-${tag}` };
  const menu = { parentId: rootId, name: 'New', type: 2, routePath: `new-${tag}` };
  const config = { configName: 'New', configKey: `new-${tag}`, configValue: '1' };
  const password = `a new password ${tag}`;

  const notice = { title: 'New', content: '<p>New</p>', type: 1 };

  /** The administrator writes it, but it counts as the caller's own. */
  async function ownNotice(isPublished: boolean) {
    const id = await stage.newNotice(tag);
    if (isPublished) await stage.admin.must(noticeApi.publish, { params: { id } });
    if (userId)
      await stage.server.db.updateTable('notices').set({ createBy: userId }).where('id', '=', id).execute();
    return byId(id);
  }
  async function ownImage() {
    const id = imageIdOf(await stage.newImage()) ?? '';
    if (userId)
      await stage.server.db.updateTable('images').set({ createBy: userId }).where('id', '=', id).execute();
    return byId(id);
  }

  async function ownMessage() {
    const { id } = await stage.admin.must(chatApi.send, { body: { content: tag } });
    if (userId)
      await stage.server.db
        .updateTable('chatMessages')
        .set({ senderId: userId })
        .where('id', '=', id)
        .execute();
    return byId(id);
  }

  async function ownKey() {
    const { id } = await stage.admin.must(apiKeyApi.create, {
      body: { name: tag, roleId: stage.roles.staff },
    });
    if (userId)
      await stage.server.db.updateTable('apiKeys').set({ makerId: userId }).where('id', '=', id).execute();
    return byId(id);
  }

  const params: Record<string, () => Promise<Record<string, string>>> = {
    userApi: async () => byId(await stage.newUser(tag)),
    departmentApi: async () => byId(await stage.newDepartment(tag)),
    dictionaryApi: async () => byId(await stage.newDictionary(tag)),
    roleApi: async () => byId(await stage.newRole(tag)),
    menuApi: async () => byId(await stage.newPage(tag)),
    configApi: async () => byId(await stage.newConfig(tag)),
    logApi: async () => byId((await stage.auditOf(await stage.newConfig(tag)))[0]?.id ?? ''),
    noticeApi: () => ownNotice(/revoke|remind/.test(name)),
    myNoticeApi: () => ownNotice(true),
    recordTypeApi: async () => ({ key: (await designType(stage.admin, type)).key }),
    binApi: async () => byId(await stage.newUser(tag)),
    apiKeyApi: ownKey,
    imageApi: ownImage,
    chatApi: ownMessage,
    itemApi: async () => ({ code: 'notice_level', ...byId(await stage.newItem('notice_level', tag)) }),
  };
  const inputs: Record<string, { query?: object; body?: object; file?: File }> = {
    'authApi.login': { body: { username: 'admin', password: stage.server.adminPassword } },
    'authApi.refresh': { body: { refreshToken: stage.admin.refreshToken } },
    'accountApi.changePassword': { body: { oldPassword: stage.server.adminPassword, newPassword: password } },
    'userApi.create': { body: user },
    'userApi.update': { body: { ...user, username: tag } },
    'userApi.setStatus': { query: { status: 0 } },
    'userApi.resetPassword': { body: { password } },
    'departmentApi.create': { body: department },
    'departmentApi.update': { body: department },
    'dictionaryApi.create': { body: dictionary },
    'dictionaryApi.update': { body: dictionary },
    'roleApi.create': { body: role },
    'roleApi.update': { body: role },
    'roleApi.setStatus': { query: { status: 0 } },
    'roleApi.grant': { body: { menuIds: [] } },
    'menuApi.create': { body: menu },
    'menuApi.update': { body: menu },
    'menuApi.setVisible': { query: { visible: 0 } },
    'configApi.create': { body: config },
    'configApi.update': { body: config },
    'configApi.confirmClock': { body: { time: new Date(stage.server.clock.now()).toISOString() } },
    'batchApi.read': { query: { paths: ['/dept/options', '/sync/my-notices'] } },
    'batchApi.write': { body: { changes: [{ method: 'PUT', path: '/notices/read-all', key: tag }] } },
    'logApi.noteExport': { body: { resource: 'users', rows: 1, filters: {} } },
    'logApi.trend': { query: { startDate: '2026-03-01', endDate: '2026-03-07' } },
    'noticeApi.create': { body: notice },
    'noticeApi.update': { body: notice },
    'recordTypeApi.create': { body: { ...type, key: `n${tag}` } },
    'recordTypeApi.update': { body: { ...type, prefix: 'X' } },
    'designerApi.columns': { file: new File(['Name\nPump'], 'list.csv') },
    'apiKeyApi.create': { body: { name: 'New', roleId: stage.roles.staff } },
    'brandApi.update': { body: { name: tag } },
    'chatApi.send': { body: { content: 'New' } },
    'imageApi.upload': { file: picture },
    'imageApi.remove': { query: { filePath: 'gone' } },
    'itemApi.create': { body: item },
    'itemApi.update': { body: item },
  };
  const readied = await accountExamples(stage, tag, userId)[name]?.();
  return { params: await params[name.replace(/\..*/, '')]?.(), ...inputs[name], ...readied };
}
