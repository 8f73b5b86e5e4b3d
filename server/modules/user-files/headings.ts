import { wordsIn } from '../../spreadsheets/headings';

/** What other systems' rosters call each column, the surest first. 用户名称 is the login in some and the name in others. */
export const userHeadings = {
  username: wordsIn(
    `Login, Login name, Login ID, Logon name, User login, User logon name, SAM account name, User principal name, UPN,
    Account, Account name, 登录名, 登录名称, 登录账号, 登录帐号, 账号, 帐号, 用户账号, 用户帐号, 账户, 帳號, 使用者名稱,
    用户名称, User, UID, User ID, 员工 UserID, 用户 ID`,
  ),
  nickname: wordsIn(
    `Full name, Display name, Real name, Employee name, Staff name, 真实姓名, 员工姓名, 用户姓名, 成员姓名, 显示名称,
    Nickname, 昵称, 用户昵称, 用户名称, 名称, 名字, CN, Last name first name, First name last name`,
  ),
  gender: wordsIn('Sex, 用户性别, 性別'),
  roleIds: wordsIn(
    'Role, Role name, Role names, Role code, User role, User roles, 角色名称, 角色编码, 用户角色, 所属角色',
  ),
  employeeNumber: wordsIn(
    `Employee no, Employee ID, Employee #, Employee code, Staff number, Staff no, Staff ID, Personnel number,
    Payroll number, 员工编号, 员工工号, 员工号`,
  ),
  jobTitle: wordsIn('Employee title, Position, Designation, 职务, 岗位, 岗位名称, 职位名称, Title'),
};

export const nameParts = [
  {
    id: 'firstName',
    field: 'nickname',
    label: { en: 'First name', zh: '名' },
    headings: wordsIn('Given name, Given names, Forename, Forenames, First'),
  },
  {
    id: 'lastName',
    field: 'nickname',
    label: { en: 'Last name', zh: '姓' },
    headings: wordsIn('Surname, Family name, Last, SN, 姓氏'),
  },
];

/** What a "Title" holds where it is not the job's. */
export const salutations = wordsIn('Mr, Mrs, Ms, Miss, Mx');

/** Release 2.0.0 took these for the username. */
export const ownKeyHeadings = wordsIn('Login, Account, 账号, 帐号, 登录名');
