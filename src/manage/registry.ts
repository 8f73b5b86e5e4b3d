import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';
import { shallow } from 'zustand/vanilla/shallow';
import type { Source } from '@/sync/source';
import type { LazyView } from '@/ui/lazy-view';
import type { Editable, Feed } from './collection';
import type { View } from './view';

/** What the console is given to show or to keep: a page, a collection with its form, or both. */
export interface Registration {
  /** The names by which routes refer to `Page`. Only a view with a label is offered to those who build menus. */
  view?: View | Pick<View, 'components'>;
  Page?: LazyView;
  editable?: Editable;
  feed?: Feed;
  /** For the view that lists what was done to one record, which every list links to. */
  history?: View<{ recordId?: string | undefined }>;
}

const indexOf = (registrations: readonly Registration[]) => ({
  registrations,
  /** The views that a menu can point at. */
  views: registrations.flatMap(({ view }) => (view && 'label' in view ? view : [])),
  editables: registrations.flatMap(({ editable }) => editable ?? []),
  feeds: registrations.flatMap(({ feed }) => feed ?? []),
  history: registrations.find(({ history }) => history)?.history,
});

/** Every page and collection that the console has just now. */
export const registry = createStore(() => indexOf([]));

export const useRegistry = () => useStore(registry);

/** What the device keeps, in the order in which it downloads. Feeds come first, since everyone needs them. */
export const sources = createStore<readonly Source[]>(() => []);

function publish(registrations: readonly Registration[]) {
  const index = indexOf(registrations);
  const kept = [...index.feeds, ...index.editables.map(({ collection }) => collection)];
  // A change of sources restarts syncing, which a new page alone need not.
  if (!shallow(kept, sources.getState())) sources.setState(kept, true);
  registry.setState(index);
}

const namesOf = ({ view, editable, feed }: Registration) =>
  [...(view?.components ?? []), editable?.collection.resource, feed?.resource].filter(Boolean);

/**
 * Adds pages and collections, at start-up or while the console runs. Each takes the place of any earlier one with the
 * same component or resource. Returns the function that takes them out again; their queued changes are still sent.
 *
 * @example const unregister = register(ownFeature(vehicles, { page, form }));
 */
export function register(...added: Registration[]) {
  const taken = new Set(added.flatMap(namesOf));
  const current = () => registry.getState().registrations;
  publish([...current().filter((earlier) => !namesOf(earlier).some((name) => taken.has(name))), ...added]);
  return () => publish(current().filter((registration) => !added.includes(registration)));
}

/** The page that a route's `component` names, if there is one. */
export const pageFor = (component: string) =>
  registry.getState().registrations.find(({ view }) => view?.components.includes(component))?.Page;
