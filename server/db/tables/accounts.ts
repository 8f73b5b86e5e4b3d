import type { ContactType } from '#contract/profile';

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
  wrongCodes: { account: string; time: number };
}
