import { type Kysely, sql } from 'kysely';
import { batches } from '../batches';
import type { Engine } from '../schema';
import { builders, orElse, partOf } from './builders';

const slots = '-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz';

const encoded = (value: number, width: number): string =>
  width === 0 ? '' : encoded(Math.floor(value / 87), width - 1) + String.fromCodePoint(40 + (value % 87));

/** Its read marks all get this number, which must be no other notice's. */
async function packRecipients(db: Kysely<unknown>, noticeId: string, markNumber: number) {
  const { rows } = await sql<{ block: number; slot: string; readTime: number | null }>`
    select recipient_block as block, recipient_slot as slot, read_time
    from notice_recipients join users on users.id = user_id where notice_id = ${noticeId}`.execute(db);

  const blocks = new Map<number, { recipients: string; readers: string; marks: string }>();
  for (const { block, slot, readTime } of rows) {
    const packed = blocks.get(block) ?? { recipients: '', readers: '', marks: '' };
    blocks.set(block, packed);
    packed.recipients += slot;
    if (readTime === null) continue;
    packed.readers += slot;
    packed.marks += encoded(readTime, 7) + encoded(markNumber, 4);
  }

  const values = [...blocks].map(
    ([block, { recipients, readers, marks }]) =>
      sql`(${noticeId}, ${block}, ${recipients}, ${readers}, ${marks})`,
  );
  for (const batch of batches(values)) {
    await sql`insert into recipient_blocks (notice_id, block, recipients, readers, marks)
      values ${sql.join(batch)}`.execute(db);
  }
}

/** Replaces the row for each recipient, and the stamp of each read mark, with a row for each 64 users. */
export async function packRecipientBlocks(db: Kysely<unknown>, engine: Engine) {
  const { text, table, texts, integers, index } = builders(db, engine);
  const { rows: published } = await sql<{
    id: string;
  }>`select id from notices where publish_status = 1`.execute(db);

  // SQLite's name for it, so that one query serves both.
  if (engine === 'postgres') {
    await sql`create or replace function instr(text, text) returns integer
      language sql immutable parallel safe as 'select strpos($1, $2)'`.execute(db);
  }
  const users = db.schema.alterTable('users');
  const statements = [
    users.addColumn('recipientBlock', 'integer', orElse(0)),
    users.addColumn('recipientSlot', text, orElse('')),
    users.addColumn('readMarks', 'integer', orElse(0)),
    sql`update users
      set recipient_block = place / 64, recipient_slot = substr(${sql.lit(slots)}, place % 64 + 1, 1),
        read_marks = ${published.length}
      from (select id, cast(row_number() over (order by id) - 1 as integer) as place from users) as dealt
      where dealt.id = users.id`,
    index('users', 'recipientBlock', 'recipientSlot').unique(),

    table('recipientBlocks')
      .addColumn('noticeId', text, partOf('notices.id'))
      .$call(integers('block'))
      .$call(texts('recipients', 'readers', 'marks'))
      .addPrimaryKeyConstraint('recipientBlocksKey', ['noticeId', 'block'])
      // Rows grow as they are read. With room on their page, PostgreSQL rewrites them there.
      .modifyEnd(engine === 'postgres' ? sql`with (fillfactor = 70)` : sql``),
    index('recipientBlocks', 'block'),
  ];
  for (const statement of statements) await statement.execute(db);

  for (const [at, { id }] of published.entries()) await packRecipients(db, id, at + 1);
  await db.schema.dropTable('noticeRecipients').execute();
  await sql`delete from changes where resource like 'my-notices %'`.execute(db);
}
