import { chakra } from '@chakra-ui/react';
import { manageMessages } from '../messages';

export const namesShown = 5;

/** A list for a question's body. Lines past `most` are only counted. */
export function Lines({ lines, most = Infinity }: { lines: readonly string[]; most?: number }) {
  return (
    <chakra.ul mb="2" color="fg" listStyleType="disc" ps="5">
      {lines.slice(0, most).map((line, at) => (
        <li key={at}>{line}</li>
      ))}
      {lines.length > most && <li>{manageMessages.t('andOthers', { count: lines.length - most })}</li>}
    </chakra.ul>
  );
}
