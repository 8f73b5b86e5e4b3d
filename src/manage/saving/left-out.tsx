import { common } from '@/i18n/common';
import { defineMessages } from '@/i18n/messages';
import { ask } from '@/ui/ask';
import { Lines, namesShown } from './lines';

// A selection may hold rows on which the server would refuse a bulk step. They are named, and never sent.

const { t } = defineMessages('left-out', {
  heading: ['{{count}} of the selected will be left out', '所选记录中有 {{count}} 条将被跳过'],
  nothingLeft: ['This cannot be done to what is selected', '无法对所选记录执行此操作'],
  goOn: [['Go on with the other one', 'Go on with the other {{count}}'], '继续处理其余 {{count}} 条'],
});

/** For a step that asks a question of its own. */
export const LeftOut = ({ reasons }: { reasons: readonly string[] }) =>
  reasons.length > 0 && (
    <>
      <p>{t('heading', { count: reasons.length })}</p>
      <Lines lines={reasons} most={namesShown} />
    </>
  );

/** For one that does not, or has no row left. Resolves with whether to go on with those that remain. */
export async function explainLeftOut(reasons: readonly string[], remaining: number) {
  if (reasons.length === 0) return remaining > 0;
  const body = <Lines lines={reasons} most={namesShown} />;
  const answer = await ask(
    remaining > 0
      ? {
          title: t('heading', { count: reasons.length }),
          body,
          answers: [{ value: 'go', label: t('goOn', { count: remaining }) }],
        }
      : { title: t('nothingLeft'), body, answers: [], dismiss: common.t('close') },
  );
  return answer !== undefined;
}
