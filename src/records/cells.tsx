import { Flex } from '@chakra-ui/react';
import { isEmpty, itemsOf, textOf } from '#contract/fields/values';
import { controlsOf } from '@/fields/kinds';
import type { DrawCell } from './columns';

/** A value as its kind draws it. */
export const drawCell: DrawCell = (field, value, reader) => {
  const { Cell, WholeCell } = controlsOf(field);
  if (WholeCell && !isEmpty(value))
    return <WholeCell field={field} value={value} row={{ attachments: reader.files }} />;
  if (!Cell) return textOf(field, value, reader);
  const cells = itemsOf(value).map((one) => (
    <Cell key={JSON.stringify(one)} field={field} value={one}>
      {textOf(field, one, reader)}
    </Cell>
  ));
  return cells.length > 1 ? (
    <Flex as="span" display="inline-flex" wrap="wrap" columnGap="2" rowGap="1">
      {cells}
    </Flex>
  ) : (
    cells[0]
  );
};
