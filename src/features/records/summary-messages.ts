import { defineMessages } from '@/i18n/messages';

export const summaryMessages = defineMessages('record-summary', {
  shownAs: ['Shown as', '显示方式'],
  list: ['List', '列表'],
  summary: ['Summary', '统计'],
  countBy: ['Count by', '统计依据'],
  by: ['By {{name}}', '按{{name}}'],
  weekOf: ['{{name}} (week)', '{{name}}（周）'],
  week: ['Week of {{day}}', '{{day}}起的一周'],
  total: [['{{number}} record', '{{number}} records'], '共 {{number}} 条记录'],
  records: ['Records', '记录数'],
  share: ['Share', '占比'],
  without: [['{{number}} more has none.', '{{number}} more have none.'], '另有 {{number}} 条未填写。'],
  several: ['A record with several counts for each.', '有多个值的记录会分别计入各项。'],
  showAll: ['Show all {{number}}', '显示全部 {{number}} 项'],
  nothing: ['No records to count', '没有可统计的记录'],
  failed: ['The summary could not be loaded', '无法加载统计'],
});
