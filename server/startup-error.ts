/** Something the operator can put right. Its message is one sentence, shown without a stack. */
export class StartupError extends Error {}

/** The cause in a few words. A failed connection to several addresses has a code but no message. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.message || ('code' in error ? String(error.code) : error.name);
}
