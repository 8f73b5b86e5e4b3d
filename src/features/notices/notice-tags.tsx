import { Box } from '@chakra-ui/react';
import type { MyNotice } from '#contract/notices';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Column } from '@/manage/columns';
import { TermTag } from '@/manage/term-tag';
import { useDictionary } from '@/sync/options/use-dictionary';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import { messages } from './messages';

type Heading = Pick<MyNotice, 'type' | 'level' | 'publisherName' | 'publishTime'>;

function Label({ code, value }: { code: string; value: string | number }) {
  const term = useDictionary(code).find(value);
  return term && <TermTag term={term} />;
}

export const NoticeTags = ({ notice }: { notice: Heading }) => (
  <>
    <Label code="notice_type" value={notice.type} />
    <Label code="notice_level" value={notice.level} />
  </>
);

/** A title that opens its notice. */
export const TitleButton = styled(
  'button',
  {
    base: {
      minH: '6',
      textAlign: 'start',
      overflowWrap: 'anywhere',
      cursor: 'pointer',
      _hover: { textDecoration: 'underline' },
    },
  },
  { defaultProps: { type: 'button' } },
);

/** The columns that the lists of all notices and of one's own share. */
export function useNoticeColumns() {
  const t = useText(messages);
  const format = useFormat();
  const column = (id: keyof Heading, cell: Column<Heading>['cell']) => ({
    id,
    header: t(id),
    sortable: true,
    cell,
  });
  return {
    type: column('type', (row) => <Label code="notice_type" value={row.type} />),
    level: column('level', (row) => <Label code="notice_level" value={row.level} />),
    publisher: { ...column('publisherName', (row) => row.publisherName), optional: 'if narrow' as const },
    published: column('publishTime', (row) => (
      <Box lineHeight="1.3" whiteSpace="nowrap">
        {format.date(row.publishTime)}
        <Muted>{format.time(row.publishTime)}</Muted>
      </Box>
    )),
  };
}
