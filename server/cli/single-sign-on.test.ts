import { expect, test } from 'vitest';
import { singleSignOnFrom } from './single-sign-on';

const least = {
  ISSUER: 'https://id.example.com/realms/acme',
  CLIENT_ID: 'outpost',
  CONSOLE_URL: 'https://outpost.example.com/#/dashboard',
};
const from = (values) =>
  singleSignOnFrom(
    Object.fromEntries(Object.entries(values).map(([name, value]) => [`OUTPOST_OIDC_${name}`, value])),
  );

test('three variables turn it on, and none leaves it off', () => {
  expect(from({ ISSUER: '' })).toBeUndefined();
  expect(from(least)).toEqual({
    issuer: least.ISSUER,
    clientId: 'outpost',
    redirectUri: 'https://outpost.example.com/signed-in.html',
    label: 'id.example.com',
    scopes: 'openid email profile',
    isPasswordForRootOnly: false,
  });
});

test('the rest are read as people write them', () => {
  const settings = from({
    ...least,
    ISSUER: 'http://localhost:9000 ',
    SCOPES: 'email, groups',
    PASSWORDS: 'OFF',
    CREATE_USERS: 'true',
    ROLE_CLAIM: 'groups',
    ROLES: 'cn=Depot leads,ou=x = MANAGER; drivers=STAFF;',
  });
  expect(settings).toMatchObject({ scopes: 'openid email groups', isPasswordForRootOnly: true });
  expect(settings.newcomers.roles).toEqual([
    { value: 'cn=Depot leads,ou=x', code: 'MANAGER' },
    { value: 'drivers', code: 'STAFF' },
  ]);
});

test.for([
  [{ ISSUER: '' }, /ISSUER must be set/],
  [{ ISSUER: 'http://id.example.com' }, /ISSUER must be an https/],
  [{ ISSUER: 'http://127.0.0.1.example.com' }, /ISSUER must be an https/],
  [{ ISSUER: 'https://id.example.com/.well-known/openid-configuration' }, /issuer alone/],
  [{ CLIENT_ID: ' ' }, /CLIENT_ID must be set/],
  [{ CONSOLE_URL: 'outpost.example.com' }, /CONSOLE_URL must be an https/],
  [{ PASSWORDS: 'never' }, /on or off/],
  [{ DEFAULT_ROLE: 'STAFF' }, /CREATE_USERS=on/],
  [{ CREATE_USERS: 'on' }, /needs/],
  [{ CREATE_USERS: 'on', DEFAULT_ROLE: 'root' }, /cannot give ROOT/],
  [{ CREATE_USERS: 'on', ROLE_CLAIM: 'groups' }, /ROLES must be set/],
  [{ CREATE_USERS: 'on', ROLE_CLAIM: 'groups', ROLES: 'owners=ROOT' }, /cannot give ROOT/],
  [{ CREATE_USERS: 'on', ROLE_CLAIM: 'groups', ROLES: 'STAFF' }, /must be like/],
])('%o stops the start', ([changed, sentence]) => {
  expect(() => from({ ...least, ...(changed as object) })).toThrow(sentence);
});
