export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export const round = (value: number) => Number(value.toPrecision(3));

/** Prints a figure beside its target. A miss sets the exit code. */
export function judge(
  measure: string,
  figure: number,
  target: { atMost: number } | { atLeast: number },
  detail = '',
) {
  const [holds, wanted] =
    'atMost' in target
      ? [figure <= target.atMost, `at most ${target.atMost}`]
      : [figure >= target.atLeast, `at least ${target.atLeast}`];
  if (!holds) process.exitCode = 1;
  console.log(
    `${holds ? 'holds ' : 'MISSED'} ${measure}: ${round(figure)} (${wanted})${detail && `; ${detail}`}`,
  );
}

/** Takes each step on each subject in turn, so that a busy spell falls on all alike. Gives each subject's results. */
export async function inTurns(subjects, steps, take) {
  const results = subjects.map(() => []);
  for (const step of steps)
    for (const [at, subject] of subjects.entries()) results[at].push(await take(subject, step));
  return results;
}

/** One figure of each result that `inTurns` gave. */
export const pick = (results, figure: string) => results.map((all) => all.map((one) => one[figure]));

/** The steps 1 to `count`. */
export const runs = (count: number) => Array.from({ length: count }, (_, at) => at + 1);

/** The medians of a small case and a large one, in words. */
export const against = ([small, large]: number[][], unit: string) =>
  `${round(median(large))} against ${round(median(small))} ${unit}`;

/** Judges the median of a large case as a multiple of a small one's. */
export const judgeGrowth = (measure: string, [small, large]: number[][], atMost: number, unit: string) =>
  judge(`${measure}, times`, median(large) / median(small), { atMost }, against([small, large], unit));
