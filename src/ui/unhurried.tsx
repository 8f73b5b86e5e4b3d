import { type ReactNode, useDeferredValue, useState } from 'react';

interface Props {
  /** When one of these changes, the children are drawn at once. */
  unless: readonly unknown[];
  children: ReactNode;
}

const isAlike = ({ unless: a }: Props, { unless: b }: Props) =>
  a.length === b.length && a.every((one, at) => one === b[at]);

/**
 * Lets a costly part follow its page a moment later, in slices that leave room for typing. A page draws again for
 * many reasons that change little in that part.
 * @example <Unhurried unless={[rows]}><Chart rows={rows} names={names} /></Unhurried>
 */
export function Unhurried(props: Props) {
  const [urgent, setUrgent] = useState(props);
  if (!isAlike(urgent, props)) setUrgent(props);
  const deferred = useDeferredValue(props);
  return (isAlike(deferred, props) ? deferred : urgent).children;
}
