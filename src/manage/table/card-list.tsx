import { Box, chakra, Flex } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Fields } from '@/offline/outbox/entry';
import type { Identified, Marked } from '@/offline/overlay';
import { Rows } from '@/ui/rows/rows';
import { styled } from '@/ui/styled';
import { Card, Muted } from '@/ui/text';
import { RowMark } from '../tags';
import type { RowsProps } from './data-table';
import { isDoomed, RowTick } from './row-controls';

export interface CardContent {
  avatar?: ReactNode;
  /** A tree's toggle. */
  toggle?: ReactNode;
  title: ReactNode;
  subtitle: ReactNode;
  /** Tags and short facts. */
  footer: ReactNode;
  /** Its level in a tree. */
  depth?: number;
}

interface Props<Form extends Fields, Row extends Form & Identified> extends RowsProps<Form, Row> {
  card: (row: Marked<Row>) => CardContent;
}

const deepestIndent = 4;

const Frame = styled('div', {
  base: {
    '& > ul': { display: 'flex', flexDirection: 'column', gap: '2' },
    '& label': { display: 'grid', placeItems: 'center', boxSize: 'control', m: '-1.5' },
  },
});

export function CardList<Form extends Fields, Row extends Form & Identified>({
  label,
  rows,
  selecting,
  actionsOf,
  card,
}: Props<Form, Row>) {
  return (
    <Frame>
      <Rows as="ul" aria-label={label} keys={rows.map(({ id }) => id)}>
        {(index, position) => {
          const row = rows[index];
          if (!row) return null;
          const { avatar, toggle, title, subtitle, footer, depth = 0 } = card(row);
          const actions = actionsOf(row);
          return (
            <Card
              as="li"
              {...position}
              display="flex"
              gap="3"
              p="3"
              style={{ marginLeft: Math.min(depth, deepestIndent) * 12 }}
            >
              {selecting && selecting.ticked.size > 0 && <RowTick row={row} records={selecting} />}
              {avatar}
              <Box flex="1" minW="0">
                <chakra.p
                  fontWeight="medium"
                  overflowWrap="anywhere"
                  textDecoration={isDoomed(row) ? 'line-through' : undefined}
                >
                  {title}
                </chakra.p>
                <Muted>{subtitle}</Muted>
                <Flex
                  mt="1.5"
                  me={actions ? '-10' : '0'}
                  gap="2"
                  align="center"
                  wrap="wrap"
                  color="fg.muted"
                  fontSize="sm"
                >
                  <RowMark entry={row.pending} />
                  {footer}
                </Flex>
              </Box>
              <Flex m="-1.5" align="center" alignSelf="start">
                {toggle}
                {actions}
              </Flex>
            </Card>
          );
        }}
      </Rows>
    </Frame>
  );
}
