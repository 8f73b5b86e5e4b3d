// The parts of which each simulation draws its script.
import fc from 'fast-check';
import { fates } from './network';

export const tabCount = 4;
const dayMs = 86_400_000;

export const step = <const Kind extends string, Parts extends object>(
  weight: number,
  kind: Kind,
  parts: { [Name in keyof Parts]: fc.Arbitrary<Parts[Name]> },
) => ({ weight, arbitrary: fc.record(parts).map((drawn) => ({ kind, ...(drawn as Parts) })) });

export const tab = fc.nat(tabCount - 1);
/** One of however many there are when the step is taken. */
export const pick = fc.nat(5);
export const fate = fc.constantFrom(...fates);
export const stop = fc.option(fc.record({ after: fc.nat(2), isBusy: fc.boolean() }), {
  nil: undefined,
  freq: 2,
});
export const choice = fc.constantFrom('yours', 'theirs', 'discard');

/** A negative pick counts from the end. */
export const among = <Item>(items: readonly Item[], pick: number) => items.at(pick % items.length);

/** What befalls the network, the devices and the server. */
export const mishaps = [
  step(18, 'carry', { parcel: pick, fate, stop }),
  step(4, 'carry changes', { fate, stop }),
  step(5, 'flow', {}),
  step(4, 'go offline', { tab }),
  step(4, 'reconnect', { tab }),
  step(3, 'wait', { ms: fc.constantFrom(100, 2000, 20_000) }),
  step(2, 'reload', { tab }),
  step(2, 'set clock', { wrongByMs: fc.constantFrom(0, 0, -45 * dayMs, 100 * dayMs, 3_600_000) }),
  step(1, 'expire tokens', {}),
  step(1, 'restart', {}),
];
