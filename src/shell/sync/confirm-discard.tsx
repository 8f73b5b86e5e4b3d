import { chakra } from '@chakra-ui/react';
import { showError } from '@/actions/error-text';
import { device, syncer } from '@/offline/device';
import { adderOf } from '@/offline/files/held-file';
import { dependentsOf, type Entry, goesWith, isFolded } from '@/offline/outbox/entry';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import type { Catalogue } from './catalogue';
import { syncMessages } from './messages';

const { t } = syncMessages;

function Named({ heading, names }: { heading: string; names: readonly string[] }) {
  if (names.length === 0) return null;
  return (
    <>
      <chakra.p mt="2">{heading}</chakra.p>
      <chakra.ul color="fg" listStyleType="disc" ps="5">
        {names.map((name, at) => (
          <li key={at}>{name}</li>
        ))}
      </chakra.ul>
    </>
  );
}

async function confirmed(entry: Entry, kinds: Catalogue) {
  const { entries, files } = device.getState();
  // Only a record that will never exist leaves others without something they need.
  const dependents = entry.action === 'create' ? dependentsOf(entry, entries) : [];
  // Nothing is lost by calling off a delete, and undoing one change is what the user has just asked for.
  const isHarmless = entry.action === 'delete' || !(entry.parked || isFolded(entry));
  // A photo cannot be typed again.
  const fileNames = files.flatMap(({ id, name }) => (adderOf(id, [entry]) ? name : []));
  if (dependents.length === 0 && fileNames.length === 0 && isHarmless) return true;
  const names = (going: boolean) =>
    dependents.filter((other) => goesWith(entry, other) === going).map(kinds.headline);
  const answer = await ask({
    title: t('discardTitle'),
    body: (
      <>
        <chakra.p color="fg">{kinds.headline(entry)}</chakra.p>
        {isFolded(entry) && <chakra.p mt="2">{t('folded')}</chakra.p>}
        <Named heading={t('goWithIt')} names={names(true)} />
        <Named heading={t('filesGo')} names={fileNames} />
        <Named heading={t('dependOnIt')} names={names(false)} />
      </>
    ),
    answers: [{ value: 'discard', label: t('discard'), danger: true }],
  });
  return answer === 'discard';
}

/** The keys of the entries being dropped, so that a double click drops one once. */
const underWay = new Set<string>();

/** Drops an entry, after naming what depends on it. */
export async function discardEntry(entry: Entry, kinds: Catalogue) {
  if (underWay.has(entry.key)) return;
  underWay.add(entry.key);
  try {
    if (!(await confirmed(entry, kinds))) return;
    if (await syncer().discard(entry)) toast('success', t('undone'));
    else toast('warning', t('tooLate'));
  } catch (error) {
    showError(error);
  } finally {
    underWay.delete(entry.key);
  }
}
