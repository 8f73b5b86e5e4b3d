// What the build draws in Node, for index.html and the style sheets. Nothing here may import code that needs a browser.
import { FirstForm } from '@/features/login/first-form';
import { systemWithGlobals } from '@/ui/global-styles';
import { system } from '@/ui/theme';

const firstForms = (['en', 'zh-cn'] as const).map((language) => (
  <template key={language} lang={language}>
    <FirstForm language={language} />
  </template>
));

export const staticParts = { system, systemWithGlobals, firstForms };
