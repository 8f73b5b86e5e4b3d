import { ChakraProvider } from '@chakra-ui/react';
import { RouterProvider } from '@tanstack/react-router';
import { system } from '@/ui/theme';
import { Toasts } from '@/ui/toasts';
import type { AppRouter } from './router';
import { UpdatePrompt } from './update-prompt';

export function App({ router }: { router: AppRouter }) {
  return (
    <ChakraProvider value={system}>
      <RouterProvider router={router} />
      <UpdatePrompt />
      <Toasts />
    </ChakraProvider>
  );
}
