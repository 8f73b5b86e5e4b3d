import { codes } from '#contract/codes';
import { recordTypeApi } from '#contract/record-types';
import { type Mistake, mistakesIn } from '#contract/records/check-type';
import type { TypeDefinition, VersionedType } from '#contract/records/definition';
import { typeDefinition } from '#contract/records/definition-schema';
import { type ActionOptions, createAction } from '@/actions/action';
import { actionErrorText, actionMessages } from '@/actions/action-text';
import { call } from '@/api/client';
import { ApiError } from '@/api/errors';
import { actionsOf } from './actions';
import { type EditorState, type EditorStore, hasChanges } from './editor-store';
import { asSaved, lastingIds, withIds } from './ids';
import { merge } from './merge';

/** The editor once `draft` has been stored as `saved`. It stays open during a save, so `now` may have moved on. */
function afterSave(now: EditorState, draft: EditorState, saved: VersionedType): Partial<EditorState> {
  const ids = lastingIds(draft.definition);
  const { definition, grants, open, source } = now;
  const unsent = grants.filter((grant) => !draft.grants.includes(grant));
  return {
    saved,
    definition:
      definition === draft.definition
        ? saved.definition
        : { ...withIds(definition, ids), key: saved.definition.key },
    grants: withIds(unsent, ids),
    open: open && withIds(open, ids),
    source: source && {
      ...source,
      columns: new Map([...source.columns].map(([id, column]) => [ids.get(id) ?? id, column])),
    },
    earlier: [],
    isTried: false,
    failure: undefined,
    mergedVersion: undefined,
  };
}

export type Saving = ReturnType<typeof createSaving>;

/** The way from an editor's draft to the server. `keys` are those of all types, which a new one cannot have. */
export function createSaving(
  { state: { getState: get, setState: set } }: EditorStore,
  keys: readonly string[],
  onSaved: (type: VersionedType) => void,
) {
  const action = createAction();
  const complete = (draft: TypeDefinition) => asSaved(draft, keys);
  /** Completes the latest save, which may turn out to have arrived after its answer was lost. */
  let finish: (version: number) => void;
  /** The key of a type that has been sent, until the server has said what became of it. */
  let unansweredKey: string | undefined;

  /** Completes a save whose answer was lost, if the server has since said that it was done. Whether there was one. */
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
    const definition = typeDefinition.parse(complete(draft.definition));
    const offered = actionsOf(definition).map(({ id }) => id);
    const grants = withIds(draft.grants, lastingIds(draft.definition)).map((grant) => ({
      ...grant,
      actions: grant.actions.filter((one) => offered.includes(one)),
    }));
    unansweredKey = definition.key;
    finish = (version) => {
      unansweredKey = undefined;
      set(afterSave(get(), draft, { definition, version }));
      onSaved({ definition, version });
    };

    const body = { ...definition, ...(grants.length > 0 && { grants }), version: draft.saved?.version };
    try {
      const { version } = await (draft.saved
        ? call(recordTypeApi.update, { params: { key: definition.key }, body }, options)
        : call(recordTypeApi.create, { body }, options));
      finish(version);
    } catch (error) {
      if (error instanceof ApiError) unansweredKey = undefined;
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

  return { action, complete, save, unansweredKey: () => unansweredKey };
}
