import * as z from 'zod/mini';
import {
  inspectionApi,
  type InspectionForm,
  inspectionForm,
  inspections as words,
  result,
  sortable,
} from '#contract/inspections';
import { defineMessages, useText } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { messagesOf } from '@/manage/own-messages';
import { pagedParams, param } from '@/manage/view';

export const messages = defineMessages(words.resource, {
  ...messagesOf(words),
  subtitle: ['What was checked, and what was found.', '检查了哪些设备，发现了什么问题。'],
  search: ['Equipment or notes', '设备或备注'],
  emptyTitle: ['No inspections yet', '还没有巡检记录'],
  emptyHint: ['Add the first one. It works offline too.', '新增第一条记录，离线也可以。'],
});

export const view = {
  components: ['inspections/index'],
  label: () => messages.t('plural'),
  search: z.object({ ...pagedParams(sortable), result: param(result) }),
};

export const resultOptions = () => result.options.map((value) => ({ value, label: messages.t(value) }));
export const searched = ({ equipment, notes }: InspectionForm) => [equipment, notes];

export const inspections: Collection<InspectionForm> = {
  resource: words.resource,
  perm: inspectionApi.page.access,
  api: inspectionApi,
  form: inspectionForm,
  blank: { equipment: '', result: 'pass', notes: '' },
  nameOf: ({ equipment }) => equipment,
  useNames: () => ({ result: useText(messages) }),
  view,
  searched,
  messages,
};
