import type { Permission } from '#contract/permissions';
import { type DataScope, dataScopes } from '#contract/roles';

// A water utility with a head office and two regions in the field.

export const departments: [code: string, name: string, parent: string | null, people: number][] = [
  ['HQ', 'Head office 总部', null, 6],
  ['FIN', 'Finance 财务部', 'HQ', 12],
  ['HR', 'People 人事部', 'HQ', 8],
  ['IT', 'IT 信息部', 'HQ', 9],
  ['CS', 'Customer care 客服中心', 'HQ', 27],
  ['OPS', 'Field operations 运维中心', null, 7],
  ['COAST', 'Coast region 沿海片区', 'OPS', 5],
  ['HARBOUR', 'Harbour crew 港区班组', 'COAST', 52],
  ['ISLAND', 'Island station 海岛站', 'COAST', 19],
  ['SOUTH', 'South depot 南区站', 'COAST', 46],
  ['INLAND', 'Inland region 内陆片区', 'OPS', 5],
  ['NORTH', 'North depot 北区站', 'INLAND', 58],
  ['DAM', 'Reservoir 水库管理站', 'INLAND', 24],
  ['LAB', 'Water lab 水质化验室', 'INLAND', 14],
];

const office = new Set(['HQ', 'FIN', 'HR', 'IT', 'CS']);
export const isField = (department: string) => !office.has(department);

/** Whether a department is `top`, or below it. */
export const isWithin = (code: string | null | undefined, top: string): boolean =>
  Boolean(code) && (code === top || isWithin(departments.find(([one]) => one === code)?.[2], top));

/** That of the demo's manager. */
export const coast = ['COAST', 'HARBOUR', 'ISLAND', 'SOUTH'];

interface Role {
  code: string;
  name: string;
  dataScope: DataScope;
  /** Besides what all staff have. */
  perms: Permission[];
}

export const roles: Role[] = [
  {
    code: 'MANAGER',
    name: 'Manager 部门经理',
    dataScope: dataScopes.departmentAndBelow,
    perms: [
      ...(['query', 'add', 'edit', 'delete', 'reset-password', 'import', 'export'] as const).map(
        (verb) => `sys:user:${verb}` as const,
      ),
      ...(['query', 'add', 'edit', 'delete', 'publish', 'revoke'] as const).map(
        (verb) => `sys:notice:${verb}` as const,
      ),
      'sys:dept:query',
      'sys:dept:add',
      'sys:dept:edit',
      'sys:bin:query',
      'sys:device:query',
      'sys:device:edit',
      'sys:device:delete',
      'sys:log:query',
      'sys:chat:moderate',
    ],
  },
  {
    code: 'LEAD',
    name: 'Team lead 班组长',
    dataScope: dataScopes.department,
    perms: ['sys:user:query', 'sys:user:edit', 'sys:dept:query'],
  },
  { code: 'TECH', name: 'Technician 技术员', dataScope: dataScopes.self, perms: [] },
  {
    code: 'AUDITOR',
    name: 'Auditor 审计员',
    dataScope: dataScopes.everything,
    perms: ['sys:user:query', 'sys:dept:query', 'sys:role:query', 'sys:log:query'],
  },
];

/** Those whom notices and chat name. The first three are the accounts to sign in as. */
export const cast = {
  admin: { nickname: 'Sam Reed', department: 'IT', role: 'ROOT', gender: 0 },
  manager: { nickname: 'Priya Nair', department: 'COAST', role: 'MANAGER', gender: 2 },
  worker: { nickname: '李雨桐', department: 'HARBOUR', role: 'TECH', gender: 2 },
  chensiyuan: { nickname: '陈思远', department: 'OPS', role: 'MANAGER', gender: 1 },
  tberg: { nickname: 'Tomas Berg', department: 'INLAND', role: 'MANAGER', gender: 1 },
  hsato: { nickname: 'Hana Sato', department: 'HR', role: 'ADMIN', gender: 2 },
  aokafor: { nickname: 'Amara Okafor', department: 'HARBOUR', role: 'LEAD', gender: 2 },
  wangzihan: { nickname: '王子涵', department: 'NORTH', role: 'LEAD', gender: 1 },
  drivas: { nickname: 'Diego Rivas', department: 'ISLAND', role: 'TECH', gender: 1 },
  zlaurent: { nickname: 'Zoe Laurent', department: 'FIN', role: 'AUDITOR', gender: 2 },
};
export type Known = keyof typeof cast;

export const accounts = {
  admin: 'administrator: everything',
  manager: 'department manager: assigns and approves in the coast region',
  worker: 'field worker: reports faults and makes inspections',
} satisfies Partial<Record<Known, string>>;
