import { constants, getPriority, setPriority } from 'node:os';
import { parentChannel } from '../processes/channel.ts';
import { serveScreening } from './serve-screening.ts';

// A patient's verdict comes first.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_LOW));
serveScreening(parentChannel());
