import { Stack } from '@chakra-ui/react';

/** What a user should know before going on. Nothing, without lines. */
export function Warning({ lines }: { lines: readonly string[] }) {
  if (lines.length === 0) return null;
  return (
    <Stack
      role="note"
      gap="1.5"
      my="2"
      px="3"
      py="2"
      borderRadius="md"
      bg="warning.subtle"
      color="warning.fg"
      overflowWrap="anywhere"
    >
      {lines.map((line, at) => (
        <p key={at}>{line}</p>
      ))}
    </Stack>
  );
}
