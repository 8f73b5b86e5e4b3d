import { useState } from 'react';
import { useMe } from '@/session/session';
import { FirstPassword } from './first-password';
import { RequiredTwoFactor } from './two-factor/required-two-factor';

/** Stands in for the console until its user has set up one thing that the server demands. Another may follow. */
export function SetUp({ onDone }: { onDone: () => void }) {
  const [isPassword] = useState(useMe().mustChangePassword);
  return isPassword ? <FirstPassword onDone={onDone} /> : <RequiredTwoFactor onDone={onDone} />;
}
