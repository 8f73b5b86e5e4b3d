import { type ComponentType, use } from 'react';

export type LazyView<Props = object> = ComponentType<Props> & { preload: () => Promise<unknown> };

/** Like `React.lazy`, but once preloaded it renders without suspending, which would hold it back 300 ms. */
export function lazyView<Props extends object>(load: () => Promise<ComponentType<Props>>): LazyView<Props> {
  let loading: Promise<ComponentType<Props>> | undefined;
  let Loaded: ComponentType<Props> | undefined;
  const preload = () => (loading ??= load().then((component) => (Loaded = component)));

  function View(props: Props) {
    const Component = Loaded ?? use(preload());
    return <Component {...props} />;
  }
  return Object.assign(View, { preload });
}
