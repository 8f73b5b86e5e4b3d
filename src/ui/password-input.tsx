import { Box, chakra, IconButton, Input } from '@chakra-ui/react';
import { Eye, EyeOff } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, useState } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';

export function PasswordInput(props: ComponentProps<typeof Input>) {
  const t = useText(common);
  const [shown, setShown] = useState(false);
  const [capsLock, setCapsLock] = useState(false);
  const watchCapsLock = (event: KeyboardEvent) => setCapsLock(event.getModifierState('CapsLock'));

  return (
    <div>
      <Box position="relative">
        <Input
          type={shown ? 'text' : 'password'}
          autoCapitalize="none"
          spellCheck={false}
          pe="var(--control)"
          onKeyUp={watchCapsLock}
          {...props}
        />
        <IconButton
          variant="ghost"
          position="absolute"
          top="0"
          right="0"
          aria-label={t(shown ? 'hidePassword' : 'showPassword')}
          onClick={() => setShown(!shown)}
        >
          {shown ? <EyeOff /> : <Eye />}
        </IconButton>
      </Box>
      <chakra.p aria-live="polite" color="warning.fg" fontSize="sm">
        {capsLock && t('capsLock')}
      </chakra.p>
    </div>
  );
}
