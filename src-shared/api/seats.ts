import { z } from 'zod';
import { call, shortText } from './call.ts';
import { SEAT_PORT } from './counts.ts';

export const seatSettingsSchema = z.strictObject({
  isOn: z.boolean().default(false),
  /** One of this computer's addresses; null for all of them. */
  address: z.ipv4().nullable().default(null),
  port: z.int().min(1024).max(65_535).default(SEAT_PORT),
});
export type SeatSettings = z.infer<typeof seatSettingsSchema>;

/** Another PC that has paired with this station. */
export interface Seat {
  name: string;
  pairedAt: number;
  pairedBy: string;
  isConnected: boolean;
  /** The name of whoever is signed in there. */
  person: string | null;
}

export interface SeatsView {
  settings: SeatSettings;
  /** The addresses that this computer has. */
  networks: string[];
  /** What to type on the other PC; empty while the station is not listening. */
  addresses: string[];
  seats: Seat[];
  /** The code that can still be used, if there is one. The code itself is answered only when it is made. */
  invitation: { name: string; expiresAt: number; triesLeft: number } | null;
}

/** Answered by the workspace, since seats outlast a restore. */
export const seatCalls = {
  'seats.get': call('manager', {}).returns<SeatsView>(),
  'seats.configure': call('manager', seatSettingsSchema.shape)
    .changes(() => ['seats'])
    .returns(),
  /** Answers the code that pairs one PC under this name. An earlier code stops working. */
  'seats.invite': call('manager', { name: shortText.max(40) }).returns<string>(),
  'seats.cancelInvitation': call('manager', {}).returns(),
  'seats.revoke': call('manager', { name: shortText }).returns(),
};

/** How a seat stands with its station. `down` passes by itself, and `refused` needs a person. */
export interface Link {
  state: 'connecting' | 'up' | 'down' | 'refused';
  /** Why it is down or refused. */
  cause: string | null;
  address: string;
  seat: string;
}

/** About the PC that the window is on, so its own host answers them. */
export const linkCalls = {
  /** Null unless this PC is a seat. */
  'link.get': call('anyone', {}).safeIn('simulation', 'backup').openTo('viewer').returns<Link | null>(),
  /** Makes this PC a seat of the station at that address. Only the desktop app can, and only until it watches a folder. */
  'link.pair': call('manager-if-any', { address: shortText, code: shortText }).returns(),
  /** The same station has another address. */
  'link.move': call('anyone', { address: shortText }).returns(),
  /** This PC stops being a seat. */
  'link.forget': call('anyone', {}).returns(),
};
