export const CALL_CHANNEL = 'amide:call';
export const EVENT_CHANNEL = 'amide:event';
