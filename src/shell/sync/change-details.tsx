import { Box, Grid } from '@chakra-ui/react';
import { Suspense } from 'react';
import { useText } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { keyOf, useValueText } from '@/manage/form/use-value-text';
import { changedFields, type Entry, type Fields, sameValue } from '@/offline/outbox/entry';
import { Muted } from '@/ui/text';
import { syncMessages } from './messages';

interface Props {
  collection: Collection;
  /** The values before; absent for a new record. */
  from: Fields | undefined;
  to: Fields;
}

/** A line for each field, such as "Department: North depot → Harbour crew". */
export function FieldLines({ collection, from, to }: Props) {
  const t = useText(syncMessages);
  const text = useValueText(collection);
  function inWords(field: string) {
    const [before, after] = [from && text.value(field, from[field]), text.value(field, to[field])];
    if (before === undefined) return after;
    // Two signatures read alike, as do two sets of as many photos.
    return before === after ? t('replaced', { value: after }) : `${before} → ${after}`;
  }
  return Object.keys(to).map((field) => (
    <Muted key={field}>
      {text.label(field)}: {inWords(field)}
    </Muted>
  ));
}

/** What a colleague has done to one field: its line, and both values side by side where words cannot show them. */
export function FieldDifference({ field, ...props }: Props & { field: string }) {
  const t = useText(syncMessages);
  const View = props.collection.sides?.[field];
  const [seen, now] = [props.from?.[field], props.to[field]];
  return (
    <>
      <FieldLines {...props} to={{ [field]: now }} />
      {View && (
        <Suspense>
          <Grid templateColumns="repeat(2, minmax(0, 1fr))" gap="2" my="1">
            <Box role="group" aria-label={t('youSaw')}>
              <Muted fontSize="xs">{t('youSaw')}</Muted>
              <View value={seen} other={now} />
            </Box>
            <Box role="group" aria-label={t('now')}>
              <Muted fontSize="xs">{t('now')}</Muted>
              <View value={now} other={seen} />
            </Box>
          </Grid>
        </Suspense>
      )}
    </>
  );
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
