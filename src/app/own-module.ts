import type { ComponentType } from 'react';
import { type Collection, editable, type FormProps } from '@/manage/collection';
import type { Fields } from '@/offline/outbox/entry';
import { lazyView } from '@/ui/lazy-view';

interface Loaders<Form extends Fields> {
  page: () => Promise<ComponentType>;
  form: () => Promise<ComponentType<FormProps<Form>>>;
}

/** The console's side of a team's own module. */
export const ownFeature = <Form extends Fields>(
  collection: Collection<Form>,
  { page, form }: Loaders<Form>,
) => ({
  view: collection.view,
  Page: lazyView(page),
  editable: editable(collection, form),
});

export type OwnFeature = ReturnType<typeof ownFeature>;
