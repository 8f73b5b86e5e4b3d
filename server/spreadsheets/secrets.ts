import type { Header } from './header';
import type { Matcher } from './headings';
import type { Sheet } from './sheet';

// Other systems' rosters have a column of passwords. What an import reads is shown, and stored with its receipt.

const secret =
  /pass(word|wd|phrase|code|wort)|^(user.?)?pass$|pwd|\bpw\b|kennwort|mot de passe|contraseña|secret(?!ar)|token|\bpin\b|密码|密碼|口令|密钥/i;

export const isSecret = (heading: string, matchesOf: Matcher) =>
  secret.test(heading) && matchesOf(heading).length === 0;

/** Empties the cells below each heading that names a secret. */
export function eraseSecrets({ rows, delimited }: Sheet, header: Header, matchesOf: Matcher) {
  const width = header.headings.findLastIndex(Boolean) + 1;
  const columns = header.headings.flatMap((heading, at) => (isSecret(heading, matchesOf) ? at : []));
  if (columns.length === 0) return;
  for (const cells of rows.slice(header.at + 1)) {
    // Where a row has more cells than the header, a password may have moved along.
    const slip = delimited ? Math.max(0, cells.findLastIndex(Boolean) + 1 - width) : 0;
    const erased = (at: number) => columns.some((column) => at >= column && at <= column + slip);
    for (const [at, cell] of cells.entries()) if (cell && erased(at)) cells[at] = at < width ? '' : '…';
  }
}
