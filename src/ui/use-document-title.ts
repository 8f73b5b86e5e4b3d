import { useEffect } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';

export function useDocumentTitle(page: string | undefined) {
  const brand = useText(common)('brand');
  useEffect(() => {
    document.title = page ? `${page} · ${brand}` : brand;
  }, [page, brand]);
}
