export interface ActivityTables {
  /** Every time zone's day begins on a quarter hour, so these rows add up to anyone's days. */
  activity: { quarterHour: number; userId: string; actions: number };
}
