import * as z from 'zod/mini';
import type { Parsed } from '#contract/endpoint';
import { contacts, type ContactType, type profileApi } from '#contract/profile';
import { userForm } from '#contract/users';
import { formOf } from '../../db/merge';
import { sameText } from '../../db/text';
import { type Storage, transactAs } from '../../db/transaction';
import type { PreparingCall, SignedInCall, WriteCall } from '../../http/route';
import { accountKey } from '../../identity/throttle';
import { invalidField, validated } from '../../refusal';
import type { Channels } from '../codes/channels';
import { channelFor, codeMessage, undelivered } from '../codes/delivery';
import { checkCode, issueCode, spendCode, withdrawCode } from '../codes/sent-codes';
import { changeUser, getUser } from '../users/service';

/** A read by its method, as the common API has it, but logged as a write is. */
export async function sendContactCode(
  storage: Storage,
  channels: Channels,
  { actor, origin, language, query }: SignedInCall & Parsed<typeof profileApi.sendCode>,
) {
  const purpose = query.contactType;
  const { contact } = validated(z.object({ contact: contacts[purpose].schema }), query);
  const channel = channelFor(channels, purpose);
  const claim = { account: accountKey(actor.username), purpose, contact };
  const code = await transactAs(storage, { kind: 'session', caller: actor }, (tx) => issueCode(tx, claim));

  const message = await codeMessage(
    storage.db,
    { to: contact, code, username: actor.username },
    purpose,
    language,
  );
  const refusal = await channel.send(message).then(() => undefined, undelivered);
  await transactAs(storage, { kind: 'session', origin }, async (tx) => {
    if (refusal) await withdrawCode(tx.db, claim);
    tx.audit({ recordId: actor.id, ...(refusal && { refusal }) });
  });
  if (refusal) throw refusal;
  return null;
}

/** Only after the code, so that nobody learns whose number or address something is unless it is their own. */
async function refuseTaken({ db, actor }: WriteCall, field: 'mobile' | 'email', contact: string) {
  const holder = await db
    .selectFrom('users')
    .select('id')
    .where(sameText(`${field}Fold`, contact))
    .where('id', '!=', actor.id)
    .executeTakeFirst();
  if (holder) throw invalidField(field, { en: 'Another account already has this', zh: '已被其他账号使用' });
}

interface Binding {
  purpose: ContactType;
  contact: string;
  code: string;
  /** Runs in the same transaction, with what it has changed unless the account had this contact already. */
  onBound?: (call: WriteCall, change: { previous: string } | undefined) => Promise<void>;
}

export async function bindContact(call: PreparingCall, { purpose, contact, code, onBound }: Binding) {
  const claim = { account: accountKey(call.actor.username), purpose, contact };
  const wrong = await call.commitPart((part) => checkCode(part, claim, code));
  if (wrong) throw wrong;

  return async (last: WriteCall) => {
    // Another request may have spent it meanwhile.
    const spent = await checkCode(last, claim, code);
    if (spent) throw spent;
    await spendCode(last, claim);

    const { field } = contacts[purpose];
    await refuseTaken(last, field, contact);
    const stored = await getUser(last.db, last.actor, last.actor.id);
    await changeUser(last, stored, { ...formOf(userForm, stored), [field]: contact });
    const previous = stored[field] ?? '';
    // Not folded: an address that differs by an accent is someone else's mailbox.
    await onBound?.(last, previous.toLowerCase() === contact.toLowerCase() ? undefined : { previous });
    return null;
  };
}
