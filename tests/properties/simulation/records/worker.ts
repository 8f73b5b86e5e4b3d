import { v7 as uuid } from 'uuid';
import { stepsFrom } from '#contract/records/workflow';
import { draftFrom, draftOf, fixFor } from '@/manage/collection';
import { deleting } from '@/manage/saving/changes';
import { deleteAnyway, queueAll, queueSave, repeatCall, settleEdit } from '@/manage/saving/queueing';
import type { Entry, Parking } from '@/offline/outbox/entry';
import { assignmentChange, commentChange, stepChange } from '@/records/record-calls';
import type { TypeCollection } from '@/records/type-collection';
import { useSession } from '@/session/session';
import type { Tab } from '../../../support/device/device';
import { among } from '../script';
import type { Step } from './steps';
import { type Fact, factsBetween, type Wish, type Wishes } from './wishes';

interface Stage {
  userId: string;
  userIds: readonly string[];
  /** Those of the tab's device. */
  wishes: Wishes;
  /** The type as that device knows it. */
  known: () => TypeCollection;
  /** The ids of all records, in the order in which they were made. */
  ids: string[];
  /** Stores a new photo on the device, and returns its id. */
  takePhoto: (bytes: number) => Promise<string>;
  /** For a change that was turned down while its author waited. */
  onTurnedDown: (parked: Parking, change: Pick<Entry, 'sets' | 'action'>) => void;
  count: (what: string) => void;
}

