import { styled } from '@/ui/styled';

/** A value that opens another app, such as the phone or the mail program. */
export const OutwardLink = styled('a', {
  base: { color: 'primary.fg', whiteSpace: 'nowrap', _hover: { textDecoration: 'underline' } },
});
