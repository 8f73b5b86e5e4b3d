import { type CellProps, type Cells, Tag, useLanguage } from '#outpost/console';

function Due({ row, children }: CellProps) {
  const overdue = useLanguage() === 'en' ? 'Overdue' : '已逾期';
  const isOverdue = typeof row.due === 'string' && new Date(`${row.due}T24:00`) < new Date();
  return (
    <>
      {children} {isOverdue && <Tag tone="danger">{overdue}</Tag>}
    </>
  );
}

export default { due: Due } satisfies Cells;
