export interface ActivityTables {
  /**
   * Every time zone's day begins on a quarter hour, so these rows add up to anyone's days. `visitors`
   * came in this quarter hour, and before that `quartersAway` earlier: whoever was away since before
   * midnight is new to the day. So a day's distinct people are a sum, however many people there are.
   */
  activity: { quarterHour: number; quartersAway: number; visitors: number; actions: number };
  /** Everyone who has ever come, deleted users too. */
  visitors: { userId: string; lastQuarter: number; quarterBefore: number; actions: number };
}
