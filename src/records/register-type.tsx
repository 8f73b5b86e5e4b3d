import type { RecordType } from '#contract/records/record-type';
import { recordKinds } from '#contract/records/registry';
import { editable, type FormProps } from '@/manage/collection';
import { register } from '@/manage/registry';
import { lazyView } from '@/ui/lazy-view';
import { typeCollection } from './type-collection';

/**
 * Gives a team's described list its page, its place on the device and its name in the log's filter, at start-up or
 * while the console runs. Returns the function that takes them away again.
 */
export function registerType(type: RecordType) {
  const collection = typeCollection(type);
  const forgetKind = recordKinds.register(type);
  const unregister = register({
    view: collection.view,
    Page: lazyView(async () => {
      const { TypePage } = await import('./type-page');
      return () => <TypePage type={type} collection={collection} />;
    }),
    editable: editable(collection, async () => {
      const { TypeForm } = await import('./type-page');
      return (props: FormProps) => <TypeForm collection={collection} {...props} />;
    }),
  });
  return () => {
    unregister();
    forgetKind();
  };
}
