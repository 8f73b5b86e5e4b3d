/** A block that grows past this is split. So an insertion moves at most so many items, however long the list is. */
const blockSize = 512;

/** The first place in `items` at which `isBefore` no longer holds. */
function firstNot<T>(items: readonly T[], isBefore: (item: T) => boolean) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Items that are kept in order as they come and go. `compare` must tell any two apart. */
export function createSortedList<T>(compare: (a: T, b: T) => number, largestBlock = blockSize) {
  /** None is empty. */
  const blocks: T[][] = [];

  function placeOf(item: T) {
    const isBefore = (other: T) => compare(other, item) < 0;
    const found = firstNot(blocks, (block) => isBefore(block.at(-1) as T));
    const blockAt = Math.min(found, blocks.length - 1);
    const block = blocks[blockAt];
    return block && { block, blockAt, at: firstNot(block, isBefore) };
  }

  return {
    /** All items in order, in runs of a size that suits one step of work. */
    blocks: blocks as readonly (readonly T[])[],

    insert(item: T) {
      const place = placeOf(item);
      if (!place) return void blocks.push([item]);
      const { block, blockAt, at } = place;
      block.splice(at, 0, item);
      if (block.length > largestBlock) blocks.splice(blockAt + 1, 0, block.splice(block.length >>> 1));
    },

    remove(item: T) {
      const place = placeOf(item);
      if (place?.block[place.at] !== item) return;
      place.block.splice(place.at, 1);
      if (place.block.length === 0) blocks.splice(place.blockAt, 1);
    },
  };
}
