import { createHash } from 'node:crypto';

export type Chance = ReturnType<typeof chance>;

/** Repeatable dice, so that every demo has the same people. Not for secrets. */
export function chance(seed: string) {
  let throws = 0;
  const fraction = () => createHash('sha256').update(`${seed} ${throws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    fraction,
    happens: (probability: number) => fraction() < probability,
    among<T>(choices: readonly T[]) {
      const choice = choices[Math.floor(fraction() * choices.length)];
      if (choice === undefined) throw new Error('There is nothing to choose from');
      return choice;
    },
  };
}
