import { useText } from '@/i18n/messages';
import type { SideProps } from '@/manage/collection';
import { manageMessages } from '@/manage/messages';
import { SignatureDetail } from './views';

/** One of two signatures that clash. In words, both would read "Signed". */
export function SignatureSide({ value }: SideProps) {
  const t = useText(manageMessages);
  return value ? <SignatureDetail value={value} /> : t('empty');
}
