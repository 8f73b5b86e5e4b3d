/** 32 signs, none of which is easily taken for another when read aloud or from paper. */
const alphabet = 'abcdefghijkmnpqrstuvwxyz23456789';

/** At least 80 random bits, in groups of four. */
export function readablePassword(minLength = 0) {
  const group = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(4)), (byte) => alphabet[byte % 32]).join('');
  return Array.from({ length: Math.max(4, Math.ceil((minLength + 1) / 5)) }, group).join('-');
}
