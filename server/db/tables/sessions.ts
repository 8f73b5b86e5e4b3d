export interface SessionTables {
  sessions: {
    id: string;
    userId: string;
    generation: number;
    /** When a token of this generation first came back: the proof that its device received it. */
    generationUsedAt: number | null;
    createTime: number;
    lastSeenAt: number;
    address: string;
    userAgent: string;
    /** Set by its first report. */
    deviceId: string | null;
  };
  captchas: { key: string; answer: string; expiresAt: number };
  signInAddresses: { userId: string; address: string; time: number };
  /** A row for each sign-in that devices have not yet been told of. */
  unannouncedSignIns: { id: string; userId: string };
  signInFailures: { account: string; address: string; failures: number; lastFailedAt: number };
}
