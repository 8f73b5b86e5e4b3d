import { type CellProps, type Cells, Tag, useLanguage, useNow } from '#outpost/console';

function Due({ row, children }: CellProps) {
  const overdue = useLanguage() === 'en' ? 'Overdue' : '已逾期';
  const now = useNow();
  const isOverdue = typeof row.due === 'string' && Date.parse(`${row.due}T24:00`) < now;
  return (
    <>
      {children} {isOverdue && <Tag tone="danger">{overdue}</Tag>}
    </>
  );
}

export default { due: Due } satisfies Cells;
