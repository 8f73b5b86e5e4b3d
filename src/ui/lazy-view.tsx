import { type ComponentType, use } from 'react';

export type LazyView<Props = object> = ComponentType<Props> & { preload: () => Promise<unknown> };

/** Like `React.lazy`, but once preloaded it renders without suspending, which would hold it back 300 ms. */
export function lazyView<Props extends object>(load: () => Promise<ComponentType<Props>>): LazyView<Props> {
  let loading: Promise<ComponentType<Props>> | undefined;
  let failed = false;

  function preload() {
    if (loading && !failed) return loading;
    failed = false;
    const started = load();
    started.then(
      // By these fields, React's `use` reads a promise without waiting for it.
      (value) => void Object.assign(started, { status: 'fulfilled', value }),
      () => (failed = true),
    );
    return (loading = started);
  }

  function View(props: Props) {
    // Only `preload` tries again after a failure. A render that did would suspend for ever.
    const Component = use(loading ?? preload());
    return <Component {...props} />;
  }
  return Object.assign(View, { preload });
}
