import { Button, Drawer as ChakraDrawer } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { ask } from './ask';
import { Drawer } from './drawer';

interface Props {
  title: string;
  /** Says that it cannot be shown again. */
  note: string;
  /** The question before it is closed in any other way than by its button. */
  leaveTitle: string;
  keptLabel: string;
  onClose: () => void;
  children: ReactNode;
}

/** A drawer for a secret of which the server keeps no copy. It closes once its reader says that they have it. */
export function ShownOnce({ title, note, leaveTitle, keptLabel, onClose, children }: Props) {
  async function leave() {
    if (await ask({ title: leaveTitle, body: note, answers: [{ value: 'kept', label: keptLabel }] }))
      onClose();
  }

  return (
    <Drawer title={title} onClose={() => void leave()}>
      <ChakraDrawer.Body>
        <p>{note}</p>
        {children}
      </ChakraDrawer.Body>
      <ChakraDrawer.Footer>
        <Button variant="solid" onClick={onClose}>
          {keptLabel}
        </Button>
      </ChakraDrawer.Footer>
    </Drawer>
  );
}
