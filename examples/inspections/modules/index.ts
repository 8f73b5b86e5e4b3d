import type { RecordType } from '#contract/records/define-type';
import { inspections } from './inspections/type';

export const types: readonly RecordType[] = [inspections];
