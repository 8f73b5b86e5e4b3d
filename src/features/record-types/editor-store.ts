import { createStore } from 'zustand';
import { codes } from '#contract/codes';
import { type Grant, recordTypeApi } from '#contract/record-types';
import { type Mistake, mistakesIn } from '#contract/records/check-type';
import type { TypeDefinition, VersionedType } from '#contract/records/definition';
import { typeDefinition } from '#contract/records/definition-schema';
import { type ActionOptions, createAction } from '@/actions/action';
import { actionErrorText, actionMessages } from '@/actions/action-text';
import { call } from '@/api/client';
import { ApiError } from '@/api/errors';
import { actionsOf } from './actions';
import { keyFor, lastingIds, withIds } from './ids';
import { isSame, merge } from './merge';

export interface Draft {
  definition: TypeDefinition;
  /** Only those of the roles that have been changed here. */
  grants: readonly Grant[];
}

export interface EditorState extends Draft {
  /** The version that the draft started from. A new type has none. */
  saved?: VersionedType | undefined;
  /** The drafts that Undo goes back to, the latest last. */
  earlier: readonly Draft[];
  /** What the open field, section, state or step is, such as `field`, and its id. */
  open?: readonly [what: string, id: string] | undefined;
  /** Whether Save has been pressed. Until then, a blank is not yet a mistake. */
  isTried: boolean;
  /** The server's objections to the draft as it stands. */
  refused: readonly Mistake[];
  failure?: string | undefined;
  /** A colleague's version, which has been merged into the draft. */
  mergedVersion?: number | undefined;
}

/** Changes that follow each other more quickly, as typed letters do, are undone together. */
const undoGapMs = 700;
const mostUndone = 100;

export const hasChanges = ({ saved, definition, grants }: EditorState) =>
  grants.length > 0 || !isSame(definition, saved?.definition);

interface Options {
  definition: TypeDefinition;
  saved?: VersionedType | undefined;
  /** The keys of all types. */
  keys: readonly string[];
  onSaved: (type: VersionedType, ids: ReadonlyMap<string, string>) => void;
}

export type EditorStore = ReturnType<typeof createEditor>;

/** A type as it is being designed, and the way from there to the server. */
export function createEditor({ definition, saved, keys, onSaved }: Options) {
  const state = createStore<EditorState>(() => ({
    definition,
    saved,
    grants: [],
    earlier: [],
    isTried: false,
    refused: [],
  }));
  const { getState: get, setState: set } = state;
  const action = createAction();
  let changedAt = -Infinity;
  /** Completes the latest save, which may turn out to have arrived after its answer was lost. */
  let finish: (version: number) => void;

  function change(changes: Partial<Draft>) {
    const { definition, grants, earlier } = get();
    const isSameStep = performance.now() - changedAt < undoGapMs;
    changedAt = performance.now();
    const before = isSameStep ? earlier : [...earlier, { definition, grants }].slice(-mostUndone);
    set({ ...changes, earlier: before, refused: [], failure: undefined });
  }

  function undo() {
    const { earlier } = get();
    changedAt = -Infinity;
    set({ ...earlier.at(-1), earlier: earlier.slice(0, -1), refused: [], failure: undefined });
  }

  /** The definition as it would be saved. */
  const complete = (draft: TypeDefinition): TypeDefinition => ({
    ...withIds(draft, lastingIds(draft)),
    key: draft.key || keyFor(draft.name, keys),
  });

  /** Takes over a save that the server has said it did. Whether there was one. */
  function finishArrived({ unanswered }: ActionOptions) {
    const arrived = [...unanswered.values()].find(({ done }) => done)?.done?.result;
    unanswered.clear();
    if (arrived) finish((arrived as { version: number }).version);
    return Boolean(arrived);
  }

  async function mergeLatest(base: TypeDefinition, options: ActionOptions) {
    const { definition, version } = await call(recordTypeApi.get, { params: { key: base.key } }, options);
    set({
      definition: merge(base, get().definition, definition),
      saved: { definition, version },
      earlier: [],
      mergedVersion: version,
    });
  }

  async function send(options: ActionOptions) {
    const draft = get();
    const ids = lastingIds(draft.definition);
    const sent = typeDefinition.parse(complete(draft.definition));
    const offered = actionsOf(sent).map(({ id }) => id);
    const grants = withIds(draft.grants, ids).map((grant) => ({
      ...grant,
      actions: grant.actions.filter((one) => offered.includes(one)),
    }));

    finish = (version) => {
      // The form stays open while the save is on its way, so the draft may have moved on.
      const now = get();
      const isAsSent = now.definition === draft.definition;
      changedAt = -Infinity;
      set({
        definition: isAsSent ? sent : { ...withIds(now.definition, ids), key: sent.key },
        grants: withIds(
          now.grants.filter((grant) => !draft.grants.includes(grant)),
          ids,
        ),
        open: now.open && withIds(now.open, ids),
        saved: { definition: sent, version },
        earlier: [],
        isTried: false,
        failure: undefined,
        mergedVersion: undefined,
      });
      onSaved({ definition: sent, version }, ids);
    };

    const body = { ...sent, ...(grants.length > 0 && { grants }), version: draft.saved?.version };
    try {
      const { version } = await (draft.saved
        ? call(recordTypeApi.update, { params: { key: sent.key }, body }, options)
        : call(recordTypeApi.create, { body }, options));
      finish(version);
    } catch (error) {
      if (!draft.saved || !(error instanceof ApiError) || error.code !== codes.conflict) throw error;
      await mergeLatest(draft.saved.definition, options);
    }
  }

  function showFailure(error: unknown) {
    const fields = Object.entries(error instanceof ApiError ? error.fields : {});
    const refused = fields.map(([path, text]) => ({ path, wording: { en: text, zh: text } }));
    set({ refused, failure: refused.length > 0 ? undefined : actionErrorText(error) });
  }

  /** Resolves with the mistakes that have kept it from being saved, if any. */
  async function save(): Promise<readonly Mistake[]> {
    if (action.store.getState().busy) return [];
    set({ isTried: true, refused: [], failure: undefined });
    const mistakes = mistakesIn(complete(get().definition));
    if (mistakes.length > 0) return mistakes;

    let lastOptions: ActionOptions | undefined;
    await action
      .run(async (options) => {
        lastOptions = options;
        // Nothing may follow an unanswered try, which may have been applied, or may yet be.
        await action.settle({ signal: options.signal, onProgress: options.onProgress });
        if (!finishArrived(options) || hasChanges(get())) await send(options);
      })
      .catch(showFailure);
    void action.findOut().then((outcome) => {
      if (outcome && lastOptions && !finishArrived(lastOptions))
        set({ failure: actionMessages.t('notDone') });
    });
    return get().refused;
  }

  return {
    state,
    action,
    complete,
    change,
    edit: (next: (definition: TypeDefinition) => TypeDefinition) =>
      change({ definition: next(get().definition) }),
    undo,
    save,
  };
}
