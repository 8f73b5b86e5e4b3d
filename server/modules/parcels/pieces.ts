import { say } from '#contract/language';
import type { SealedPiece } from '#contract/sealing';
import { receivePiece } from '../../attachments/upload';
import type { Storage } from '../../db/transaction';
import { Refusal } from '../../refusal';
import type { Author } from './unseal';
import { isPassing, withNote } from './verdicts';

export async function deliverPiece(storage: Storage, author: Author, piece: SealedPiece) {
  const { id, offset, about, language } = piece;
  if (author.mustSetUp) return withNote(author, id, 'untried');
  const bytes = Buffer.from(piece.bytes);
  try {
    const { arrived, received } = await receivePiece(
      storage,
      { id: author.userId },
      { id, offset, bytes, about },
    );
    const leavesGap = received < offset + bytes.length;
    return await withNote(author, id, arrived ? 'applied' : leavesGap ? 'untried' : 'received');
  } catch (error) {
    if (!(error instanceof Refusal) || isPassing(error.status)) throw error;
    const { status, code, wording, details } = error;
    const data = details.data?.(language) ?? null;
    return withNote(author, id, { status, code, data, msg: say(wording, language) });
  }
}
