import { chakra } from '@chakra-ui/react';
import type { TextField as Field } from '#contract/fields/text';
import { TextField } from '@/manage/fields';
import { Code } from '@/ui/text';
import type { Controls } from './controls';

/** A phone's keyboard would capitalise the first letter, which changes a key or a username. */
const isVerbatim = ({ format }: Field) => format === 'verbatim' || format === 'code' || format === 'username';

const isCode = (field: Field) => isVerbatim(field) || field.format === 'identifier';

export const textControls: Controls<Field, string> = {
  Input: ({ field, ...bound }) => (
    <TextField {...bound} autoCapitalize={isVerbatim(field) ? 'none' : undefined} />
  ),
  Cell: ({ field, value }) =>
    isCode(field) ? (
      // A table gives it the room to stay whole, up to this width.
      <Code display="inline-block" maxW="min(16rem, 45vw)" overflowWrap="break-word">
        {value}
      </Code>
    ) : (
      <chakra.span overflowWrap="anywhere">{value}</chakra.span>
    ),
};
