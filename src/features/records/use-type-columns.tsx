import { chakra } from '@chakra-ui/react';
import type { Field } from '#contract/fields/kinds';
import { isEmpty } from '#contract/fields/values';
import type { RecordRow } from '#contract/records/record-api';
import type { Column } from '@/manage/columns';
import type { CardContent } from '@/manage/table/card-list';
import { useIsPhone } from '@/preferences/screen';
import { drawCell } from '@/records/cells';
import { withCodedCell } from '@/records/coded-cells';
import { useColumnOf } from '@/records/columns';
import type { TypeCollection } from '@/records/type-collection';
import { hrefOf } from '@/ui/address';
import { styled } from '@/ui/styled';
import { Fact } from '@/ui/text';

/** How many values a phone's card has room for, besides the name and the tags. */
const factsOnCard = 3;
/** How many of a type's own fields have a column at first, unless its designer says which. */
const usualColumns = 4;

/** Around the list. A card's title takes a press anywhere on the card that no other control takes. */
export const OpeningCards = styled('div', {
  base: {
    '& li:has([data-opens])': { position: 'relative', isolation: 'isolate' },
    '& li:has([data-opens]) :is(a:not([data-opens]), button, label)': { position: 'relative', zIndex: 1 },
    '& li [data-opens]::after': { content: '""', position: 'absolute', inset: 0 },
  },
});

const isTag = ({ kind }: Field) => kind === 'choice';

/** The columns of a type's table, and its cards on a phone. Each leads to the record's page. */
export function useTypeColumns(collection: TypeCollection) {
  const { type } = collection;
  const columnOf = useColumnOf(collection, drawCell);
  // A phone's cards sort by the columns that are switched on, so it leaves none out.
  const phone = useIsPhone();
  const others = type.fields.filter(({ id, listed }) => id !== type.titleField && listed !== false);
  const unsaid = others.filter(({ listed, kind }) => listed === undefined && kind !== 'longText');
  const room = usualColumns - others.filter(({ listed }) => listed === true).length;
  const usual = others.filter(
    (field) => field.listed === true || unsaid.slice(0, Math.max(room, 0)).includes(field),
  );
  const work = type.workflow ? [columnOf('state'), columnOf('assigneeId')] : [];
  // Beside a workflow's columns, a tablet has room for one more. A tag is preferred, being narrow.
  const beyondTablet = usual
    .toSorted((a, b) => Number(isTag(b)) - Number(isTag(a)))
    .slice(type.workflow ? 1 : usualColumns);

  function column(field: Field): Column<RecordRow> {
    const { cell: draw, ...rest } = columnOf(field.id);
    const cell = (row: RecordRow) => withCodedCell(type.key, field.id, row, draw(row));
    return {
      ...rest,
      optional: !phone && beyondTablet.includes(field) ? 'if narrow' : !usual.includes(field),
      cell,
    };
  }

  const link = (row: RecordRow) => (
    <chakra.a
      data-opens
      href={hrefOf(collection.addressOf(row.id))}
      display="block"
      minW="9rem"
      fontWeight="medium"
      overflowWrap="anywhere"
      _hover={{ textDecoration: 'underline' }}
    >
      {collection.nameOf(row)}
    </chakra.a>
  );

  const columns: Column<RecordRow>[] = [
    { ...columnOf(type.titleField), optional: false, cell: link },
    { ...columnOf('number'), cell: (row) => <Fact>{type.numberOf(row)}</Fact> },
    ...work,
    ...others.map(column),
    ...['createBy', 'deptId', 'createTime', 'updateTime'].map((id) => ({ ...columnOf(id), optional: true })),
  ];

  function card(row: RecordRow): CardContent {
    const filled = usual.filter(({ id }) => !isEmpty(row[id]));
    const facts = [
      ...(type.workflow && row.assigneeId ? [columnOf('assigneeId')] : []),
      ...filled.filter((field) => !isTag(field)).map(column),
    ];
    const tags = [...work.slice(0, 1), ...filled.filter(isTag).map(column)];
    return {
      title: link(row),
      subtitle: facts.slice(0, factsOnCard).map(({ id, header, cell }) => (
        <chakra.span key={id} display="flex" alignItems="baseline" gap="2" mt="1">
          <chakra.span flexShrink="0" maxW="50%">
            {header}
          </chakra.span>
          <chakra.span color="fg" minW="0">
            {cell(row)}
          </chakra.span>
        </chakra.span>
      )),
      footer: (
        <>
          {tags.map(({ id, cell }) => (
            <span key={id}>{cell(row)}</span>
          ))}
          {type.numberOf(row)}
        </>
      ),
    };
  }

  return { columns, card };
}
