import { Button, chakra, Flex, Input, Stack } from '@chakra-ui/react';
import { Tablet } from 'lucide-react';
import { type FormEvent, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { deviceName } from '#contract/device-contact';
import { DeliverFileOffer } from '@/actions/deliver-file';
import { showError } from '@/actions/error-text';
import { runAction } from '@/actions/run-action';
import { isSharedDevice } from '@/api/own-storage';
import { defineMessages, useText } from '@/i18n/messages';
import { amountOf, type PersonAtWork } from '@/offline/shared/people';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { roster } from '@/session/shared/browser';
import { discardPerson, share, unshare } from '@/session/shared/switch-mode';
import { keepInTouch } from '@/sync/keep-in-touch';
import { ask } from '@/ui/ask';
import { Drawer } from '@/ui/drawer';
import { Field } from '@/ui/field';
import { Card, Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { confirmDiscard, hasUnsaved } from '@/ui/unsaved';
import { Warning } from '@/ui/warning';

const messages = defineMessages('this-device', {
  title: ['This device', '本设备'],
  personal: ['This browser is a personal device.', '此浏览器是个人设备。'],
  sharingMeans: [
    'On a shared device, each person signs in once and then unlocks it with a PIN, with or without a signal. Their data is encrypted, and whoever next has a signal carries everyone’s changes in.',
    '在共用设备上，每人只需登录一次，之后无论有无信号都可凭 PIN 解锁。各人的数据均加密保存，任何人遇到信号时都会代送所有人的更改。',
  ],
  needsHttps: ['Sharing a device needs HTTPS.', '共用设备需要 HTTPS。'],
  name: ['Its name', '设备名称'],
  nameHint: ['As on its label, such as “Depot tablet 7”.', '与机身标签一致，例如“仓库平板 7”。'],
  nameMissing: ['Give it a name.', '请填写名称。'],
  share: ['Share this device', '设为共用设备'],
  shared: ['This browser is the shared device “{{name}}”.', '此浏览器是共用设备“{{name}}”。'],
  unsharingMeans: [
    'If you stop sharing it, it becomes your personal device. Your own unsent changes stay. Everyone else is removed from it, with their drafts.',
    '停止共用后，它将成为你的个人设备。你自己未发送的更改会保留，其他人及其草稿将被移除。',
  ],
  unshare: ['Stop sharing', '停止共用'],
  unshareTitle: ['Stop sharing this device?', '停止共用本设备？'],
  workFirst: [
    'Sharing cannot stop while others have unsent work here. It goes with a signal, unless it needs its author.',
    '其他人还有未发送的内容，暂时不能停止共用。除需本人处理的以外，这些内容会在有信号时自动发送。',
  ],
  work: [['{{name}}: 1 change', '{{name}}: {{count}} changes'], '{{name}}：{{count}} 项更改'],
  discard: ['Discard', '放弃'],
  discardOf: ['Discard the work of {{name}}', '放弃 {{name}} 的内容'],
  discardTitle: ['Discard the work of {{name}}?', '放弃 {{name}} 的内容？'],
  discardBody: [
    'Their unsent changes on this device ({{count}}) and their drafts are deleted for good. Do this only if they will never come back to it.',
    '其在本设备上未发送的更改（{{count}} 项）和草稿将被永久删除。请仅在其不会再使用本设备时这样做。',
  ],
});

/** Either change of mode reloads the page. */
const mayReload = async () => !hasUnsaved() || confirmDiscard();

function Share() {
  const t = useText(messages);
  const [name, setName] = useState('');
  const [isTried, setTried] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const parsed = deviceName.safeParse(name);

  async function submit(event: FormEvent) {
    event.preventDefault();
    setTried(true);
    if (!parsed.success || isBusy) return;
    setBusy(true);
    if (await mayReload()) await runAction(t('share'), (options) => share(parsed.data, options));
    setBusy(false);
  }

  if (!isSecureContext) return <Warning lines={[t('needsHttps')]} />;
  return (
    <chakra.form
      noValidate
      display="flex"
      flexDirection="column"
      gap="3"
      onSubmit={(event) => void submit(event)}
    >
      <Field
        required
        label={t('name')}
        hint={t('nameHint')}
        error={isTried && !parsed.success ? t('nameMissing') : undefined}
      >
        <Input
          maxLength={60}
          autoComplete="off"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
      <Button type="submit" variant="solid" alignSelf="start" aria-busy={isBusy}>
        {t('share')}
      </Button>
    </chakra.form>
  );
}

async function askAndDiscard({ userId, name, work }: PersonAtWork) {
  const { t } = messages;
  const answer = await ask({
    title: t('discardTitle', { name }),
    body: t('discardBody', { count: amountOf(work) }),
    answers: [{ value: 'discard', label: t('discard'), danger: true }],
  });
  if (answer) await discardPerson(userId);
}

async function askAndUnshare() {
  const { t } = messages;
  const answer = await ask({
    title: t('unshareTitle'),
    body: t('unsharingMeans'),
    answers: [{ value: 'stop', label: t('unshare'), danger: true }],
  });
  if (!answer || !(await mayReload())) return;
  if ((await runAction(t('unshare'), unshare)) === false) toast('error', t('workFirst'));
}

function Unshare() {
  const t = useText(messages);
  const { userId } = useMe();
  const { people = [] } = useStore(roster);
  const atWork = people.filter((person) => person.userId !== userId && amountOf(person.work) > 0);
  useEffect(() => void keepInTouch()(), []);

  if (atWork.length === 0)
    return (
      <Button alignSelf="start" onClick={() => void askAndUnshare()}>
        {t('unshare')}
      </Button>
    );
  return (
    <Card display="flex" flexDirection="column" gap="2">
      <p>{t('workFirst')}</p>
      {atWork.map((person) => (
        <Flex key={person.userId} align="center" justify="space-between" gap="2" overflowWrap="anywhere">
          {t('work', { name: person.name, count: amountOf(person.work) })}
          <Button
            aria-label={t('discardOf', { name: person.name })}
            onClick={() => void askAndDiscard(person).catch(showError)}
          >
            {t('discard')}
          </Button>
        </Flex>
      ))}
    </Card>
  );
}

/** Turns shared mode on or off for this browser. */
function ThisDevice({ onClose }: { onClose: () => void }) {
  const t = useText(messages);
  const mayEdit = useCan()('sys:device:edit');
  const name = useStore(roster, ({ sharing }) => sharing?.name ?? '');
  const isShared = isSharedDevice();
  return (
    <Drawer title={t('title')} onClose={onClose}>
      <Stack gap="3" p="5" overflowY="auto">
        <chakra.h3 fontWeight="medium" overflowWrap="anywhere">
          {isShared ? t('shared', { name }) : t('personal')}
        </chakra.h3>
        <Muted>{t(isShared ? 'unsharingMeans' : 'sharingMeans')}</Muted>
        {mayEdit && (isShared ? <Unshare /> : <Share />)}
        <DeliverFileOffer />
      </Stack>
    </Drawer>
  );
}

export function ThisDeviceButton() {
  const t = useText(messages);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Tablet />
        {t('title')}
      </Button>
      {isOpen && <ThisDevice onClose={() => setOpen(false)} />}
    </>
  );
}
