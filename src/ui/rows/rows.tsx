import {
  type HTMLAttributes,
  type KeyboardEvent,
  memo,
  type ReactNode,
  type Ref,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { onDemand } from '../on-demand';
import { focusRow, rowWantedBy } from './keyboard';
import type { FollowerProps, Range } from './scroll-follower';

// The library behind it weighs 13 kB, which a first screen with only short lists should not wait for.
const ScrollFollower = onDemand(() =>
  import('./scroll-follower').then(
    (loaded) => loaded.ScrollFollower,
    () => AskForEveryRow,
  ),
);

/** Stands in where the follower could not be downloaded: a slow list is better than one that lacks rows. */
function AskForEveryRow({ keys: { length }, onRange }: FollowerProps) {
  useLayoutEffect(() => onRange({ first: 0, last: length - 1 }), [length, onRange]);
  return null;
}

/** A list that is no longer than the largest page is drawn whole, so that the browser's own search finds every row. */
export const isLong = (rowCount: number) => rowCount > 100;

/** About a screenful. These are drawn first, and measured to guess the height of the rest. */
const firstRows = 16;

/** To be spread on a row's element. */
export interface RowProps {
  'data-index': number;
  'aria-rowindex'?: number;
  'aria-posinset'?: number;
  'aria-setsize'?: number;
  onFocus: () => void;
}

interface Props extends Omit<HTMLAttributes<HTMLElement>, 'children'> {
  /** A `tbody` is taken to follow one row of headers. A `div` holds the options of a listbox. */
  as: 'tbody' | 'ul' | 'div';
  /** One for each row, in order. */
  keys: readonly string[];
  /** In a listbox, whose rows never have the focus: the key of the one that `aria-activedescendant` names. */
  highlighted?: string | null;
  children: (index: number, props: RowProps) => ReactNode;
}

interface RowOf extends Pick<Props, 'as' | 'keys'> {
  index: number;
  draw: Props['children'];
  onFocus: (key: string | undefined) => void;
}

/** Scrolling draws the rows that come into view, and leaves the others as they are. */
const Row = memo(function Row({ as, keys, index, draw, onFocus }: RowOf) {
  const position =
    as === 'tbody'
      ? { 'aria-rowindex': index + 2 }
      : { 'aria-posinset': index + 1, 'aria-setsize': keys.length };
  return draw(index, { ...position, 'data-index': index, onFocus: () => onFocus(keys[index]) });
});

/** Stands for the rows between two that are drawn. `ScrollFollower` gives it their height. */
function Spacer({ as }: Pick<Props, 'as'>) {
  const Tag = ({ tbody: 'tr', ul: 'li', div: 'div' } as const)[as];
  return (
    <Tag aria-hidden data-spacer>
      {as === 'tbody' && <td aria-hidden style={{ height: 0, padding: 0, border: 0 }} />}
    </Tag>
  );
}

/**
 * The rows in view, and those to which Tab can move the focus: the first, the last, and the neighbours of the one
 * that has it. That one stays too, however far it is scrolled away, or the focus would be lost with it.
 */
function indexesToDraw(count: number, { first, last }: Range, current: number) {
  const inView = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  return [...new Set([0, ...inView, current - 1, current, current + 1, count - 1])]
    .filter((index) => index >= 0 && index < count)
    .toSorted((a, b) => a - b);
}

/**
 * A list that draws only the rows in view once it is long. It scrolls with the nearest element around it whose
 * `overflow-y` is `auto`, and its rows may differ in height. The arrows, Home and End move the focus among them.
 *
 *     <Rows as="ul" keys={people.map(({ id }) => id)}>
 *       {(index, props) => <li {...props}>{people[index]?.name}</li>}
 *     </Rows>
 */
export function Rows({ as, keys, highlighted, children, style, ...attributes }: Props) {
  const list = useRef<HTMLElement>(null);
  // Not forgotten when the focus leaves, since a menu or a drawer gives it back to the button that opened it.
  const [focused, setFocused] = useState<string>();
  const [range, setRange] = useState<Range>({ first: 0, last: firstRows - 1 });

  // A list that becomes long starts from all the rows that it had, so that the page does not jump.
  const whole = { first: 0, last: Math.max(keys.length, firstRows) - 1 };
  const long = isLong(keys.length);
  if (!long && (range.first > 0 || range.last !== whole.last)) setRange(whole);

  const current = keys.indexOf(highlighted ?? focused ?? '');
  const indexes = indexesToDraw(keys.length, long ? range : whole, current);

  function moveFocus(event: KeyboardEvent<HTMLElement>) {
    const index = rowWantedBy(event, current, keys.length);
    if (index === undefined) return;
    event.preventDefault();
    flushSync(() => setFocused(keys[index]));
    focusRow(list.current, index);
  }

  const List = as as 'div';
  return (
    <>
      <List
        {...attributes}
        ref={list as Ref<HTMLDivElement>}
        // The follower keeps the rows in place itself, and the browser's attempt would come on top of that.
        style={{ ...style, overflowAnchor: long ? 'none' : undefined }}
        onKeyDown={moveFocus}
      >
        {indexes.flatMap((index, at) => [
          index > (indexes[at - 1] ?? 0) + 1 && <Spacer key={`before ${index}`} as={as} />,
          <Row key={keys[index]} {...{ as, keys, index }} draw={children} onFocus={setFocused} />,
        ])}
      </List>
      {long && <ScrollFollower {...{ list, keys, current, range }} onRange={setRange} />}
    </>
  );
}
