import { hash, type Options, verify } from '@node-rs/argon2';
import { limits } from '#contract/limits';
import type { Db } from '../db/schema';
import { invalidField } from '../refusal';
import { setting } from '../settings';

export interface Passwords {
  hash: (password: string) => Promise<string>;
  /** Takes as long for an account without a hash, so the time says nothing about who exists. */
  verify: (stored: string | null | undefined, password: string) => Promise<boolean>;
}

/** Keyboards differ in how they encode an accent or a full-width letter. */
export const canonical = (password: string) => password.normalize('NFKC');

/** Argon2id, which is the library's default algorithm. The memory cost is in KiB. */
export function argon2Passwords(cost: Options = { memoryCost: 19_456, timeCost: 2 }): Passwords {
  return {
    hash: (password) => hash(canonical(password), cost),
    async verify(stored, password) {
      if (stored) return verify(stored, canonical(password));
      await hash(canonical(password), cost);
      return false;
    },
  };
}

let commonPasswords: Promise<Set<string>> | undefined;

async function loadCommonPasswords() {
  const { dictionary } = await import('@zxcvbn-ts/language-common');
  return new Set(dictionary['passwords-common'].filter((password) => password.length >= limits.passwordMin));
}

/** On the list of leaked passwords, or a few characters over and over. */
export async function isCommonPassword(password: string) {
  const plain = canonical(password).toLowerCase();
  commonPasswords ??= loadCommonPasswords();
  return /^(.{1,8})\1+$/su.test(plain) || (await commonPasswords).has(plain);
}

export async function refuseWeakPassword(db: Db, field: string, password: string) {
  const min = await setting(db, 'auth.password-min-length');
  if (password.length < min)
    throw invalidField(field, { en: `Use at least ${min} characters`, zh: `至少需要 ${min} 个字符` });
  if (!(await isCommonPassword(password))) return;
  throw invalidField(field, {
    en: 'This password is too common; choose another',
    zh: '该密码过于常见，请换一个',
  });
}
