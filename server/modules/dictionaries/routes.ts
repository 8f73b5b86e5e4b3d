import { dictionaryApi } from '#contract/dictionaries';
import { read } from '../../http/route';
import { listRoutes } from '../../records/routes';
import { dictionaryRecords } from './records';

export const dictionaryRoutes = [
  ...listRoutes(dictionaryRecords, dictionaryApi),

  read(dictionaryApi.options, ({ db }) =>
    db
      .selectFrom('dictionaries')
      .select(['dictCode as value', 'name as label'])
      .where('status', '=', 1)
      .orderBy('dictCodeFold')
      .execute(),
  ),
];
