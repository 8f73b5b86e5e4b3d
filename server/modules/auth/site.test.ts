import { expect, test } from 'vitest';
import { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import { scene } from '../../../tests/support/server-scene';
import { day } from '../../clock';
import { argon2Passwords } from '../../identity/passwords';

const address = '192.0.2.1';

/** People behind one address. Each has a password of their own, unless one is given for all. */
async function site(size, shared?) {
  const { server } = await scene();
  const ids = await server.addUsers(size, (number) => ({ username: `person${number}` }));
  const people = [];
  for (const id of ids) {
    const password = shared ?? `the password of ${id}`;
    const passwordHash = await argon2Passwords({ memoryCost: 8, timeCost: 1 }).hash(password);
    const user = server.db.updateTable('users').set({ passwordHash }).where('id', '=', id);
    people.push({ ...(await user.returning('username').executeTakeFirst()), password });
  }

  const attempt = async (body) => (await server.call(authApi.login, { body }, { address })).code;
  const isShown = async () => (await server.call(authApi.captcha, {}, { address })).data.required;

  /** How many of these guesses are checked before a captcha is asked for. */
  async function freeGuesses(guess, between = async () => {}) {
    let count = 0;
    while (count < 200 && (await attempt(guess(count))) === codes.wrongCredentials) {
      count++;
      await between();
    }
    return count;
  }
  async function everyoneSignsIn() {
    for (const person of people) expect(await attempt(person)).toBe(codes.success);
  }
  return { server, people, attempt, isShown, freeGuesses, everyoneSignsIn };
}

const wrongName = (person) => ({ ...person, username: `${person.username}x` });
const wrongPassword = (person) => ({ ...person, password: `${person.password}x` });

test.for([
  ['their own passwords', undefined],
  ['one first password', 'handed out to everyone'],
])('a site’s first morning, with %s, brings no captcha though 5% mistype', async ([, shared]) => {
  const { people, attempt, isShown } = await site(120, shared);
  const mistyped = (at) => (at % 60 === 20 ? wrongPassword : wrongName)(people[at]);
  // The very first is a mistake, and none is put right before the end.
  for (let at = 0; at < people.length; at += 20) {
    expect([await attempt(mistyped(at)), await isShown()]).toEqual([codes.wrongCredentials, false]);
    for (const person of people.slice(at + 1, at + 20)) expect(await attempt(person)).toBe(codes.success);
  }
  for (let at = 0; at < people.length; at += 20) expect(await attempt(people[at])).toBe(codes.success);
});

test('after a weekend, a morning may even begin with all of its mistakes', async () => {
  const { server, people, attempt, isShown, everyoneSignsIn } = await site(60);
  await everyoneSignsIn();
  await server.db.deleteFrom('sessions').execute();
  await server.clock.pass(3 * day);

  const mistakes = people.slice(0, 6).map((person, at) => (at % 2 ? wrongPassword : wrongName)(person));
  for (const mistake of mistakes) expect(await attempt(mistake)).toBe(codes.wrongCredentials);
  expect(await isShown()).toBe(false);
  await everyoneSignsIn();
});

const guesses = {
  'at one account': (people) => (count) => ({ username: people[1].username, password: `guess ${count}` }),
  'at one name that is nobody’s': () => (count) => ({ username: 'nobody', password: `guess ${count}` }),
  'of one password at many accounts': (people) => (count) => ({
    ...people[count + 1],
    password: 'Winter2026',
  }),
  'of one password at names that are nobody’s': () => (count) => ({
    username: `x${count}`,
    password: 'Winter2026',
  }),
};

test.for(Object.keys(guesses))(
  'even a site gets only three guesses %s, and its people go on',
  async (name) => {
    const { people, attempt, freeGuesses, everyoneSignsIn } = await site(20);
    await everyoneSignsIn();
    const signIn = async () => expect(await attempt(people[0])).toBe(codes.success);
    expect(await freeGuesses(guesses[name](people), signIn)).toBe(3);
    await signIn();
  },
);

test('guesses at ever new names and passwords: three alone, and one more for every five people', async () => {
  const guess = (count) => ({ username: `x${count}`, password: `guess ${count}` });
  const alone = await site(1);
  expect(await alone.freeGuesses(guess, () => alone.attempt(alone.people[0]))).toBe(3);

  const { server, freeGuesses, everyoneSignsIn } = await site(20);
  await everyoneSignsIn();
  expect(await freeGuesses(guess)).toBe(7);
  await server.clock.pass(30 * day);
  expect(await freeGuesses(guess)).toBe(3);
});
