import { Button, chakra, Flex } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { useMemo } from 'react';
import type { Field } from '#contract/fields/kinds';
import { isMultiple } from '#contract/fields/values';
import { say } from '#contract/language';
import type { RecordRow } from '#contract/records/record-api';
import { useLanguage, useText } from '@/i18n/messages';
import { manageMessages } from '@/manage/messages';
import { useLinkTo } from '@/manage/view';
import { drawCell } from '@/records/cells';
import { useColumnOf } from '@/records/columns';
import { useRecordTypes } from '@/records/known-types';
import type { TypeCollection } from '@/records/type-collection';
import { useDescribedList } from '@/records/use-described-list';
import { useCan } from '@/session/can';
import { PendingTag } from '@/sync/status/pending-tag';
import { hrefOf } from '@/ui/address';
import { Fact, Muted } from '@/ui/text';
import { messages } from './messages';
import { Panel } from './panel';
import type { TypeForms } from './use-type-form';

interface Props {
  /** The type whose `field` links to the record with this id. */
  collection: TypeCollection;
  field: Field;
  id: string;
}

function Rows({ collection, field, id }: Props) {
  const t = useText(messages);
  const shared = useText(manageMessages);
  const { type, isPartlyKept } = collection;
  const values = useMemo(() => ({ [field.id]: id }), [field.id, id]);
  const list = useDescribedList<RecordRow>(type, type.api.page, { values }, undefined, isPartlyKept);
  const column = useColumnOf(collection, drawCell);
  const all = useLinkTo(collection.view)?.(values);

  if (list.state === 'loading') return null;
  if (list.rows.length === 0)
    return <Muted>{list.state === 'ready' ? t('noneLinked') : shared(list.state)}</Muted>;
  return (
    <>
      <ul>
        {list.rows.map((row) => (
          <Flex as="li" key={row.id} align="center" columnGap="2" wrap="wrap" borderTopWidth="1px">
            <chakra.a
              href={hrefOf(collection.addressOf(row.id))}
              flex="1 1 8rem"
              py="2.5"
              fontWeight="medium"
              overflowWrap="anywhere"
              _hover={{ textDecoration: 'underline' }}
            >
              {collection.nameOf(row)}
            </chakra.a>
            <PendingTag entry={row.pending} compact />
            {type.workflow && column('state').cell(row)}
            <Fact>{type.numberOf(row)}</Fact>
          </Flex>
        ))}
      </ul>
      {all && list.total > list.rows.length && (
        <chakra.a href={hrefOf(all)} alignSelf="start" color="primary.fg" textDecoration="underline">
          {t('seeAll', { count: list.total })}
        </chakra.a>
      )}
    </>
  );
}

function Linking({ forms, isOnlyLink, ...props }: Props & { forms: TypeForms; isOnlyLink: boolean }) {
  const { collection, field, id } = props;
  const { type, isClosed } = collection;
  const language = useLanguage();
  const own = useText(collection.messages);
  const can = useCan();
  const mayAdd = !isClosed && can(type.permission('add'));
  const mayList = can(type.access) && type.filtered.includes(field);
  if (!mayAdd && !mayList) return null;
  const title = [type.name, ...(isOnlyLink ? [] : [field.label])]
    .map((text) => say(text, language))
    .join(' · ');
  const add = (
    <Button onClick={() => forms.create(collection, { [field.id]: isMultiple(field) ? [id] : id })}>
      <Plus />
      {own('create')}
    </Button>
  );
  return (
    <Panel title={title} action={mayAdd && add}>
      {mayList && <Rows {...props} />}
    </Panel>
  );
}

/** For each field of any type that can link to this record, the records that do, and a button to add one. */
export function LinkedRecords({ resource, id, forms }: { resource: string; id: string; forms: TypeForms }) {
  return useRecordTypes().flatMap((collection) => {
    const { fields, key, version } = collection.type;
    const links = fields.filter((field) => field.kind === 'link' && field.to === resource);
    return links.map((field) => (
      <Linking
        key={`${key} ${version} ${field.id}`}
        {...{ collection, field, id, forms }}
        isOnlyLink={links.length === 1}
      />
    ));
  });
}
