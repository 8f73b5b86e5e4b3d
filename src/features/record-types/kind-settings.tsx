import { say } from '#contract/language';
import { limits } from '#contract/limits';
import { useText } from '@/i18n/messages';
import type { Kind } from './changes';
import { ChoiceSettings } from './choice-settings';
import { useEditor } from './editor-context';
import { fieldMessages } from './field-messages';
import { Columns, NumberSetting, TextSetting, Tick, WordsSetting } from './inputs';
import type { KindProps } from './kinds';
import { AmongSetting, SelectSetting } from './selects';

/** Gives the props that tie a control to one of the field's settings. */
function useSettings<K extends Kind>({ field, path, set }: KindProps<K>) {
  const { mistakeAt } = useEditor();
  return <Name extends keyof typeof field & string>(name: Name) => ({
    value: field[name],
    error: mistakeAt(`${path}.${name}`),
    onChange: (value: unknown) => set({ [name]: value }),
  });
}

function LineSettings(props: KindProps<'text'>) {
  const t = useText(fieldMessages);
  const setting = useSettings(props);
  return (
    <>
      <NumberSetting label={t('maxLength')} placeholder="100" {...setting('maxLength')} />
      <SelectSetting<string>
        label={t('format')}
        options={[
          [undefined, t('formatAny')],
          ['verbatim', t('formatVerbatim')],
          ['identifier', t('formatIdentifier')],
          ['username', t('formatNoSpaces')],
          ['code', t('formatCode')],
          ['noCommas', t('formatNoCommas')],
        ]}
        {...setting('format')}
      />
      <SelectSetting<string>
        label={t('names')}
        hint={t(props.savedField ? 'fixedOnceSaved' : 'namesHint')}
        disabled={Boolean(props.savedField)}
        options={[
          [undefined, t('namesNothing')],
          ['person', t('namesPerson')],
          ['thing', t('namesThing')],
        ]}
        {...setting('names')}
      />
    </>
  );
}

function LongTextSettings(props: KindProps<'longText'>) {
  const t = useText(fieldMessages);
  const setting = useSettings(props);
  return <NumberSetting label={t('maxLength')} placeholder="2000" {...setting('maxLength')} />;
}

function TypedSettings(props: KindProps<'text' | 'longText' | 'email' | 'phone'>) {
  const t = useText(fieldMessages);
  const setting = useSettings(props);
  const { field, set } = props;
  return (
    <>
      <Columns>
        <TextSetting label={t('default')} {...setting('default')} />
        {field.kind === 'text' && <LineSettings {...props} field={field} />}
        {field.kind === 'longText' && <LongTextSettings {...props} field={field} />}
      </Columns>
      <Columns>
        <Tick label={t('unique')} {...setting('unique')} />
        <Tick
          label={t('searched')}
          value={field.searched !== false}
          onChange={(searched) => set({ searched: searched ? undefined : false })}
        />
      </Columns>
    </>
  );
}

function NumberSettings(props: KindProps<'number'>) {
  const t = useText(fieldMessages);
  const setting = useSettings(props);
  return (
    <Columns>
      <NumberSetting label={t('min')} {...setting('min')} />
      <NumberSetting label={t('max')} {...setting('max')} />
      <NumberSetting label={t('decimals')} placeholder="6" {...setting('decimals')} />
      <WordsSetting label={t('unit')} {...setting('unit')} />
      <NumberSetting label={t('default')} {...setting('default')} />
    </Columns>
  );
}

function Multiple({ field, savedField, set }: KindProps<'choice' | 'user' | 'department' | 'link'>) {
  const t = useText(fieldMessages);
  return (
    <Tick
      label={t('multiple')}
      hint={savedField && t('fixedOnceSaved')}
      disabled={Boolean(savedField)}
      value={field.multiple}
      onChange={(multiple) => set({ multiple })}
    />
  );
}

function LinkSettings({ field, savedField, path, set }: KindProps<'link'>) {
  const t = useText(fieldMessages);
  const { types, saved, writing, mistakeAt } = useEditor();
  const offered = types
    .map(({ definition }) => definition)
    .filter(({ key, archived }) => !archived || key === field.to);
  const error = mistakeAt(`${path}.to`) && t('linkToNothing');
  return (
    <Columns>
      <SelectSetting
        label={t('linkTo')}
        required
        hint={savedField ? t('fixedOnceSaved') : !saved && t('linkToSelf')}
        error={error}
        disabled={Boolean(savedField)}
        options={offered.map(({ key, name }) => [key, say(name, writing)])}
        value={field.to}
        onChange={(to) => set({ to })}
      />
    </Columns>
  );
}

function FileSettings(props: KindProps<'photos' | 'files'>) {
  const t = useText(fieldMessages);
  const setting = useSettings(props);
  return (
    <Columns>
      <NumberSetting label={t('mostFiles')} placeholder={String(limits.filesOfRecord)} {...setting('max')} />
    </Columns>
  );
}

/** The one default that each of these kinds can have, and the words for it. */
const defaults = {
  boolean: [true, 'startsTicked'],
  date: ['now', 'startsToday'],
  dateTime: ['now', 'startsNow'],
  user: ['me', 'startsMe'],
  department: ['mine', 'startsMine'],
} as const;

function DefaultTick({ field, set }: KindProps<keyof typeof defaults>) {
  const t = useText(fieldMessages);
  const [value, label] = defaults[field.kind];
  return (
    <Tick label={t(label)} value={Boolean(field.default)} onChange={(on) => set({ default: on && value })} />
  );
}

/** The settings that only some kinds of field have. */
export function KindSettings({ field, ...rest }: KindProps) {
  const t = useText(fieldMessages);
  switch (field.kind) {
    case 'text':
    case 'longText':
    case 'email':
    case 'phone':
      return <TypedSettings field={field} {...rest} />;
    case 'number':
      return <NumberSettings field={field} {...rest} />;
    case 'boolean':
    case 'date':
    case 'dateTime':
      return <DefaultTick field={field} {...rest} />;
    case 'choice':
      return (
        <>
          <ChoiceSettings field={field} {...rest} />
          <Multiple field={field} {...rest} />
        </>
      );
    case 'user':
    case 'department':
      return (
        <>
          <Columns>
            <AmongSetting label={t('among')} value={field.among} onChange={(among) => rest.set({ among })} />
          </Columns>
          <Columns>
            <DefaultTick field={field} {...rest} />
            <Multiple field={field} {...rest} />
          </Columns>
        </>
      );
    case 'link':
      return (
        <>
          <LinkSettings field={field} {...rest} />
          <Multiple field={field} {...rest} />
        </>
      );
    case 'photos':
    case 'files':
      return <FileSettings field={field} {...rest} />;
    default:
      return null;
  }
}
