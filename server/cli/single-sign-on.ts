import { fold } from '#contract/fold';
import { rootRole } from '#contract/permissions';
import type { Newcomers, SingleSignOnSettings } from '../modules/single-sign-on/settings';
import { StartupError } from '../startup-error';

const prefix = 'OUTPOST_OIDC_';

const meanings = {
  ISSUER: 'turns on single sign-on: the OpenID Connect provider',
  CLIENT_ID: "Outpost's client there",
  CLIENT_SECRET: 'its secret',
  CONSOLE_URL: 'the address at which people open the console',
  LABEL: "the provider's name on the sign-in page",
  SCOPES: 'default: openid email profile',
  PASSWORDS: 'off leaves passwords to holders of ROOT',
  CREATE_USERS: 'on adds people at their first sign-in',
  ROLE_CLAIM: 'the claim that gives their roles',
  ROLES: 'value=ROLE;value=ROLE',
  DEFAULT_ROLE: 'the role of those to whom it gives none',
  DEPARTMENT: 'the code of their department',
};
type Name = keyof typeof meanings;
type Values = Partial<Record<Name, string>>;

export const singleSignOnVariables = Object.fromEntries(
  Object.entries(meanings).map(([name, meaning]) => [prefix + name, meaning]),
);

/** The page of the console to which the provider sends people back. */
const returnPage = 'signed-in.html';

const wrong = (name: Name, rule: string) => new StartupError(`${prefix}${name} ${rule}.`);

function needed(values: Values, name: Name, by: Name) {
  const value = values[name];
  if (value) return value;
  throw wrong(name, `must be set, since ${prefix}${by} is`);
}

function isOn(values: Values, name: Name, byDefault: boolean) {
  const value = values[name]?.toLowerCase();
  if (!value) return byDefault;
  if (['on', 'true', 'off', 'false'].includes(value)) return value === 'on' || value === 'true';
  throw wrong(name, 'must be on or off');
}

function secureUrl(name: Name, value: string) {
  const url = URL.parse(value);
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? '');
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && isLoopback))
    throw wrong(name, 'must be an https:// URL, or an http:// one on this machine');
  if (url.username || url.password || url.search) throw wrong(name, 'cannot hold a user or a query');
  return url;
}

function issuerIn(value: string) {
  const url = secureUrl('ISSUER', value);
  // Given that document's own address, the library would take its word for who the issuer is.
  if (url.hash || url.pathname.includes('/.well-known/'))
    throw wrong('ISSUER', 'must be the issuer alone, without /.well-known/openid-configuration or a #');
  return url.href;
}

function redirectUriFor(consoleUrl: string) {
  const { origin, pathname } = secureUrl('CONSOLE_URL', consoleUrl);
  return `${origin}${pathname.replace(/\/?(index\.html)?$/, '/')}${returnPage}`;
}

function grantable(name: Name, code: string) {
  if (fold(code) === fold(rootRole)) throw wrong(name, 'cannot give ROOT');
  return code;
}

/** A directory's name for a group can hold commas and `=`. A role's code cannot. */
function rolesIn(text: string) {
  return text
    .split(';')
    .filter((pair) => pair.trim())
    .map((pair) => {
      const [, value, code] = /^\s*(\S.*?)\s*=\s*([^\s=,]+)\s*$/.exec(pair) ?? [];
      if (!value || !code) throw wrong('ROLES', 'must be like depot-leads=MANAGER;drivers=STAFF');
      return { value, code: grantable('ROLES', code) };
    });
}

function newcomersIn(values: Values): Newcomers | undefined {
  const { ROLE_CLAIM, ROLES, DEFAULT_ROLE, DEPARTMENT } = values;
  if (!isOn(values, 'CREATE_USERS', false)) {
    const idle = (['ROLE_CLAIM', 'ROLES', 'DEFAULT_ROLE', 'DEPARTMENT'] as const).find(
      (name) => values[name],
    );
    if (idle && !values.CREATE_USERS) throw wrong(idle, `is for new people: set ${prefix}CREATE_USERS=on`);
    return undefined;
  }
  if (!ROLE_CLAIM && !ROLES && !DEFAULT_ROLE)
    throw wrong('CREATE_USERS', `needs ${prefix}ROLE_CLAIM or ${prefix}DEFAULT_ROLE`);
  return {
    roleClaim: ROLES && needed(values, 'ROLE_CLAIM', 'ROLES'),
    roles: ROLE_CLAIM ? rolesIn(needed(values, 'ROLES', 'ROLE_CLAIM')) : [],
    defaultRole: DEFAULT_ROLE && grantable('DEFAULT_ROLE', DEFAULT_ROLE),
    department: DEPARTMENT,
  };
}

/** Nothing if none of the variables is set. No message repeats a value, which may be the secret. */
export function singleSignOnFrom(variables: NodeJS.ProcessEnv): SingleSignOnSettings | undefined {
  const names = (Object.keys(meanings) as Name[]).filter((name) => variables[prefix + name]?.trim());
  const [first] = names;
  if (!first) return undefined;
  const values: Values = Object.fromEntries(names.map((name) => [name, variables[prefix + name]?.trim()]));

  const issuer = issuerIn(needed(values, 'ISSUER', first));
  const scopes = (values.SCOPES ?? 'email profile').split(/[\s,]+/);
  return {
    issuer,
    clientId: needed(values, 'CLIENT_ID', 'ISSUER'),
    clientSecret: values.CLIENT_SECRET,
    redirectUri: redirectUriFor(needed(values, 'CONSOLE_URL', 'ISSUER')),
    label: values.LABEL ?? new URL(issuer).hostname,
    scopes: [...new Set(['openid', ...scopes])].join(' ').trim(),
    isPasswordForRootOnly: !isOn(values, 'PASSWORDS', true),
    newcomers: newcomersIn(values),
  };
}
