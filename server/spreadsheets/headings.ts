import { fold } from '#contract/fold';

// Which column of a file holds what, as far as its heading tells.

/** Something that a column can fill. */
export interface ColumnTarget {
  id: string;
  /** The headings that mean it, the surest first. Case, spaces and punctuation do not count. */
  headings: readonly string[];
  /** An empty column with a surer heading keeps it: where the mobile is empty, the office phone is no stand-in. */
  hasNoStandIn?: boolean;
  /** A column that holds one of these is something else, as a "Title" that holds "Mrs" is no job title. */
  foreignValues?: readonly string[];
}

/** A list of headings or values, with commas between. */
export const wordsIn = (text: string) => text.split(/,\s*/);

export const headingKey = (text: string) => fold(text).replaceAll(/[^\p{L}\p{N}]/gu, '');

const brackets = /\([^)]*\)|\[[^\]]*\]|【[^】]*】|\{[^}]*\}/g;
const instructions = /\b(required|optional|mandatory)\b|非?必填项?|选填项?/g;
const ownerInFront = /^(user|profile)\./;
/** `Email (Manager)` is not the email. */
const ofSomeoneElse =
  /[([]((line )?manager|supervisor|spouse|parent|guardian|emergency( contact)?|next of kin|(直属)?上级|主管|紧急联系人|配偶|家属|家长)[)\]]/;
const isChinese = (text: string) => /\p{sc=Han}/u.test(text);

/** A heading without what stands around its name, such as `*`, `[Required]` or `(Yes/No)`. */
export const bareHeading = (heading: string) =>
  fold(heading).replace(ownerInFront, '').replaceAll(brackets, ' ').replaceAll(instructions, ' ').trim();

/** A match of the bare heading, or of a half, ranks behind any match of the whole. An empty column comes last. */
const penalties = { inexact: 1000, empty: 10_000 };

interface Match {
  target: string;
  /** The lower, the surer. */
  rank: number;
}

export type Matcher = ReturnType<typeof headingMatcher>;

/** Returns the function that tells all that a heading can mean. */
export function headingMatcher(targets: readonly ColumnTarget[]) {
  const known = new Map<string, Match[]>();
  for (const { id, headings } of targets) {
    for (const [rank, key] of headings.map(headingKey).entries())
      if (key) known.set(key, [...(known.get(key) ?? []), { target: id, rank }]);
  }
  const lookUp = (text: string) => known.get(headingKey(text)) ?? [];

  /** `用户名/username` says one thing twice. `Manager / Email` and `手机 IMEI` do not. */
  function ofHalves(bare: string) {
    const halves = bare.split(/[/|]/);
    const isBilingual = halves.some(isChinese) && !halves.every(isChinese);
    if (isBilingual || halves.every((half) => lookUp(half).length > 0))
      return halves.map(lookUp).find((matches) => matches.length > 0) ?? [];
    const inEnglish = lookUp(bare.replaceAll(/\p{sc=Han}/gu, ''));
    const inChinese = lookUp(bare.replaceAll(/\P{sc=Han}/gu, ''));
    return inChinese.filter(({ target }) => inEnglish.some((match) => match.target === target));
  }

  return (heading: string): Match[] => {
    const whole = lookUp(heading);
    if (whole.length > 0) return whole;
    if (ofSomeoneElse.test(fold(heading))) return [];
    const bare = bareHeading(heading);
    const matches = lookUp(bare).length > 0 ? lookUp(bare) : ofHalves(bare);
    return matches.map(({ target, rank }) => ({ target, rank: rank + penalties.inexact }));
  };
}

interface Guessed {
  heading: string;
  samples: readonly string[];
  /** Undefined until it is decided. Null leaves the column out. */
  target?: string | null | undefined;
}

/** The target of each column. Those that have none yet get the free one that their heading is the surest for. */
export function guessTargets(columns: readonly Guessed[], targets: readonly ColumnTarget[]) {
  const matchesOf = headingMatcher(targets);
  const chosen = columns.map(({ target }) => target);
  const matches = columns.flatMap(({ heading, samples }, at) =>
    matchesOf(heading).flatMap(({ target, rank }) => {
      const { hasNoStandIn, foreignValues = [] } = targets.find(({ id }) => id === target) ?? {};
      if (foreignValues.some((value) => samples.map(headingKey).includes(headingKey(value)))) return [];
      const yields = samples.length === 0 && !hasNoStandIn;
      return { at, target, rank: yields ? rank + penalties.empty : rank };
    }),
  );
  for (const { at, target } of matches.toSorted((a, b) => a.rank - b.rank))
    if (chosen[at] === undefined && !chosen.includes(target)) chosen[at] = target;
  return chosen.map((target) => target ?? null);
}
