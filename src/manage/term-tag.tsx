import { Flex } from '@chakra-ui/react';
import type { Term } from '#contract/dictionary-items';
import type { Marked } from '@/offline/overlay';
import { PendingTag } from '@/sync/status/pending-tag';
import { Tag } from '@/ui/tag';

/** A dictionary's label, in its colour if it has one. */
export function TermTag({ term }: { term: Marked<Pick<Term, 'label' | 'tagType'>> }) {
  return (
    <Flex as="span" display="inline-flex" align="center" gap="1">
      {term.tagType ? <Tag tone={term.tagType}>{term.label}</Tag> : term.label}
      <PendingTag compact entry={term.pending} />
    </Flex>
  );
}