/** The person at one tab. They act on what its screen shows, through the functions that the screens call. */
export function createWorker(tab: Tab, stage: Stage) {
  const { userId, userIds, wishes, known, ids, count } = stage;
  let openForm: ReturnType<typeof formOn>;
  /** A text that nobody else types, by which it can be followed. */
  const fresh = () => `${Date.now()}`;

  /** A row on its way out offers no action. */
  const rows = () =>
    tab
      .shown(known().resource)
      .filter(({ pending }) => pending?.action !== 'delete')
      .toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  const isOpen = (row) => row && row.state !== 'approved';

  /** Fills in what is drawn of the form, and what it requires. */
  async function filledIn({ collection, draft: { id, values } }, { fields: drawn, pick, bytes }) {
    const filled = { ...values };
    for (const field of collection.type.fields) {
      const held = values[field.id] ?? collection.blank[field.id];
      if (field.id === 'photos' && drawn.includes('fewer photos')) filled.photos = held.slice(1);
      if (!drawn.includes(field.id) && !(field.required && !held)) continue;
      const option = among(field.options?.filter(({ archived }) => !archived) ?? [], pick)?.value;
      if (field.id === 'photos') filled.photos = [...(filled.photos ?? []), await stage.takePhoto(bytes)];
      else if (field.id === 'tags')
        filled.tags = held.includes(option) ? held.filter((one) => one !== option) : [...held, option];
      else if (field.id === 'follows') {
        const others = rows().filter((row) => row.id !== id);
        const target = among(others, pick);
        if (target?.pending?.action === 'create') count('a link to an unsent record');
        filled.follows = target?.id ?? null;
      } else filled[field.id] = field.id === 'code' ? `C${pick % 3}` : (option ?? fresh());
    }
    return filled;
  }

  /** A change that is turned down at once stays in its form, which this person then closes. */
  const closeIfTurnedDown = (asked: Wish[], change) => (outcome) => {
    if (outcome.kind !== 'parked' || outcome.entry) return;
    wishes.withdraw(asked);
    stage.onTurnedDown(outcome.parked, change);
  };

  /** The form asks for a side in a conflict. This person settles those in the sync panel instead. */
  function formOn(row) {
    const collection = known();
    if (!isOpen(row) || collection.isClosed || row.pending?.parked?.kind === 'conflict') return undefined;
    return { collection, draft: fixFor(row) ?? draftOf(collection, row) };
  }

  async function save(form, typing, more = {}) {
    const { collection, draft } = form;
    const { id, base, fixes } = draft;
    const values = { ...(await filledIn(form, typing)), ...more };
    const facts = factsBetween(id, draft.values, values);
    if (!base && !fixes) facts.push({ id, field: 'exists', value: true });
    const asked = wishes.note(facts, { ...draft.values, id }, collection.version, fixes);
    void queueSave(tab, collection, { ...draft, values }).then(
      closeIfTurnedDown(asked, { action: base ? 'update' : 'create' }),
    );
  }

  function queue(row, fact: Omit<Fact, 'id'>, change) {
    const { id, state, assigneeId } = row;
    // A stored row may have values of fields that the screen no longer shows.
    const seen = { ...draftOf(known(), row).values, id, state, assigneeId };
    const asked = wishes.note([{ id, ...fact }], seen, known().version);
    void queueAll(tab, [change]).then(([outcome]) => closeIfTurnedDown(asked, change)(outcome));
  }

  /** The panel says that the later changes to a new record go with it. */
  async function discard(entry: Entry) {
    const asked =
      entry.action === 'create'
        ? wishes.all().filter(({ id }) => id === entry.recordId)
        : wishes.of(entry, tab.entries());
    if (await tab.discard(entry)) wishes.withdraw(asked);
  }

  /** A refused change has no sides to choose from, and is tried again. */
  function decide(entry: Entry, choice: string) {
    const [conflict, collection] = [entry.parked, known()];
    if (choice === 'discard') return discard(entry);
    if (conflict.kind !== 'conflict') return tab.retry(entry, 'en');
    if (entry.sets && !collection.calls.isPossible(entry, conflict.current)) return discard(entry);

    const { current, conflicts } = conflict;
    const asked = wishes.of(entry, tab.entries());
    const shown = Object.fromEntries(conflicts.map((field) => [field, current[field]]));
    for (const { seen } of asked) seen.push(shown);
    wishes.note([], {}, collection.version, entry);
    count('a conflict settled');
    if (entry.sets) return void repeatCall(tab, { entry, conflict });
    if (entry.action === 'delete') return void deleteAnyway(tab, collection, { entry, conflict });
    if (choice === 'theirs') wishes.withdraw(asked.filter(({ field }) => conflicts.includes(field)));
    const choices = Object.fromEntries(conflicts.map((field) => [field, choice]));
    return void settleEdit(tab, collection, { entry, conflict }, choices);
  }

  function actOnRow(step: Step, row) {
    const { type } = known();
    if (step.kind === 'comment')
      return queue(row, { field: 'comment', item: fresh(), value: true }, commentChange(type, row, fresh()));
    if (!isOpen(row)) return undefined;
    if (step.kind === 'delete')
      return queue(row, { field: 'binned', value: true }, deleting(known(), draftOf(known(), row)));
    if (step.kind === 'assign') {
      const others = [...userIds, null].filter((id) => id !== row.assigneeId);
      const value = among(others, step.pick);
      return queue(row, { field: 'assigneeId', value }, assignmentChange(type, row, value));
    }
    const next = among(stepsFrom(type.workflow, row.state), step.pick);
    const fact = { field: 'state', item: fresh(), value: next.id };
    return queue(row, fact, stepChange(type, row, next, userId, fresh()));
  }

  async function act(step: Step) {
    useSession.setState({ me: { userId } });
    const collection = known();
    const row = among(rows(), step.row ?? 0);
    const entryAmong = (test) => among(tab.entries().filter(test), step.entry);
    switch (step.kind) {
      case 'create': {
        if (collection.isClosed) return undefined;
        ids.push(uuid());
        return save(
          { collection, draft: { id: ids.at(-1), values: collection.blank, context: {} } },
          step.typing,
        );
      }
      case 'open form': {
        const form = formOn(row);
        return void (openForm = form?.draft.fixes ? undefined : form);
      }
      case 'edit': {
        const form = openForm ?? formOn(row);
        openForm = undefined;
        return form && save(form, step.typing);
      }
      case 'undo': {
        const entry = entryAmong(() => true);
        return entry && discard(entry);
      }
      case 'fix': {
        const entry = entryAmong(
          ({ parked, action, sets }) => parked?.kind === 'refused' && action !== 'delete' && !sets,
        );
        return entry && save({ collection, draft: draftFrom(entry) }, step.typing, { code: fresh() });
      }
      case 'decide': {
        const entry = entryAmong(({ parked }) => parked);
        return entry && decide(entry, step.choice);
      }
      default:
        return row && !collection.isClosed && actOnRow(step, row);
    }
  }

  return { act, discard };
}
