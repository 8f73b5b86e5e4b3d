import { Unreachable } from '@/api/errors';
import type { ClockReading } from '@/api/server-clock';

export const longestAbsenceDays = 30;

/** The device may hold its data still, and shows none of it until the server has answered. */
export class AwayTooLong extends Unreachable {}

/**
 * Whether the device's clock puts its last contact with the server too far back. If that clock was wrong then
 * and has been put right since, only the server's time of the contact tells the truth.
 */
export const isAwayTooLong = ({ device, server }: ClockReading) =>
  Date.now() - Math.max(device, server) > longestAbsenceDays * 86_400_000;
