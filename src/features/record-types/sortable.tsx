import { chakra, IconButton } from '@chakra-ui/react';
import {
  closestCenter,
  type CollisionDetection,
  pointerWithin,
  DndContext,
  type Modifier,
  PointerSensor,
  useSensor,
  useSensors,
} from '@dnd-kit/core';
import { SortableContext, useSortable, verticalListSortingStrategy } from '@dnd-kit/sortable';
import { GripVertical } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId } from 'react';
import { flushSync } from 'react-dom';
import { useText } from '@/i18n/messages';
import { useEditor } from './editor-context';
import { messages } from './messages';

interface Item {
  key: string;
  name: string;
}

const vertically: Modifier = ({ transform }) => ({ ...transform, x: 0 });

/** An open card is tall, and its middle far from its handle. */
const underPointer: CollisionDetection = (drag) => [...pointerWithin(drag), ...closestCenter(drag)];

/** A press that moves less is a click. */
const pointer = { activationConstraint: { distance: 4 } };

const nothing = () => undefined;

/** The library speaks English, and of ids. The editor announces a move itself, however it was made. */
const silent = {
  announcements: { onDragStart: nothing, onDragOver: nothing, onDragEnd: nothing, onDragCancel: nothing },
  screenReaderInstructions: { draggable: '' },
};

interface RowProps {
  id: string;
  name: string;
  hintId: string;
  onKey: (event: KeyboardEvent<HTMLElement>) => void;
  children: (handle: ReactNode) => ReactNode;
}

function Row({ id, name, hintId, onKey, children }: RowProps) {
  const t = useText(messages);
  const { isFixed } = useEditor();
  const { setNodeRef, setActivatorNodeRef, listeners, transform, transition, isDragging } = useSortable({
    id,
  });
  return (
    <chakra.li
      ref={setNodeRef}
      position="relative"
      borderRadius="md"
      zIndex={isDragging ? 1 : undefined}
      boxShadow={isDragging ? 'lg' : undefined}
      style={{ transform: transform ? `translateY(${transform.y}px)` : undefined, transition }}
    >
      {children(
        <IconButton
          ref={setActivatorNodeRef}
          variant="ghost"
          cursor={isDragging ? 'grabbing' : 'grab'}
          disabled={isFixed}
          touchAction="none"
          aria-label={t('moveNamed', { name })}
          aria-describedby={hintId}
          title={t('moveHint')}
          {...listeners}
          onKeyDown={onKey}
        >
          <GripVertical />
        </IconButton>,
      )}
    </chakra.li>
  );
}

interface Props {
  label: string;
  items: readonly Item[];
  onMove: (from: number, to: number) => void;
  /** Draws the item at this place, with the handle by which it is moved. */
  children: (at: number, handle: ReactNode) => ReactNode;
}

/** A list whose items are dragged by a handle, or moved with the arrow keys, Home and End while that has the focus. */
export function SortableList({ label, items, onMove, children }: Props) {
  const t = useText(messages);
  const { announce } = useEditor();
  const hintId = useId();
  const sensors = useSensors(useSensor(PointerSensor, pointer));
  const keys = items.map(({ key }) => key);

  function move(from: number, to: number) {
    const [item, other] = [items[from], items[to]];
    if (!item || !other || from === to) return;
    onMove(from, to);
    const place = { name: item.name, other: other.name, position: to + 1, total: items.length };
    announce(t(to < from ? 'movedAbove' : 'movedBelow', place));
  }

  function moveByKey(event: KeyboardEvent<HTMLElement>, at: number) {
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: items.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const handle = event.currentTarget;
    flushSync(() => move(at, to));
    // The handle has kept the focus, but may have left the screen.
    handle.scrollIntoView({ block: 'nearest' });
  }

  return (
    <DndContext
      sensors={sensors}
      collisionDetection={underPointer}
      modifiers={[vertically]}
      accessibility={silent}
      onDragEnd={({ active, over }) => move(keys.indexOf(String(active.id)), keys.indexOf(String(over?.id)))}
    >
      <SortableContext items={keys} strategy={verticalListSortingStrategy}>
        <chakra.ol aria-label={label} display="flex" flexDirection="column" gap="1.5">
          {items.map(({ key, name }, at) => (
            <Row key={key} id={key} name={name} hintId={hintId} onKey={(event) => moveByKey(event, at)}>
              {(handle) => children(at, handle)}
            </Row>
          ))}
        </chakra.ol>
      </SortableContext>
      <span id={hintId} hidden>
        {t('moveHint')}
      </span>
    </DndContext>
  );
}
