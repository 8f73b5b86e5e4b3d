import { redirect } from '@tanstack/react-router';
import { itemsView } from '@/features/dictionaries/queries';
import { usersView } from '@/features/users/queries';
import { linkTo, type View } from '@/manage/view';
import { addressOf, hrefOf } from '@/ui/address';
import type { Tab } from '@/ui/tab';

// The type checker runs this file: it fails if a right link is refused, or a wrong one gets through.

declare const tab: Tab;
declare const registeredLater: View;

tab.navigate(addressOf('/my-notice', { open: '7', isRead: '0' }));
// @ts-expect-error No route has this path.
addressOf('/my-notices');
// @ts-expect-error The page has no such parameter.
addressOf('/my-notice', { opened: '7' });
// @ts-expect-error The parameter has no such value.
addressOf('/my-notice', { isRead: 'no' });
// @ts-expect-error The page has no parameters.
addressOf('/profile', { open: '7' });
// @ts-expect-error The router's own calls are held to the same routes.
redirect({ to: '/login', search: { next: '/' } });

linkTo([], usersView)?.({ keywords: 'kim', status: '1' });
linkTo([], itemsView)?.({ dictCode: 'gender', sort: 'label' });
linkTo([], registeredLater)?.({ plate: 'AB 12' });
// @ts-expect-error The view has no such parameter.
linkTo([], usersView)?.({ keyword: 'kim' });
// @ts-expect-error Nor has this one.
linkTo([], itemsView)?.({ code: 'gender' });
// @ts-expect-error Its list has no such field.
linkTo([], itemsView)?.({ sort: 'title' });

// @ts-expect-error Text is not an address.
tab.navigate('/system/user');
// @ts-expect-error Nor can a link be made of it.
hrefOf('/system/user');
