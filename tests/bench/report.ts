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
