/** The reads by which a device catches up with a write: changes, form options and a dictionary's items. */
export const batchable =
  /^\/(sync\/[\w:-]+|\w+\/(options|holders)|notices\/roles|dicts\/[\w.%-]+\/items)(\?[\w.%&=-]*)?$/;

export const readsInBatch = 20;
