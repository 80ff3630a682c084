import { parentChannel } from '../processes/channel.ts';
import { serveScreening } from './serve-screening.ts';

serveScreening(parentChannel());
