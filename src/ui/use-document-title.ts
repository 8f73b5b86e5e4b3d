import { useEffect } from 'react';
import { useBrandName } from '@/preferences/brand';

export function useDocumentTitle(page: string | undefined) {
  const brand = useBrandName();
  useEffect(() => {
    document.title = page ? `${page} · ${brand}` : brand;
  }, [page, brand]);
}
