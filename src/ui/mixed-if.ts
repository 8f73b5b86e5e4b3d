/** A checkbox's ref. Its mixed state has no attribute. */
export const mixedIf = (mixed: boolean) => (box: HTMLInputElement | null) => {
  if (box) box.indeterminate = mixed;
};
