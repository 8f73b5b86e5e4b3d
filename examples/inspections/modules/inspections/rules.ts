import { invalidField, type TypeRules } from '#outpost/server';

export default {
  beforeSave(_call, form) {
    if (form.result === 'fail' && !form.notes)
      throw invalidField('notes', { en: 'Say what is wrong', zh: '请说明问题' });
    return form;
  },
} satisfies TypeRules;
