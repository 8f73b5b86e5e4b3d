import { useBrandName, useLogoUrl } from '@/preferences/brand';
import { BrandMark } from './brand-mark';

/** The console's logo and name. */
export function Brand({ compact }: { compact?: boolean }) {
  return <BrandMark name={useBrandName()} logo={useLogoUrl()} compact={compact} />;
}
