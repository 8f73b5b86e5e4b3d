import { Button } from '@chakra-ui/react';
import { ChevronDown, ChevronUp, UserCheck } from 'lucide-react';
import { useState } from 'react';
import type { Field } from '#contract/fields/kinds';
import { say } from '#contract/language';
import type { RecordType } from '#contract/records/record-type';
import { useLanguage, useText } from '@/i18n/messages';
import { ChoiceFilter } from '@/manage/filters';
import type { Filters } from '@/manage/view';
import { useIsWide } from '@/preferences/screen';
import { dayParamsOf } from '@/records/day-params';
import { FieldFilters } from '@/records/field-filters';
import { useMe } from '@/session/session';
import { messages } from './messages';

/** The filters of a type's list. The state and those that its designer chose always show, as does any in use. */
export function TypeFilters({ type, filters }: { type: RecordType; filters: Filters }) {
  const t = useText(messages);
  const language = useLanguage();
  const { userId } = useMe();
  const [showsAll, setShowsAll] = useState(false);
  const isWide = useIsWide();
  const toggleLabel = t(showsAll ? 'fewerFilters' : 'moreFilters');
  const chosen = ['state', ...type.definition.fields.flatMap(({ id, filtered }) => (filtered ? id : []))];
  const usual = chosen.flatMap((id) => type.filtered.find((field) => field.id === id) ?? []);
  const rest = type.filtered.filter((field) => !usual.includes(field));
  const isMine = filters.values.assigneeId === userId;
  // "Assigned to me" shows that use of the assignee's filter.
  const isInUse = (field: Field) =>
    !(field.id === 'assigneeId' && isMine) &&
    [field.id, ...Object.values(dayParamsOf(field))].some((name) => filters.values[name]);
  const { without } = filters.values;
  const emptiable =
    type.emptiable?.filter(({ id, required, showIf }) => !required || showIf || id === without) ?? [];

  return (
    <>
      {type.workflow && (
        <Button
          variant={isMine ? 'subtle' : 'outline'}
          aria-pressed={isMine}
          onClick={() => filters.set({ assigneeId: isMine ? undefined : userId })}
        >
          <UserCheck />
          {t('mine')}
        </Button>
      )}
      <FieldFilters list={{ filtered: usual }} filters={filters} />
      <Button
        variant="ghost"
        px={{ sm: '1', xl: '3' }}
        aria-label={toggleLabel}
        aria-expanded={showsAll}
        onClick={() => setShowsAll(!showsAll)}
      >
        {isWide ? toggleLabel : t(showsAll ? 'fewerInShort' : 'moreInShort')}
        {showsAll ? <ChevronUp /> : <ChevronDown />}
      </Button>
      <FieldFilters
        list={{ filtered: rest.filter((field) => showsAll || isInUse(field)) }}
        filters={filters}
      />
      {emptiable.length > 0 && (showsAll || without) && (
        <ChoiceFilter
          label={t('leftEmpty')}
          options={emptiable.map(({ id, label }) => ({ value: id, label: say(label, language) }))}
          value={without}
          onChange={(id) => filters.set({ without: id })}
        />
      )}
    </>
  );
}
