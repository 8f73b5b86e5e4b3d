import type { Problem } from './problems';

/**
 * Schemas name their problem; it is put into words once the reader's language is known. This stands apart from the
 * words, which a page that only lists records need not download.
 */
export const problem = (name: Problem) => ({ error: name });
