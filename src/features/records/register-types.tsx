// Keeps the registry in step with the session's record types, from the moment that it is imported.
import type { VersionedType } from '#contract/records/definition';
import { recordTypeOf } from '#contract/records/record-type';
import { recordKinds } from '#contract/records/registry';
import { editable, type FormProps } from '@/manage/collection';
import { register } from '@/manage/registry';
import { useRecordTypes } from '@/records/known-types';
import { type TypeCollection, typeCollection } from '@/records/type-collection';
import { useSession } from '@/session/session';
import { type LazyView, lazyView } from '@/ui/lazy-view';

interface Registered {
  collection: TypeCollection;
  /** It serves every version of its type, so that a new one closes no form. */
  Page: LazyView;
  unregister: () => void;
}

const registered = new Map<string, Registered>();

const listPageOf = (key: string) =>
  lazyView(async () => {
    const { TypePage } = await import('./type-page');
    return () => <TypePage typeKey={key} />;
  });

/** Takes the place of any earlier version, whose snapshot therefore stays. */
function registerType(versioned: VersionedType): Registered {
  const collection = typeCollection(recordTypeOf(versioned));
  const { key } = collection.type;
  const Page = registered.get(key)?.Page ?? listPageOf(key);
  const undo = [
    recordKinds.register(collection.type),
    register({
      view: collection.view,
      Page,
      editable: editable(collection, async () => {
        const { TypeForm } = await import('@/records/type-form');
        return (props: FormProps) => <TypeForm collection={collection} {...props} />;
      }),
    }),
  ];
  return { collection, Page, unregister: () => undo.forEach((step) => step()) };
}

function follow(types: readonly VersionedType[]) {
  for (const [key, { unregister }] of registered) {
    if (types.some(({ definition }) => definition.key === key)) continue;
    registered.delete(key);
    unregister();
  }
  const collections = types.map((type) => {
    const known = registered.get(type.definition.key);
    const current = known?.collection.version === type.version ? known : registerType(type);
    registered.set(type.definition.key, current);
    return current.collection;
  });
  useRecordTypes.setState(collections, true);
}

register(
  {
    view: { components: ['record/index'] },
    Page: lazyView(async () => (await import('./record-page')).RecordPage),
  },
  {
    view: { components: ['record/type'] },
    Page: lazyView(async () => (await import('./type-page')).UnlistedTypePage),
  },
);

useSession.subscribe(({ types }, before) => {
  if (types !== before.types) follow(types);
});
