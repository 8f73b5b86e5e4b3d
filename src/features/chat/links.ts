import { parseUrl } from '@/ui/parse-url';

export interface Piece {
  text: string;
  href?: string;
}

// Only what an address may hold unescaped. So a link ends where Chinese text follows it without a space,
// and no look-alike letter or change of direction can disguise one.
const candidate = /(\b(?:https?:\/\/|www\.)[\w\-.~:/?#[\]@!$&'()*+,;=%]+)/i;

const count = (text: string, letter: string) => text.split(letter).length;

/** Without the punctuation of the sentence around it. A bracket that it opened itself is its own. */
function withoutTail(address: string) {
  const spare: Record<string, number> = {
    ')': count(address, ')') - count(address, '('),
    ']': count(address, ']') - count(address, '['),
  };
  let end = address.length;
  for (; ; end--) {
    const last = address.charAt(end - 1);
    const left = spare[last] ?? 0;
    if (left > 0) spare[last] = left - 1;
    else if (!/[.,:;!?'*]/.test(last)) return address.slice(0, end);
  }
}

function linkIn(found: string): Piece[] {
  const text = withoutTail(found);
  const address = text.replace(/^www\./i, 'https://$&');
  const url = parseUrl(address);
  // In https://bank.example@other.example, the first name is not where the link goes.
  if (!url || url.username || url.password) return [{ text: found }];
  return [{ text, href: url.href }, { text: found.slice(text.length) }];
}

/** Splits a message into plain text and web links. Put together again, the pieces are the message. */
export const piecesOf = (message: string): Piece[] =>
  message
    .split(candidate)
    .flatMap((text, at) => (at % 2 ? linkIn(text) : { text }))
    .filter(({ text }) => text);
