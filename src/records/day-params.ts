import type { Field } from '#contract/fields/kinds';

/** A filter by days has two names in a list's address, for its first day and its last. */
export const dayParamsOf = ({ id }: Field) => ({ from: `${id}From`, to: `${id}To` });
