import type { Wording } from '#contract/language';
import type { OwnModule } from '#contract/own-module';

type Words = Omit<OwnModule, 'resource' | 'namedBy'>;

type Key<M extends Words> = (
  | keyof M['labels']
  | keyof M['values']
  | 'plural'
  | 'create'
  | 'update'
  | 'delete'
) &
  string;

/** The messages that follow from a module's words: its name, its actions, its labels and its values. */
export function messagesOf<M extends Words>({ plural, noun, labels, values }: M) {
  const doing = (en: string, zh: string): Wording => ({ en: `${en} ${noun.en}`, zh: zh + noun.zh });
  const actions = {
    create: doing('Add', '新增'),
    update: doing('Edit', '编辑'),
    delete: doing('Delete', '删除'),
  };
  const all = Object.entries<Wording>({ ...labels, ...values, ...actions, plural });
  return Object.fromEntries(all.map(([key, { en, zh }]) => [key, [en, zh]])) as Record<
    Key<M>,
    [string, string]
  >;
}
