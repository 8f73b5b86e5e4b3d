/** Long work leaves the page's thread after this time, so that typing and drawing go on. */
const sliceMs = 12;
/** The first slice may share its task with drawing the page that asked for the work. */
const firstSliceMs = 4;
/** Reading the clock costs more than most steps do. */
const stepsPerLook = 64;

/** A timer would wait 4 ms each time, and a second in a tab that is out of view. */
const nextTask = () =>
  new Promise<void>((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(null);
  });

let shared: Promise<void> | undefined;

/** A later task, which is the same one for all who ask before it comes. */
export const sharedTask = () => (shared ??= nextTask().finally(() => (shared = undefined)));

interface Options {
  /** Once it is aborted, the work stops at its next pause and rejects. */
  signal?: AbortSignal | undefined;
  /** Each item is so much work that the clock is read after every one. */
  isHeavy?: boolean;
}

/** Visits each item, in slices that let other tasks run. Work that fits one slice waits for no task. */
export async function eachInSlices<T>(
  items: Iterable<T>,
  visit: (item: T) => unknown,
  { signal, isHeavy = false }: Options = {},
) {
  let deadline = performance.now() + firstSliceMs;
  let steps = 0;
  for (const item of items) {
    visit(item);
    if ((isHeavy || ++steps % stepsPerLook === 0) && performance.now() > deadline) {
      await nextTask();
      signal?.throwIfAborted();
      deadline = performance.now() + sliceMs;
    }
  }
}
