import type { Collection } from '@/manage/collection';
import { keyOf, useValueText } from '@/manage/form/use-value-text';
import { changedFields, type Entry, type Fields, sameValue } from '@/offline/entry';
import { Muted } from '@/ui/text';

interface Props {
  collection: Collection;
  /** The values before; absent for a new record. */
  from: Fields | undefined;
  to: Fields;
}

/** A line for each field, such as "Department: North depot → Harbour crew". */
export function FieldLines({ collection, from, to }: Props) {
  const text = useValueText(collection);
  return Object.entries(to).map(([field, value]) => (
    <Muted key={field}>
      {text.label(field)}: {from && `${text.value(field, from[field])} → `}
      {text.value(field, value)}
    </Muted>
  ));
}

/** What a change sets. Of a new record, only what its author filled in. */
export function ChangeDetails({
  collection,
  entry,
  except = [],
}: {
  collection: Collection | undefined;
  entry: Entry;
  except?: readonly string[];
}) {
  const text = entry.text && entry.text !== entry.label && <Muted whiteSpace="pre-wrap">{entry.text}</Muted>;
  if (!collection) return text;
  const { base } = entry.body;
  const set = Object.entries(changedFields(entry)).filter(
    ([field, value]) => !except.includes(field) && (base || !sameValue(value, collection.blank[field])),
  );
  // A step also sets facts about itself, which its headline has told.
  const shown = entry.sets ? set.filter(([field]) => base && field in base) : set;
  return (
    <>
      <FieldLines
        key={keyOf(collection)}
        collection={collection}
        from={base}
        to={Object.fromEntries(shown)}
      />
      {text}
    </>
  );
}
