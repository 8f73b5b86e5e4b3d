import { type Kysely, sql } from 'kysely';
import type { Engine } from '../schema';
import { builders, orElse, partOf, primary, required } from './builders';

export async function createInitialSchema(db: Kysely<unknown>, engine: Engine) {
  const { text, table, managed, texts, nullableTexts, integers, index } = builders(db, engine);
  const statements = [
    table('serverState').addColumn('name', text, primary).$call(texts('value')),
    sql`insert into server_state (name, value) values ('writeLock', '')`,
    managed('config')
      .$call(texts('configName', 'configKey', 'configValue', 'remark'))
      .$call(nullableTexts('configNameFold', 'configKeyFold', 'configValueFold')),
    index('config', 'configKey').unique(),
    index('config', 'configKeyFold').unique(),

    managed('departments')
      .$call(texts('parentId', 'name', 'code'))
      .$call(nullableTexts('nameFold', 'codeFold', 'createBy'))
      .$call(integers('sort', 'status'))
      .addColumn('reachVersion', 'integer', orElse(0)),
    index('departments', 'codeFold').unique(),
    index('departments', 'parentId'),

    managed('roles')
      .$call(texts('name', 'code'))
      .$call(nullableTexts('nameFold', 'codeFold'))
      .$call(integers('dataScope', 'sort', 'status')),
    index('roles', 'code').unique(),
    index('roles', 'codeFold').unique(),
    managed('menus')
      .$call(texts('parentId', 'name', 'nameEn', 'routeName', 'routePath', 'component'))
      .$call(texts('perm', 'icon', 'redirect', 'params'))
      .$call(integers('type', 'sort', 'visible', 'keepAlive', 'alwaysShow')),
    table('roleMenus')
      .addColumn('roleId', text, partOf('roles.id'))
      .addColumn('menuId', text, partOf('menus.id'))
      .addPrimaryKeyConstraint('roleMenusKey', ['roleId', 'menuId']),

    managed('users')
      .$call(texts('username', 'nickname', 'mobile', 'email', 'avatar', 'roleNames'))
      .$call(nullableTexts('usernameFold', 'nicknameFold', 'mobileFold', 'emailFold', 'roleNamesFold'))
      .addColumn('gender', 'integer')
      .$call(integers('status'))
      .addColumn('deptId', text, (column) => column.references('departments.id'))
      .$call(nullableTexts('deptName', 'deptNameFold', 'passwordHash', 'createBy'))
      .addColumn('mustChangePassword', 'integer', orElse(0)),
    index('users', 'usernameFold').unique(),
    index('users', 'nicknameFold', 'id'),
    index('users', 'updateTime', 'id'),
    index('users', 'createTime', 'id'),
    index('users', 'deptId'),
    index('users', 'createBy'),
    table('userRoles')
      .addColumn('userId', text, partOf('users.id'))
      .addColumn('roleId', text, (column) => column.notNull().references('roles.id'))
      .addPrimaryKeyConstraint('userRolesKey', ['userId', 'roleId']),
    index('userRoles', 'roleId', 'userId'),
    table('userImports')
      .addColumn('id', text, primary)
      .addColumn('userId', text, partOf('users.id'))
      .$call(texts('state'))
      .addColumn('total', 'integer')
      .$call(integers('dryRun', 'added', 'updated', 'unchanged', 'invalidCount'))
      .addColumn('updateTime', 'bigint', required),
    table('userImportRejects')
      .addColumn('importId', text, partOf('userImports.id'))
      .$call(integers('firstRow'))
      .$call(texts('rows'))
      .addPrimaryKeyConstraint('userImportRejectsKey', ['importId', 'firstRow']),

    managed('dictionaries')
      .$call(texts('name', 'nameEn', 'dictCode', 'remark'))
      .$call(nullableTexts('nameFold', 'nameEnFold', 'dictCodeFold'))
      .$call(integers('status')),
    index('dictionaries', 'dictCodeFold').unique(),
    managed('dictionaryItems')
      .addColumn('dictId', text, partOf('dictionaries.id'))
      .$call(texts('label', 'labelEn', 'value', 'tagType'))
      .$call(nullableTexts('labelFold', 'labelEnFold', 'valueFold'))
      .$call(integers('sort', 'status')),
    index('dictionaryItems', 'dictId', 'valueFold').unique(),

    table('sessions')
      .addColumn('id', text, primary)
      .addColumn('userId', text, partOf('users.id'))
      .$call(integers('generation'))
      .addColumn('generationUsedAt', 'bigint')
      .addColumn('createTime', 'bigint', required)
      .addColumn('lastSeenAt', 'bigint', required)
      .$call(texts('address', 'userAgent')),
    index('sessions', 'userId'),
    table('captchas')
      .addColumn('key', text, primary)
      .$call(texts('answer'))
      .addColumn('expiresAt', 'bigint', required),
    table('signInFailures')
      .$call(texts('account', 'address'))
      .$call(integers('failures'))
      .addColumn('lastFailedAt', 'bigint', required)
      .addPrimaryKeyConstraint('signInFailuresKey', ['account', 'address']),
    index('signInFailures', 'address'),

    table('revisions')
      .addColumn('revision', 'bigint', primary)
      .$call(texts('tag'))
      .addColumn('time', 'bigint', required),
    table('changes')
      .$call(texts('resource', 'id'))
      .addColumn('revision', 'bigint', required)
      .addPrimaryKeyConstraint('changesKey', ['resource', 'id']),
    index('changes', 'resource', 'revision', 'id'),
    table('receipts')
      .addColumn('userId', text, partOf('users.id'))
      .$call(texts('key', 'fingerprint', 'result'))
      .addColumn('time', 'bigint', required)
      .addPrimaryKeyConstraint('receiptsKey', ['userId', 'key']),
    index('receipts', 'time'),
    table('auditLog')
      .addColumn('id', text, primary)
      .addColumn('time', 'bigint', required)
      .addColumn('madeAt', 'bigint')
      .$call(integers('durationMs'))
      .$call(texts('requestId', 'address', 'userAgent', 'action', 'resource', 'outcome'))
      .$call(nullableTexts('userId', 'username', 'nickname', 'operatorFold'))
      .$call(nullableTexts('recordId', 'recordName', 'reason', 'changes', 'searchFold')),
    index('auditLog', 'time', 'id'),
    index('auditLog', 'recordId'),
  ];

  for (const statement of statements) await statement.execute(db);
}
