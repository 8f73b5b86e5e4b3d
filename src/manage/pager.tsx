import { Button, chakra, Flex, IconButton } from '@chakra-ui/react';
import { ChevronDown, ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { Menu, MenuChoice } from '@/ui/menu';
import { manageMessages } from './messages';
import type { List } from './use-list';
import { type Filters, pageSizes } from './view';

type Size = (typeof pageSizes)[number];

interface Props {
  list: Pick<List<unknown>, 'state' | 'total' | 'isProvisional'>;
  filters: Filters<{ page?: string | undefined; size?: Size | undefined }>;
}

export function Pager({ list: { state, total, isProvisional }, filters }: Props) {
  const t = useText(manageMessages);
  const { number } = useFormat();
  const size = filters.values.size ?? pageSizes[0];
  const page = Number(filters.values.page ?? 1);
  const pages = Math.max(1, Math.ceil(total / Number(size)));
  const goTo = (target: number) => filters.set({ page: target > 1 ? String(target) : undefined });

  // The last page's last row has gone, or a link points past the end.
  const stepBack = useEffectEvent(() => goTo(pages));
  const pastTheEnd = state === 'ready' && page > pages;
  useEffect(() => {
    if (pastTheEnd && !isProvisional) stepBack();
  }, [pastTheEnd, isProvisional]);

  if (total === 0 || pastTheEnd) return null;
  const [first, last] = [(page - 1) * Number(size) + 1, Math.min(page * Number(size), total)];
  const steps = [
    { label: t('firstPage'), Icon: ChevronsLeft, target: 1, far: true },
    { label: t('previous'), Icon: ChevronLeft, target: Math.max(page - 1, 1) },
    { label: t('next'), Icon: ChevronRight, target: Math.min(page + 1, pages) },
    { label: t('lastPage'), Icon: ChevronsRight, target: pages, far: true },
  ];

  return (
    <Flex as="nav" aria-label={t('pages')} align="center" justify="end" wrap="wrap" gap="2">
      <chakra.p flex="1 0 auto" color="fg.muted" aria-live="polite">
        {t('range', { first: number(first), last: number(last), total: number(total) })}
      </chakra.p>
      <Menu
        trigger={
          <Button>
            {t('perPage', { size })}
            <ChevronDown />
          </Button>
        }
      >
        <MenuChoice
          options={pageSizes.map((value) => ({ value, label: t('perPage', { size: value }) }))}
          value={size}
          onChange={(value) => filters.set({ size: value })}
        />
      </Menu>
      {steps.map(({ label, Icon, target, far }) =>
        far && pages < 4 ? null : (
          // Not `disabled`, which would drop the keyboard's focus on reaching the last page.
          <IconButton
            key={label}
            aria-label={label}
            aria-disabled={target === page}
            hideBelow={far ? 'sm' : undefined}
            onClick={() => goTo(target)}
          >
            <Icon />
          </IconButton>
        ),
      )}
    </Flex>
  );
}
