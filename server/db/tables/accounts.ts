import type { ContactType } from '#contract/profile';
import type { Flag } from './columns';

/** `account` is an `accountKey`, which a name has whether or not anyone bears it. */
export interface AccountTables {
  /** In force once `users.twoFactor` is set. `lastStep` is the time step of the last code that was accepted. */
  authenticators: { userId: string; secret: string; lastStep: number };
  recoveryCodes: { userId: string; digest: string };
  /** A spent code keeps its row, which holds the next one back. */
  sentCodes: {
    account: string;
    purpose: ContactType | 'PASSWORD';
    digest: string;
    triesLeft: number;
    sentAt: number;
  };
  /** An address that was bound without the password. The row outlives its user, who may come back from the bin. */
  heldEmails: { userId: string; emailFold: string; time: number };
  wrongCodes: { account: string; time: number };
  /** Who a user is to a single sign-on provider. It outlives the user, so that a deleted one is not added again. */
  identities: { issuer: string; subject: string; userId: string; createTime: number };
  /** A browser's trip to that provider and back. `id` is a digest of its secret. */
  providerVisits: {
    id: string;
    startedAt: number;
    mustBeFresh: Flag;
    /** When a request began to spend its code. */
    redeemingSince: number | null;
    /** JSON: who came back. */
    person: string | null;
    /** The session that it started, or else the one in which it stands in for a password. */
    startedSessionId: string | null;
    confirmedSessionId: string | null;
  };
}
