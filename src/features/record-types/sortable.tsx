import { IconButton, useCallbackRef } from '@chakra-ui/react';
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
import { type KeyboardEvent, type ReactNode, useId, useMemo } from 'react';
import { flushSync } from 'react-dom';
import type { Text } from '#contract/language';
import { useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import { useEditor } from './editor-context';
import { editorMessages } from './editor-messages';

const vertically: Modifier[] = [({ transform }) => ({ ...transform, x: 0 })];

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

const Rows = styled('ol', {
  base: {
    display: 'flex',
    flexDirection: 'column',
    gap: '1.5',
    '& > li': { position: 'relative', borderRadius: 'md' },
    '& > li[data-dragged]': { zIndex: 1, boxShadow: 'lg' },
  },
});

interface RowProps {
  id: string;
  /** That of its handle. */
  label: string;
  hint: string;
  hintId: string;
  isFixed: boolean;
  onKey: (event: KeyboardEvent<HTMLElement>, id: string) => void;
  children: (handle: ReactNode) => ReactNode;
}

function Row({ id, label, hint, hintId, isFixed, onKey, children }: RowProps) {
  const { setNodeRef, setActivatorNodeRef, listeners, transform, transition, isDragging } = useSortable({
    id,
  });
  // The same element for as long as it can be, so that a memoised row of a long list is not drawn again.
  const handle = useMemo(
    () => (
      <IconButton
        ref={setActivatorNodeRef}
        variant="ghost"
        cursor={isDragging ? 'grabbing' : 'grab'}
        disabled={isFixed}
        touchAction="none"
        aria-label={label}
        aria-describedby={hintId}
        title={hint}
        {...listeners}
        onKeyDown={(event) => onKey(event, id)}
      >
        <GripVertical />
      </IconButton>
    ),
    [setActivatorNodeRef, isDragging, isFixed, label, hint, hintId, listeners, onKey, id],
  );
  return (
    <li
      ref={setNodeRef}
      data-dragged={isDragging || undefined}
      style={{ transform: transform ? `translateY(${transform.y}px)` : undefined, transition }}
    >
      {children(handle)}
    </li>
  );
}

interface Props<Item> {
  label: string;
  items: readonly Item[];
  keyOf: (item: Item) => string;
  onMove: (from: number, to: number) => void;
  /** Draws an item, with the handle by which it is moved. */
  children: (item: Item, handle: ReactNode, at: number) => ReactNode;
}

/** A list whose items are dragged by a handle, or moved with the arrow keys, Home and End while that has the focus. */
export function SortableList<Item extends { label: Text }>({
  label,
  items,
  keyOf,
  onMove,
  children,
}: Props<Item>) {
  const t = useText(editorMessages);
  const { announce, nameOf, isFixed } = useEditor();
  const hint = t('moveHint');
  const hintId = useId();
  const sensors = useSensors(useSensor(PointerSensor, pointer));
  const keys = items.map(keyOf);

  function move(from: number, to: number) {
    const [item, other] = [items[from], items[to]];
    if (!item || !other || from === to) return;
    onMove(from, to);
    const place = {
      name: nameOf(item.label),
      other: nameOf(other.label),
      position: to + 1,
      total: items.length,
    };
    announce(t(to < from ? 'movedAbove' : 'movedBelow', place));
  }

  const moveByKey = useCallbackRef((event: KeyboardEvent<HTMLElement>, key: string) => {
    const at = keys.indexOf(key);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: items.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const handle = event.currentTarget;
    flushSync(() => move(at, to));
    // The handle has kept the focus, but may have left the screen.
    handle.scrollIntoView({ block: 'nearest' });
  });

  return (
    <DndContext
      sensors={sensors}
      collisionDetection={underPointer}
      modifiers={vertically}
      accessibility={silent}
      onDragEnd={({ active, over }) => move(keys.indexOf(String(active.id)), keys.indexOf(String(over?.id)))}
    >
      <SortableContext items={keys} strategy={verticalListSortingStrategy}>
        <Rows aria-label={label}>
          {items.map((item, at) => (
            <Row
              key={keyOf(item)}
              id={keyOf(item)}
              label={t('moveNamed', { name: nameOf(item.label) })}
              {...{ hint, hintId, isFixed }}
              onKey={moveByKey}
            >
              {(handle) => children(item, handle, at)}
            </Row>
          ))}
        </Rows>
      </SortableContext>
      <span id={hintId} hidden>
        {hint}
      </span>
    </DndContext>
  );
}
