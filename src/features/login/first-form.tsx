import { Button, chakra, Input, Spinner } from '@chakra-ui/react';
import { logoUrl, nameIn } from '#contract/brand-basics';
import type { Language } from '#contract/language';
import { BrandMark } from '@/ui/brand-mark';
import { EntranceFrame, slogan } from '@/ui/entrance-frame';
import { Field, FormError } from '@/ui/field';
import { firstWords } from './first-words';

const notLoaded = [
  'The console did not finish loading. Check the connection, then reload this page.',
  '控制台未能加载完成，请检查网络后刷新页面。',
] as const;

/**
 * The sign-in form of a first visit, which the build writes into the page. public/first-form.js shows it, and the
 * sign-in page takes over what was entered. It leaves out the controls that would need more script than that.
 */
export function FirstForm({ language }: { language: Language }) {
  const say = ([en, zh]: readonly [string, string]) => (language === 'en' ? en : zh);
  const name = nameIn({}, language);
  return (
    <EntranceFrame
      brand={<BrandMark name={name} logo={logoUrl({})} />}
      headline={say(slogan.headline)}
      promise={say(slogan.promise)}
      title={say(firstWords.title)}
      subtitle={say(firstWords.subtitle).replace('{{name}}', name)}
    >
      <chakra.form method="post" data-brand-name={name} display="flex" flexDirection="column" gap="4">
        <Field label={say(firstWords.username)}>
          <Input name="username" autoComplete="username" autoCapitalize="none" spellCheck={false} />
        </Field>
        <Field label={say(firstWords.password)}>
          <Input name="password" type="password" autoComplete="current-password" />
        </Field>
        <div data-not-loaded hidden>
          <FormError>{say(notLoaded)}</FormError>
        </div>
        <Button type="submit" variant="solid">
          <Spinner hidden />
          {say(firstWords.title)}
        </Button>
      </chakra.form>
    </EntranceFrame>
  );
}
